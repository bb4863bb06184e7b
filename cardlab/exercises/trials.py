"""What an exercise is, and how a student's function is tried on inputs."""

import copy
import inspect
import io
import linecache
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._checks import brief
from ..views.picture import Picture

Function = Callable[..., Any]
Mistakes = Sequence[tuple[str, Function]]  # what to say, and a function that makes the mistake


@dataclass(frozen=True)
class Exercise:
    name: str
    judge: Callable[[Any], str | None]  # raises Wrong, or returns any remark on a right answer
    hints: tuple[str, ...]
    solution: str  # code that runs by itself
    parameters: str | None = None  # of the function asked for; None if the answer is a value
    given: str = ""  # the wrong function that a find-the-bug exercise starts from


class Wrong(Exception):
    """The answer is wrong: the mistake, then evidence such as input, expected and got."""

    def __init__(self, mistake: str, **evidence: object) -> None:
        lines = [mistake]
        for label, value in evidence.items():
            text = str(value).rstrip("\n")
            if text:
                text = text if len(text) < 700 else text[:700] + " …"
                lines.append(f"{label.title() + ':':<10}" + text.replace("\n", "\n" + " " * 10))
        super().__init__("\n".join(lines))


@dataclass(frozen=True)
class Trial:
    """One call of the student's function."""

    answer: Function
    arguments: tuple[Any, ...]
    after: tuple[Any, ...]  # the arguments as the function left them
    result: Any
    printed: str
    expected: object

    def wrong(self, mistake: str, got: object = None) -> Wrong:
        return Wrong(
            mistake,
            input=_shown(self.answer, self.arguments),
            expected=self.expected,
            got=brief(self.result, 60) if got is None else got,
            printed="" if got is self.printed else self.printed,
        )

    def returned(self) -> Any:
        """The result, which must not be None."""
        if self.result is None and self.printed:
            raise self.wrong("Your function prints its result instead of returning it. Use return.")
        if self.result is None:
            raise self.wrong("Your function returns nothing. Does it always reach a return?")
        if isinstance(self.result, Picture):
            raise self.wrong("Your function returns a picture. Return the result itself.")
        return self.result


def _shown(answer: Function, arguments: tuple[Any, ...]) -> str:
    named = inspect.signature(answer).bind(*arguments).arguments
    text = ", ".join(f"{name}={value!r}" for name, value in named.items())
    return text.replace("=", "=\n", 1) if "\n" in text else text  # keep a deal's rows in line


def attempt(answer: Function, arguments: tuple[Any, ...], expected: object) -> Trial:
    """Call the function on copies of the arguments. An interrupt passes through."""
    copies, printed = tuple(map(copy.copy, arguments)), io.StringIO()
    try:
        with redirect_stdout(printed):
            result = answer(*copies)
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"Still running on {_shown(answer, arguments)}. Can its loop ever end?")
        raise
    except (Exception, SystemExit) as error:
        masks = "truth value of an array" in str(error)  # NumPy's own advice would mislead
        advice = " Here, join masks with &, each in its own brackets." if masks else ""
        raise Wrong(
            f"Your function raised {type(error).__name__}: {error}{advice}",
            line=_own_line(answer, error),
            input=_shown(answer, arguments),
            expected=expected,
            printed=printed.getvalue(),
        ) from error
    return Trial(answer, arguments, copies, result, printed.getvalue(), expected)


def _own_line(answer: Function, error: BaseException) -> str:
    """The last line of the student's own code that ran, rather than one inside a library."""
    home = getattr(answer, "__globals__", None)
    own = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is home]
    if not own:
        return ""
    frame, number = own[-1]
    text = linecache.getline(frame.f_code.co_filename, number).strip()
    return f"{text}   (line {number}, in {frame.f_code.co_name})".strip()


def plain(value: Any) -> Any:
    """Lists for tuples and arrays, and Python numbers for NumPy's, so that == is a fair test."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [plain(item) for item in value]
    return value


def match(trial: Trial, got: Any, right: Any, mistakes: Mistakes, shown: object = None) -> None:
    """If got is not right, name the mistake that would have given it."""
    if got != right:
        if isinstance(got, str) and not isinstance(right, str):
            raise trial.wrong("You return text. Return the value itself, without str or quotes.")
        for message, mistaken in mistakes:
            if got == plain(mistaken(*trial.arguments)):
                raise trial.wrong(message, shown)
        raise trial.wrong(
            "The result differs from the one expected. Work it through by hand.", shown
        )


def compare(
    answer: Function, right: Function, cases: Iterable[tuple[Any, ...]], mistakes: Mistakes
) -> None:
    """Try the cases in order, and stop at the first on which the answer is wrong."""
    for arguments in cases:
        expected = plain(right(*arguments))
        trial = attempt(answer, arguments, expected)
        match(trial, plain(trial.returned()), expected, mistakes)
