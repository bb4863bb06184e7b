"""Takes one hand-in through its steps, in a kernel and a folder of its own."""

import asyncio
import json
import os
import subprocess
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from ..command import Refused
from ..notebooks import ROOT
from .plan import Step

_MODULE = "tools.marking.in_kernel"
_START_SECONDS = 120

Call = Callable[[Step, float], Awaitable[Any]]


@dataclass(frozen=True)
class Limits:
    seconds: float  # for one notebook; one statement or check may take a quarter
    megabytes: int


@dataclass
class Outcome:
    verdicts: dict[str, tuple[str, str]] = field(default_factory=dict)  # status and feedback
    troubles: dict[tuple[int, object], str] = field(default_factory=dict)  # by cell and statement
    is_complete: bool = True

    def record(self, step: Step, reply: Any) -> None:
        if step.cell:
            place = step.cell, step.arguments[-1]
            self.troubles.pop(place, None)
            self.troubles |= {place: reply} if reply else {}
        elif reply and (reply[0] == "right" or self.status(step.exercise) != "wrong"):
            self.verdicts[step.exercise] = reply[0], reply[1]

    def status(self, exercise: str) -> str:
        return self.verdicts.get(exercise, ("", ""))[0]

    def can_skip(self, step: Step) -> bool:
        if step.function == "retry":
            return "NameError" not in self.troubles.get((step.cell, step.arguments[-1]), "")
        return self.status(step.exercise) == "right"


class _Lost(Exception):
    """The kernel died, or had to be killed."""


async def run_steps(set_up: Step, steps: list[Step], limits: Limits) -> Outcome:
    """A step that loses the kernel is dropped, and the rest run again in a new one."""
    outcome, spent = Outcome(), 0.0
    while True:
        async with _kernel() as call:
            await _set_up(call, set_up, limits)
            began = monotonic()
            try:
                for step in steps:
                    left = limits.seconds - spent - (monotonic() - began)
                    if left <= 0:
                        outcome.is_complete = False
                        break
                    if not outcome.can_skip(step):
                        outcome.record(step, await call(step, min(left, limits.seconds / 4)))
                return outcome
            except _Lost as lost:
                reply = str(lost) if step.cell else ("wrong", f"Your answer {lost}.")
                outcome.record(step, reply)
                steps = [other for other in steps if other != step]
                spent += monotonic() - began


async def _set_up(call: Call, sheet: Step, limits: Limits) -> None:
    try:
        await call(Step("limit_memory", (limits.megabytes,)), _START_SECONDS)
        problem = await call(sheet, _START_SECONDS)
    except _Lost as lost:
        problem = f"Before any student's code had run, the sheet {lost}. Is --memory too low?"
    if problem:
        raise Refused(problem)


@asynccontextmanager
async def _kernel() -> AsyncIterator[Call]:
    with tempfile.TemporaryDirectory(prefix="mark-", ignore_cleanup_errors=True) as folder:
        (work := Path(folder, "work")).mkdir()
        # With no kernel folders to look in, "python3" is the Python that runs this command.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        manager.connection_file = f"{folder}/kernel.json"
        # Sockets in our own folder never clash with another kernel's, but their path must be short.
        if os.name == "posix" and len(os.fsencode(folder)) < 90:
            manager.transport, manager.ip = "ipc", f"{folder}/socket"
        client = NotebookClient(new_notebook(cells=[new_code_cell()]), km=manager, timeout=None)
        client.reset_execution_trackers()

        async def call(step: Step, seconds: float) -> Any:
            arguments = ascii(step.function), ascii(step.arguments)
            code = f"__import__({_MODULE!r}, fromlist=['call']).call({', '.join(arguments)})"
            running = asyncio.ensure_future(client.async_execute_cell(new_code_cell(code), 0))
            try:  # nbclient takes a cancellation for the kernel's death, so it gets its own task
                cell = await asyncio.wait_for(asyncio.shield(running), seconds)
                replies = [out for out in cell.outputs if out.get("metadata", {}).get("marking")]
                return json.loads(replies[-1].data["text/plain"])
            except TimeoutError:
                raise _Lost(f"was still running after {seconds:.0f} seconds") from None
            except (DeadKernelError, CellExecutionError, IndexError):
                raise _Lost("crashed Python") from None
            finally:
                running.cancel()
                await asyncio.gather(running, return_exceptions=True)

        settings = {"IPYTHONDIR": folder, "PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
        try:
            await manager.start_kernel(
                cwd=str(work),
                env=os.environ | settings,
                extra_arguments=["--HistoryManager.enabled=False"],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            await client.async_start_new_kernel_client()
            yield call
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await asyncio.shield(manager.shutdown_kernel(now=True))
