"""Runs a student's function under a tracer, which stops it if it runs or grows without end.

There are no signals or threads, so this works on Windows and in a browser. A single operation
that never returns, such as 9 ** 9 ** 9, is out of its reach.
"""

import ast
import dis
import io
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stderr, redirect_stdout
from functools import cache, lru_cache
from time import monotonic
from types import CodeType, FrameType
from typing import Any

from ..views._syntax import definition

# Steps are counted so that a slow machine gives the same verdict. The clock is only a backstop.
MOST_STEPS, MOST_SECONDS = 8_000_000, 12
MOST_BYTES, MOST_BITS, MOST_PRINTED = 64_000_000, 1_000_000, 20_000_000
_STEPS_IN_A_CALL = 12  # of a library's function, whose lines are not traced
_LOOK_EVERY = 0.002  # seconds; whatever doubles in size soon takes longer than this to double


class Stopped(BaseException):
    """Ends the run. Python switches a tracer off when it raises, so if a bare except swallows
    this, freeing it switches the tracer on again."""

    def __init__(self, resume: Callable[[], None]) -> None:
        self._resume = resume

    def __del__(self) -> None:
        self._resume()


class _Printout(io.StringIO):
    """Keeps the start of what is printed, and counts the rest."""

    length = 0

    def write(self, text: str) -> int:
        super().write(text[: max(20_000 - self.length, 0)])
        self.length += len(text)
        return len(text)


class Watch:
    """One call. Afterwards it holds the result or the error, and what was seen on the way."""

    def __init__(
        self,
        forbidden: Mapping[int, str],
        patience: float,
        on_line: Callable[[FrameType, str], None] | None = None,
    ) -> None:
        """forbidden says why each id of a code object may not be called. Patience scales the
        limits on steps and time, and at 0 the call is not traced at all."""
        self._forbidden, self._patience, self._on_line = forbidden, patience, on_line
        self.result: Any = None
        self.error: BaseException | None = None
        self.refusal = ""  # why a forbidden call ended the run
        self.excess = ""  # or which limit did
        self.loop: tuple[CodeType, int] | None = None  # and in which loop
        self.own_steps = self._steps = self._blocks = 0
        self.called: Counter[str] = Counter()  # the library's functions that it called directly
        self._visits: dict[int, tuple[Any, dict[int, int]]] = {}
        self._out, self._err, self._running = _Printout(), _Printout(), False

    @property
    def printed(self) -> str:
        return self._out.getvalue()

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> "Watch":
        earlier = sys.gettrace()
        self._began = self._next_look = monotonic()
        with redirect_stdout(self._out), redirect_stderr(self._err):
            self._running = True
            try:
                sys.settrace(self._on_call if self._patience else earlier)
                self.result = function(*arguments)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self._running, self.error = False, error
                if isinstance(error, Stopped):  # its traceback holds all that the runaway built
                    error.__traceback__ = None
            finally:
                self._running = False
                sys.settrace(earlier)
        return self

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        code, caller = frame.f_code, frame.f_back
        while caller and caller.f_code.co_name == "check_then_call":  # one of our guards
            caller = caller.f_back
        if caller and (is_own(caller) or caller.f_code is Watch.run.__code__):
            self.called[code.co_name] += 1
            if id(code) in self._forbidden:
                self.refusal = self._forbidden[id(code)]
                raise Stopped(self._resume)
        if not is_own(frame):
            self._steps += _STEPS_IN_A_CALL
            return None
        if _spins(code):
            frame.f_trace_opcodes = True
        if id(code) not in self._visits:
            self._visits[id(code)] = self._line_tracer()
        return self._visits[id(code)][0]

    def _line_tracer(self) -> tuple[Any, dict[int, int]]:
        """A tracer for one function, and the step at which it last saw each line."""
        visits: dict[int, int] = {}

        def trace(frame: FrameType, event: str, arg: object) -> Any:
            self.own_steps += 1
            visits[frame.f_lineno] = self.own_steps
            if self._on_line:
                self._on_line(frame, event)
            if monotonic() >= self._next_look and event in ("line", "opcode"):
                self._look(frame)
            return trace

        return trace, visits

    def _look(self, frame: FrameType) -> None:
        if not (self.excess or self.refusal):
            frames = list(_own_frames(frame))
            self.excess = self._passed_limit(frames) if self.own_steps > 1 else ""
            if not self.excess:
                self._next_look = monotonic() + _LOOK_EVERY
                return
            self.loop = self._busy_loop(frames)
        raise Stopped(self._resume)

    def _resume(self) -> None:
        if self._running:
            self._next_look = 0
            for frame in _own_frames(sys._getframe()):
                frame.f_trace = self._line_tracer()[0]
            sys.settrace(self._on_call)

    def _passed_limit(self, frames: list[FrameType]) -> str:
        values = [value for frame in frames[:3] + frames[3:][-1:] for value in _variables(frame)]
        blocks = sys.getallocatedblocks()  # this also counts what no variable holds yet
        self._blocks = self._blocks or blocks
        if any(type(x) is int and x.bit_length() > MOST_BITS for v in values for x in _ends(v)):
            return "its numbers kept growing"
        if max(sum(map(_size, values)), 40 * (blocks - self._blocks)) > MOST_BYTES:
            return "it kept filling the memory"
        if self._out.length + self._err.length > MOST_PRINTED:
            return "it kept printing"
        # Code whose loops must end is more likely slow than endless, so it is given longer.
        patience = self._patience * (1 if any(_may_not_end(f.f_code) for f in frames) else 3)
        if self.own_steps + self._steps > MOST_STEPS * patience:
            return "it was still going after millions of steps"
        if monotonic() - self._began > MOST_SECONDS * max(patience, 0.2):
            return f"it was still going after {MOST_SECONDS * patience:.0f} seconds"
        return ""

    def _busy_loop(self, frames: list[FrameType]) -> tuple[CodeType, int]:
        """The innermost loop that holds every line from the second half of the run."""
        for frame in reversed(frames):
            visits = self._visits[id(frame.f_code)][1]
            if recent := [line for line, step in visits.items() if step > self.own_steps / 2]:
                tree = definition(frame.f_code) or ast.Pass()
                loops = [n for n in ast.walk(tree) if isinstance(n, ast.For | ast.While)]
                around = [n.lineno for n in loops if set(recent) <= set(lines_of(n))]
                around = around or [n.lineno for n in loops if frame.f_lineno in lines_of(n)]
                return frame.f_code, max(around, default=min(recent))
        return frames[0].f_code, frames[0].f_lineno


