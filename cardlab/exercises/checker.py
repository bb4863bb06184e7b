"""check, hint, solution and progress."""

import inspect
import warnings
from collections import Counter
from dataclasses import dataclass
from html import escape
from textwrap import dedent
from typing import Any

from .._checks import brief
from ..shuffles import WeakSeedWarning
from ..views.grids import show_table
from ..views.picture import INK, Picture, div
from ..views.source import Source
from . import baccarat, bridge, rng, shuffles
from ._bytecode import is_stub, is_unchanged, stray_names
from .trials import Exercise, Wrong

LESSONS = [rng.EXERCISES, shuffles.EXERCISES, baccarat.EXERCISES, bridge.EXERCISES]
_BY_NAME = {exercise.name: exercise for lesson in LESSONS for exercise in lesson}
_LOOKS = {"right": ("✓", "#d9f2e0"), "wrong": ("✗", "#ffdad6"), "not attempted": ("○", "#ececec")}
_HARMLESS = {"mode", "BIG_M", "names", "honours", "seats"}  # as the lessons allow

_latest: dict[str, str] = {}  # each exercise's status when it was last checked in this kernel
_hints_given: Counter[str] = Counter()


def _box(text: str, colour: str) -> Picture:
    """A first line of prose, over any further lines in fixed width."""
    first, _, rest = text.partition("\n")
    fixed = "font-family:monospace;font-size:14px;white-space:pre-wrap;margin-top:6px"
    style = f"background:{colour};color:{INK};font-size:16px;padding:8px 12px;border-radius:6px"
    html = div(style, escape(first), div(fixed, escape(rest)) if rest else "")
    return Picture(f'<div class="mathjax_ignore">{html}</div>', text)


@dataclass(frozen=True, repr=False)
class Result:
    """True only if the answer is right. The status is "right", "wrong" or "not attempted"."""

    status: str
    feedback: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]} {self.status.capitalize()}. {self.feedback}"

    def _repr_html_(self) -> str:
        return _box(repr(self), _LOOKS[self.status][1]).html


def check(name: str, answer: Any) -> Result:
    """Try your answer to an exercise, and say which mistake it makes, if any."""
    exercise = _find(name)
    if is_stub(answer):
        result = Result(
            "not attempted", f'Replace the ... with your answer, or ask hint("{name}").'
        )
    else:
        try:
            result = Result("right", _judge(exercise, answer) or f"That solves {name}.")
        except Wrong as wrong:
            result = Result("wrong", str(wrong) + _leftovers(answer))
            if is_unchanged(answer, dedent(exercise.given)):  # show the symptom, not the cause
                evidence = str(wrong).partition("\n")[2]
                result = Result("not attempted", f"The bug is still there:\n{evidence}")
    _latest[name] = result.status
    return result


def _leftovers(answer: object) -> str:
    """Steps pasted into a function often still use the walk-through's variables."""
    unused, outside = ([n for n in names if n not in _HARMLESS] for names in stray_names(answer))
    notes = [f"it never uses its argument {name}" for name in unused]
    notes += [f"it reads {name} from another cell" for name in outside]
    return f"\nCheck:    {'; '.join(notes)}." if notes else ""


def _judge(exercise: Exercise, answer: Any) -> str | None:
    if exercise.parameters is not None:
        if not callable(answer):
            raise Wrong("Give check the function itself, with no ( ) after it.", got=brief(answer))
        try:
            inspect.signature(answer).bind(*exercise.parameters.split(","))
        except (TypeError, ValueError):
            raise Wrong(
                f"Your function must take these arguments: {exercise.parameters}."
            ) from None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", WeakSeedWarning)
        return exercise.judge(answer)


def hint(name: str) -> Picture:
    """The exercise's next hint. Ask again for another."""
    hints = _find(name).hints
    number = _hints_given[name] % len(hints) + 1
    _hints_given[name] += 1
    more = (
        "Run this again for the next." if number < len(hints) else f'Then try solution("{name}").'
    )
    return _box(f"Hint {number} of {len(hints)}: {hints[number - 1]} ({more})", "#fff3c4")


def solution(name: str) -> Source:
    """One right answer to the exercise, as code."""
    return Source(
        f"A solution to {name}", dedent(_find(name).solution).strip() + "\n", folded=False
    )


def progress() -> Picture:
    """The latest result of every exercise, in the lessons that you have begun since a restart."""
    begun = [lesson for lesson in LESSONS if any(e.name in _latest for e in lesson)] or LESSONS
    statuses = {e.name: _latest.get(e.name, "not attempted") for lesson in begun for e in lesson}
    solved = list(statuses.values()).count("right")
    rows = [(name, f"{_LOOKS[status][0]} {status}") for name, status in statuses.items()]
    return show_table(f"Solved: {solved} of {len(rows)}", ["Exercise", "Latest check"], rows)


def _find(name: str) -> Exercise:
    if not isinstance(name, str) or name not in _BY_NAME:
        raise ValueError(f"There is no exercise {brief(name)}. Choose from: {', '.join(_BY_NAME)}.")
    return _BY_NAME[name]
