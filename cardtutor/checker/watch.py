"""Runs a student's function under a tracer, which stops it if it runs or grows without end.

There are no signals or threads, so this works on Windows and in a browser. A single operation
that never returns, such as 9 ** 9 ** 9, is out of its reach.
"""

import dis
import io
import sys
from collections import Counter
from collections.abc import Callable, Container
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from time import monotonic
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .limits import CallLimits, busy_loop
from .reading import is_students

_STEPS_IN_A_CALL = 12  # of a library's function, whose lines are not traced
_LOOK_EVERY = 0.002  # seconds; whatever doubles in size soon takes longer than this to double
_MOST_KEPT = 20_000  # printed characters

UNWATCHED = 0  # as a patience: the call is not traced, and never stopped

Visits = dict[int, int]
Tracer = Callable[[FrameType, str, object], Any]


class Runaway(NamedTuple):
    """Why a call was stopped, and where."""

    why: str
    filename: str
    line: int
    is_in_a_loop: bool


class _Stop(BaseException):
    """Ends the run.

    Python switches a tracer off when it raises. So if a student's bare `except:` swallows this,
    freeing it switches the tracer on again.
    """

    def __init__(self, resume: Callable[[], None]) -> None:
        self._resume = resume

    def __del__(self) -> None:
        self._resume()


class _Output(io.StringIO):
    """Keeps the start of what is printed, and counts the rest."""

    length = 0

    def write(self, text: str) -> int:
        if self.length < _MOST_KEPT:
            super().write(text[:_MOST_KEPT])
        self.length += len(text)
        return len(text)


class Watch:
    """One call. Afterwards it holds the result or the error, and what was seen on the way."""

    def __init__(self, patience: float, forbidden: Container[int] = ()) -> None:
        """patience scales the limits, or is UNWATCHED. forbidden holds ids of code objects."""
        self._patience = patience
        self._forbidden = forbidden
        self._limits = CallLimits(patience)
        self._is_running = False
        self._next_look = monotonic() + _LOOK_EVERY
        self._library_steps = 0
        self._tracers: dict[int, Tracer] = {}
        # For each function, known by its file and first line: the step at which each line last ran.
        self._visits: dict[tuple[str, int], Visits] = {}
        self._output = _Output()
        self._error_output = _Output()
        self.result: Any = None
        self.error: BaseException | None = None
        self.forbidden_call: int | None = None
        self.runaway: Runaway | None = None
        self.own_steps = 0
        self.called: Counter[str] = Counter()  # the functions that the student's code called

    @property
    def printed(self) -> str:
        return self._output.getvalue()

    def lines_run(self, code: CodeType) -> set[int]:
        """The numbers of the function's lines that ran."""
        return set(self._visits.get((code.co_filename, code.co_firstlineno), ()))

    def run(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        earlier_tracer = sys.gettrace()
        with redirect_stdout(self._output), redirect_stderr(self._error_output):
            self._is_running = True
            try:
                if self._patience != UNWATCHED:
                    sys.settrace(self._on_call)
                self.result = function(*arguments)
            except KeyboardInterrupt:
                raise
            except _Stop:
                self._is_running = False  # before it is freed
            except BaseException as error:
                self.error = error
            finally:
                self._is_running = False
                sys.settrace(earlier_tracer)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Tracer | None:
        if frame.f_globals.get("__package__") == __package__:  # the recorder, so be quick
            return None
        code = frame.f_code
        if _is_called_directly(frame):
            self.called[code.co_name] += 1
            if id(code) in self._forbidden:
                self.forbidden_call = id(code)
                raise _Stop(self._resume)
        if not is_students(frame):
            self._library_steps += _STEPS_IN_A_CALL
            return None
        if _spins_on_one_line(code):
            frame.f_trace_opcodes = True
        return self._line_tracer(code)

    def _line_tracer(self, code: CodeType) -> Tracer:
        if id(code) in self._tracers:
            return self._tracers[id(code)]
        visits = self._visits.setdefault((code.co_filename, code.co_firstlineno), {})

        def on_line(frame: FrameType, event: str, argument: object) -> Tracer:
            self.own_steps += 1
            if event in ("line", "opcode"):
                visits[frame.f_lineno] = self.own_steps
                if monotonic() >= self._next_look:
                    self._stop_if_past_a_limit(frame)
            return on_line

        self._tracers[id(code)] = on_line
        return on_line

    def _stop_if_past_a_limit(self, frame: FrameType) -> None:
        if not self.runaway and not self.forbidden_call:
            frames = _students_frames(frame)
            steps = self.own_steps + self._library_steps
            printed = self._output.length + self._error_output.length
            why = self._limits.exceeded(frames, steps, printed)
            if not why:
                self._next_look = monotonic() + _LOOK_EVERY
                return
            self.runaway = self._locate(why, frames)
        raise _Stop(self._resume)

    def _locate(self, why: str, frames: list[FrameType]) -> Runaway:
        """The outermost function that was busy in the second half of the run is to blame."""
        for frame in reversed(frames):
            code = frame.f_code
            visits = self._visits[code.co_filename, code.co_firstlineno]
            recent = {line for line, step in visits.items() if step > self.own_steps / 2}
            if recent and (loop := busy_loop(frame, recent)):
                return Runaway(why, code.co_filename, loop, is_in_a_loop=True)
        return Runaway(why, frames[0].f_code.co_filename, frames[0].f_lineno, is_in_a_loop=False)

    def _resume(self) -> None:
        if self._is_running:
            self._next_look = 0
            for frame in _students_frames(sys._getframe()):
                frame.f_trace = self._line_tracer(frame.f_code)
            sys.settrace(self._on_call)


@lru_cache(maxsize=256)
def _spins_on_one_line(code: CodeType) -> bool:
    """True for `while True: pass`, which never comes to a new line to be stopped at."""
    for instruction in dis.get_instructions(code):
        if instruction.opcode in dis.hasjrel and instruction.argval == instruction.offset:
            return True
    return False


def _is_called_directly(frame: FrameType) -> bool:
    """True for the answer itself and what the student's code calls, and not what a library does."""
    caller = frame.f_back
    if caller is None:
        return False
    return is_students(caller) or caller.f_code is Watch.run.__code__


def _students_frames(frame: FrameType | None) -> list[FrameType]:
    """Those of this call, from the innermost out."""
    frames = []
    while frame and frame.f_code is not Watch.run.__code__:
        if is_students(frame):
            frames.append(frame)
        frame = frame.f_back
    return frames
