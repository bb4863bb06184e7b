"""What an exercise is, and the short way to make one from a right function and some cases."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from .compare import Comparison, Mistakes
from .trials import Arguments, Function, Trial, parameters


@dataclass(frozen=True)
class Exercise:
    name: str
    # It gets an Answer if a function is asked for, and otherwise the value, then any student's
    # name. It raises Wrong, or returns any remark on a right answer.
    judge: Callable[..., str | None]
    model: Function  # the solution
    hints: Sequence[str] = ()
    finished: Sequence[Function] = ()  # what an answer may not call, as it may not call the model
    given: Function | None = None  # the wrong function that a find-the-bug exercise starts from
    usage: str = ""  # if the answer is a value: the line that gets it from the model
    is_personal: bool = False
    no_loops: bool = False  # a right answer with a loop is invited to do without
    read: Callable[[Trial], Any] = Trial.returned  # a right result, as the lessons will use it

    def arguments(self) -> list[str]:
        """The names of the arguments that an answer is called with."""
        names = parameters(self.model)
        if not isinstance(self.judge, Comparison):
            return names
        count = len(next(iter(self.judge.cases())))
        return (names + [f"argument {i + 1}" for i in range(len(names), count)])[:count]


def by_cases(
    name: str,
    model: Function,
    cases: Callable[[], Iterable[Arguments]] | Sequence[Arguments],
    *,
    hints: Sequence[str] = (),
    mistakes: Mistakes | None = None,
    read: Callable[[Trial], Any] = Trial.returned,
    **more: Any,
) -> Exercise:
    """An exercise whose answer must agree with the model on every case."""
    listed = cases if callable(cases) else lambda: cases
    return Exercise(name, Comparison(model, listed, mistakes or {}, read), model, hints, **more)
