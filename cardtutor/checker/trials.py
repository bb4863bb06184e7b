"""How a student's function is tried on one input, and what is said if it fails."""

import linecache
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cardlab.views.picture import Picture

from .error_report import error_report
from .reading import parameters
from .recording import NO_RECORDER, Recorder, Recording
from .result import Reason
from .values import as_lists, copy_of, same, text_of
from .watch import UNWATCHED, Watch

Function = Callable[..., Any]
Arguments = tuple[Any, ...]


class Words(str):
    """Text to show as it is, where a string that was a value would get quotes."""


class Printout(Words):
    """What a function should print, where others return their result."""


class Wrong(Exception):
    """The answer is wrong: a sentence that says how, and evidence such as input and expected."""

    def __init__(
        self,
        message: str,
        reason: Reason = Reason.RESULT,
        trial: "Trial | None" = None,
        **evidence: object,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.summary = message  # see Result.summary
        self.reason = reason
        self.trial = trial
        self.evidence = {label: str(value) for label, value in evidence.items()}
        self.marks_difference = False  # between what it got and what was expected
        self.which_call = "that call"


class Refusal(NamedTuple):
    """Why an answer may not call a certain function."""

    message: str
    reason: Reason


@dataclass(frozen=True)
class Answer:
    """A student's function, and the rules that it runs under."""

    function: Function
    forbidden: Mapping[int, Refusal] = field(default_factory=dict)  # by the id of the code
    patience: float = 1  # see Watch
    recorder: Recorder = NO_RECORDER

    def attempt(self, arguments: Arguments, expected: object) -> "Trial":
        """Call it on copies of the arguments. Raises Wrong if it does not return."""
        copies = tuple(copy_of(argument) for argument in arguments)
        watch = Watch(self.patience, self.forbidden)
        recording = self.recorder.start()
        watch.run(self.function, copies)
        self.recorder.stop()
        trial = Trial(self, arguments, copies, expected, watch, recording)
        trial.check_that_it_returned()
        return trial

    def unwatched(self) -> "Answer":
        """For thousands of further calls, once it has proved that it ends."""
        return Answer(self.function, patience=UNWATCHED)


@dataclass(frozen=True)
class Trial:
    """One call of the student's function."""

    answer: Answer
    arguments: Arguments
    arguments_after: Arguments  # as the function left them
    expected: object  # a value, or a description in Words
    watch: Watch
    recording: Recording

    @property
    def result(self) -> Any:
        return self.watch.result

    def wrong(self, message: str, reason: Reason = Reason.RESULT, **evidence: object) -> Wrong:
        """The usual evidence is added to what is given. An empty piece is not shown."""
        expected = self.expected
        if not isinstance(expected, Words):
            expected = text_of(expected)
        got, printed = text_of(self.result), _first_lines(self.watch.printed)
        if isinstance(self.expected, Printout) and "got" not in evidence:
            got, printed = self.watch.printed[:2000], ""
        usual = {
            "line": "",
            "values": "",
            "input": self._input_text(),
            "expected": expected,
            "got": got,
            "printed": printed,
        }
        return Wrong(message, reason, self, **(usual | evidence))

    def _name_of_argument(self, place: int) -> str:
        names = parameters(self.answer.function)
        if place < len(names):
            return names[place]
        return f"number {place + 1}"

    def _input_text(self) -> str:
        names = parameters(self.answer.function)
        pieces = []
        for place, argument in enumerate(self.arguments):
            text = text_of(argument)
            if len(names) >= len(self.arguments) and "\n" not in text:  # rows must stay in line
                text = f"{names[place]}={text}"
            pieces.append(text)
        if any("\n" in text for text in pieces):
            return "\n".join(pieces)
        return ", ".join(pieces)

    def check_that_it_returned(self) -> None:
        if self.watch.forbidden_call:
            raise Wrong(*self.answer.forbidden[self.watch.forbidden_call])
        if runaway := self.watch.runaway:
            place = "in the loop on line" if runaway.is_in_a_loop else "at line"
            message = f"Your code was stopped {place} {runaway.line}, because {runaway.why}."
            line = linecache.getline(runaway.filename, runaway.line).strip()
            wrong = self.wrong(message, Reason.ENDLESS, got="", line=line)
            wrong.summary = f"The code was stopped, because {runaway.why}."
            raise wrong
        if self.watch.error is not None:
            message, evidence = error_report(self.watch.error, self.recording)
            wrong = self.wrong(message, Reason.ERROR, got="", **evidence)
            wrong.summary = f"The code raised {type(self.watch.error).__name__}."
            raise wrong

    def returned(self) -> Any:
        """The result in the form of as_lists, if it is one that could be right."""
        if self.result is None and self.expected is not None:
            if self.watch.printed:
                raise self.wrong("Your function prints, but returns None. Use return.")
            raise self.wrong("Your function returns None for this input.")
        if isinstance(self.result, Picture):
            raise self.wrong("Your function returns a picture. Return the result itself.")
        if isinstance(self.result, Iterator):
            kind = type(self.result).__name__
            raise self.wrong(f"Your function returns a {kind} object. Make its items a list.")
        try:
            return as_lists(self.result)
        except ValueError as error:
            raise self.wrong(f"The result can't be right: {error}.") from None

    def returned_with_arguments_unchanged(self) -> Any:
        """The result of a function that must leave its arguments as they were."""
        for place, (before, after) in enumerate(zip(self.arguments, self.arguments_after)):
            if not same(as_lists(after), as_lists(before)):
                name = self._name_of_argument(place)
                message = f"Your function changed its argument {name}, which must stay as it was."
                raise self.wrong(message, Reason.RULE, got="", expected="", became=text_of(after))
        return self.returned()

    def printout(self) -> Printout:
        """What was printed, without regard to spacing."""
        lines = [" ".join(line.split()) for line in self.watch.printed.splitlines()]
        should_print_nothing = self.expected == ""
        if any(lines) or should_print_nothing:
            return Printout("\n".join(line for line in lines if line))
        if self.result is None:
            raise self.wrong("Your function prints nothing here.")
        raise self.wrong("Your function prints nothing here. It returns a value instead.")


def _first_lines(printed: str) -> str:
    lines = printed.rstrip().split("\n")
    if len(lines) > 4:
        lines = [*lines[:3], "..."]
    return "\n".join(lines)
