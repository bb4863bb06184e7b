"""Judges a function by its results on a list of cases, and names a mistake that explains them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

from .trials import Answer, Arguments, Function, Printout, Trial, Wrong
from .values import fresh, plain, same

Mistakes = Mapping[str, Function]  # what to say, and a function that makes the mistake

_FINAL = ("endless", "refused")  # after such a trial, no more are made

# Ways in which any result can differ from the right one. They say what is wrong, but not why.
_SYMPTOMS: Mistakes = {
    "The result has one item too many, at its end.": lambda got, right: same(got[:-1], right),
    "The result stops one item early.": lambda got, right: same(got, right[:-1]),
    "The result lacks its first item.": lambda got, right: same(got, right[1:]),
    "The result is in reverse order.": lambda got, right: same(got[::-1], right),
    "The result is inside an extra list.": lambda got, right: same(got, [right]),
    "The result is always 1 too large.": lambda got, right: same(got, right + 1),
    "The result is always 1 too small.": lambda got, right: same(got, right - 1),
    "The result is text. Return the value itself.": lambda got, right: got == str(right),
}


@dataclass(frozen=True)
class Comparison:
    """A judge, with its cases from small to large.

    right and the mistakes give values of the kind that read takes from a trial.
    """

    right: Function
    cases: Callable[[], Iterable[Arguments]]
    mistakes: Mistakes = field(default_factory=dict)
    read: Callable[[Trial], Any] = Trial.returned
    agree: Callable[[Any, Any], bool] = same
    show: Function | None = None  # what a verdict calls expected, if not what right gives
    otherwise: str = "The result is not the one expected."
    kind: str = "symptom"  # of that message

    def __call__(self, answer: Answer) -> None:
        for arguments in self.cases():
            if wrong := self._try(answer, arguments)[2]:
                wrong.look_closer = None if wrong.kind in _FINAL else lambda: self._explain(answer)
                raise wrong

    def _try(self, answer: Answer, arguments: Arguments) -> tuple[Any, Any, Wrong | None]:
        """What the answer gave (or the type of its error), what is right, and any complaint."""
        right = self.right(*map(fresh, arguments))
        try:
            trial = answer.attempt(arguments, self.show(*arguments) if self.show else right)
            got, right = self.read(trial), plain(right)
        except Wrong as wrong:
            return _error_type(wrong), right, wrong
        if self.agree(got, right):
            return got, right, None
        mismatch = trial.wrong(self.otherwise, self.kind)
        mismatch.is_mismatch = True
        shapes = [getattr(value, "shape", ()) for value in (trial.run.result, trial.expected)]
        if all(shapes) and shapes[0] != shapes[1]:
            mismatch.evidence["shape"] = f"{shapes[0]}, and it should be {shapes[1]}"
        return got, right, mismatch

    def _explain(self, answer: Answer) -> Wrong | None:
        """The first failure, under the name of a mistake that gives all the same results."""
        results, failures, deadline = [], [], monotonic() + 5
        for arguments in self.cases():
            got, right, wrong = self._try(answer, arguments)
            failures += [wrong] if wrong else []
            if wrong and wrong.kind in _FINAL:
                break
            results.append((arguments, got, right))
            if failures and monotonic() > deadline:
                break
        if not failures:  # the answer does not give the same results twice
            return None
        wrong = failures[0]
        if wrong.kind not in ("symptom", "error"):
            return wrong
        for message, mistaken in self.mistakes.items():
            if all(self._gives(mistaken, arguments, got) for arguments, got, _ in results):
                wrong.message, wrong.kind = message, "cause"
                return wrong
        for message, relation in _SYMPTOMS.items():
            if self.show is None and all(_holds(relation, *pair) for _, *pair in results):
                wrong.message = message
                break
        return wrong

    def _gives(self, mistaken: Function, arguments: Arguments, got: Any) -> bool:
        try:
            result = plain(Answer(mistaken, patience=0.1).attempt(arguments, None).run.result)
        except Wrong as wrong:
            return got is _error_type(wrong)
        return _holds(self.agree, got, result)


def printed_by(function: Function, *arguments: Any) -> Printout:
    return Answer(function).attempt(arguments, Printout(), guard=False).printout()


def _error_type(wrong: Wrong) -> type:
    """What an answer gave that gave no result, so that a mistake can give the same."""
    return type(wrong.trial and wrong.trial.run.error)


def _holds(relation: Function, *values: Any) -> bool:
    try:
        return bool(relation(*values))
    except Exception:
        return False