def lines_of(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def is_own(frame: FrameType) -> bool:
    """True for the student's code, and false for Python's, a library's or ours."""
    return not _is_library(frame.f_globals.get("__name__") or "")


@cache
def _is_library(module: str) -> bool:
    package = module.partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    installed = package != "__main__" and "-packages" in file
    return installed or package == "cardlab" or package in sys.stdlib_module_names


@lru_cache(maxsize=256)
def _spins(code: CodeType) -> bool:
    """True for "while True: pass" on one line, which never comes to a new line to be stopped at."""
    return any(s.opcode in dis.hasjrel and s.argval == s.offset for s in dis.get_instructions(code))


@lru_cache(maxsize=256)
def _may_not_end(code: CodeType) -> bool:
    """False if its only loops are for loops that don't add to their own list."""
    tree = definition(code)
    return not tree or any(
        isinstance(node, ast.While)
        or (isinstance(node, ast.For) and f"{ast.unparse(node.iter)}.append(" in ast.unparse(node))
        for node in ast.walk(tree)
    )


def _own_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """The student's frames in this run, from the innermost out."""
    while frame and frame.f_code is not Watch.run.__code__:
        if is_own(frame):
            yield frame
        frame = frame.f_back


def _variables(frame: FrameType) -> list[Any]:
    outside = (frame.f_globals.get(name) for name in frame.f_code.co_names)
    return list({id(value): value for value in [*frame.f_locals.values(), *outside]}.values())


def _ends(value: Any) -> list[Any]:
    """Where a growing number may be: the value itself, or among a list's latest items."""
    return [*value[:64], *value[-2:]] if type(value) is list else [value]


def _size(value: Any, depth: int = 3) -> int:
    """About how many bytes the value takes, judged by its last item so as to be quick."""
    if type(value) in (list, tuple, dict) and value and depth:
        last = next(reversed(value.values() if type(value) is dict else value))
        each = 0 if type(last) is int and last.bit_length() < 64 else _size(last, depth - 1)
        return sys.getsizeof(value) + len(value) * each
    return sys.getsizeof(value, 0)
