"""When a student's function counts as endless, and which of its loops is to blame."""

import ast
import sys
from functools import lru_cache
from time import monotonic
from types import CodeType, FrameType
from typing import Any

from cardlab.views.syntax import definition

from .reading import changed_variable, lines_of

# Steps are counted so that a slow machine gives the same verdict. The clock is only a backstop.
MOST_STEPS = 8_000_000
MOST_SECONDS = 12
MOST_BYTES = 64_000_000
MOST_BITS = 1_000_000
MOST_PRINTED = 20_000_000
_BYTES_IN_A_BLOCK = 40
_FEWEST_SECONDS = 2.4  # so that a busy machine does not stop even a quick call


class CallLimits:
    """The limits of one call. Patience scales those on steps and time."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._began = monotonic()
        self._first_blocks = 0

    def exceeded(self, frames: list[FrameType], steps: int, printed: int) -> str:
        """Words for the limit that the call has gone over, or nothing."""
        innermost, outermost = frames[:3], frames[-1]
        values = []
        for frame in {*innermost, outermost}:
            values += _variables(frame)
        if any(_holds_a_huge_number(value) for value in values):
            return "its numbers kept growing"
        if sum(_size(value) for value in values) > MOST_BYTES or self._new_bytes() > MOST_BYTES:
            return "it kept filling the memory"
        if printed > MOST_PRINTED:
            return "it kept printing"
        patience = self._patience
        running_code = {frame.f_code for frame in frames}
        if all(_loops_must_end(code) for code in running_code):
            patience *= 3  # Code whose loops must end is more likely slow than endless.
        if steps > MOST_STEPS * patience:
            return "it was still going after millions of steps"
        seconds = max(MOST_SECONDS * patience, _FEWEST_SECONDS)
        if monotonic() - self._began > seconds:
            return f"it was still going after {seconds:.0f} seconds"
        return ""

    def _new_bytes(self) -> int:
        """Roughly. This also counts what no variable holds yet."""
        blocks = sys.getallocatedblocks()
        if not self._first_blocks:
            self._first_blocks = blocks
        return _BYTES_IN_A_BLOCK * (blocks - self._first_blocks)


def busy_loop(frame: FrameType, recent_lines: set[int]) -> int | None:
    """The line of the innermost loop that holds all the recent lines, or else the current one."""
    tree = definition(frame.f_code)
    if tree is None:
        return None
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While)]
    for lines in (recent_lines, {frame.f_lineno}):
        around = [loop.lineno for loop in loops if lines <= set(lines_of(loop))]
        if around:
            return max(around)
    return None


@lru_cache(maxsize=256)
def _loops_must_end(code: CodeType) -> bool:
    """True if its only loops are for loops that don't change their own list."""
    tree = definition(code)
    if tree is None:  # a comprehension, or code with no source: it has the benefit of the doubt
        return True
    for loop in ast.walk(tree):
        match loop:
            case ast.While():
                return False
            case ast.For(iter=ast.Name(name)):
                if any(changed_variable(node) == name for node in ast.walk(loop)):
                    return False
    return True


def _variables(frame: FrameType) -> list[Any]:
    """The values that the frame can name, once each."""
    values = list(frame.f_locals.values())
    values += [frame.f_globals.get(name) for name in frame.f_code.co_names]
    by_identity = {id(value): value for value in values}
    return list(by_identity.values())


def _holds_a_huge_number(value: Any) -> bool:
    """A growing number is the value itself, or among the first or the latest items of a list."""
    candidates = [value]
    if type(value) is list:
        candidates = value[:64] + value[-2:]
    return any(type(item) is int and item.bit_length() > MOST_BITS for item in candidates)


def _size(value: Any, depth: int = 3) -> int:
    """About how many bytes the value takes, judged by its last item so as to be quick."""
    size = sys.getsizeof(value, 0)
    if type(value) not in (list, tuple, dict) or not value or depth == 0:
        return size
    items = value.values() if type(value) is dict else value
    last = next(reversed(items))
    if type(last) is int and last.bit_length() < 64:
        return size
    return size + len(value) * _size(last, depth - 1)
