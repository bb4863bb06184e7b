"""What an exercise is, and the short way to make one from a right function and some cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from .compare import Cases, Comparison, Mistakes
from .reading import parameters
from .trials import Function, Trial


class Loops(Enum):
    ALLOWED = auto()
    DISCOURAGED = auto()  # a right answer with a loop is invited to do without
    FORBIDDEN = auto()


@dataclass(frozen=True)
class Exercise:
    name: str
    # The judge gets an Answer, or the value itself if a value is asked for. It raises Wrong, or
    # returns any remark on a right answer.
    judge: Callable[..., str | None]
    model: Function  # the solution
    hints: Sequence[str] = ()
    finished: Sequence[Function] = ()  # what an answer may not call, as it may not call the model
    buggy: Function | None = None  # the function that a find-the-bug exercise starts from
    value_line: str = ""  # if the answer is a value: the line that gets it from the model
    is_personal: bool = False  # then the judge also gets the student's name
    loops: Loops = Loops.ALLOWED
    usual_form: Callable[[Trial], Any] = Trial.returned  # a right result, as the lessons use it

    def argument_names(self) -> list[str]:
        """The names of the arguments that an answer is called with."""
        names = parameters(self.model)
        if not isinstance(self.judge, Comparison):
            return names
        first_case = next(self.judge.each_case())
        while len(names) < len(first_case):
            names.append(f"argument {len(names) + 1}")
        return names[: len(first_case)]


def by_cases(
    name: str,
    model: Function,
    cases: Cases,
    *,
    mistakes: Mistakes | None = None,
    read: Callable[[Trial], Any] = Trial.returned,
    **settings: Any,
) -> Exercise:
    """An exercise whose answer must agree with the model on every case."""
    return Exercise(name, Comparison(model, cases, mistakes or {}, read), model, **settings)
