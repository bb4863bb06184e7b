"""Starts the process that runs a hand-in, and starts it again without a step that kills it."""

import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from time import time

from ..command import Refused
from ..notebooks import ROOT
from .job import MOST_STOPPED_STEPS, Job, Report, load, save

_SECONDS_TO_START = 120
_SECONDS_TO_OBEY = 3  # after an interrupt
_SETTINGS = {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}


def run_job(job: Job, helpers: dict[str, bytes], stop: Event) -> Report:
    """The helpers are the student's own Python files, by path."""
    fatal_steps: dict[int | str, str] = {}
    while True:
        report, how_it_ended = _run_once(
            replace(job, skipped=frozenset(fatal_steps)), helpers, stop
        )
        if report.sheet_problem:
            raise Refused(report.sheet_problem)
        if report.is_finished:
            break
        if report.step is None:
            problem = f"Before any student's code ran, the sheet {how_it_ended}."
            raise Refused(f"{problem} Is --memory too low?")
        fatal_steps[report.step] = how_it_ended
        if len(fatal_steps) >= MOST_STOPPED_STEPS:
            report.ran_out_of_time = True
            break
    report.troubles.update(fatal_steps)
    return report


def _run_once(job: Job, helpers: dict[str, bytes], stop: Event) -> tuple[Report, str]:
    """The report, and words for why it is not finished, if it is not."""
    with tempfile.TemporaryDirectory(prefix="mark-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "work").mkdir()
        for path, source in helpers.items():
            copy = folder / "work" / path
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(source)
        save(job, folder / "job")
        save(Report(), folder / "report")
        process = subprocess.Popen(
            [sys.executable, "-Pm", "tools.marking.worker", folder],
            cwd=folder / "work",
            env=os.environ | _SETTINGS | {"IPYTHONDIR": name},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            is_stuck = _gets_stuck(process, folder / "report", job.limits.seconds_a_step, stop)
        finally:
            _kill(process)
        report = load(folder / "report")
    if is_stuck:
        return report, job.limits.overrun()
    return report, "crashed Python"


def _gets_stuck(
    process: subprocess.Popen[bytes], report: Path, seconds: float, stop: Event
) -> bool:
    """Waits until the process ends, or is stuck in a step."""
    first_saved = report.stat().st_mtime_ns
    while process.poll() is None:
        if stop.wait(0.02):
            raise CancelledError
        saved = report.stat()
        allowed = seconds + _SECONDS_TO_OBEY
        if saved.st_mtime_ns == first_saved:
            allowed = _SECONDS_TO_START
        if time() - saved.st_mtime > allowed:
            return True
    return False


def _kill(process: subprocess.Popen[bytes]) -> None:
    """With any process that the student's code started."""
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
