"""How a student's function is tried on inputs, and what is said when it fails one."""

import ast
import inspect
import linecache
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..views._syntax import definition
from ..views.picture import Picture
from .values import clip, fresh, plain, same, text
from .watch import Watch, is_own

Function = Callable[..., Any]
Arguments = tuple[Any, ...]


class Wrong(Exception):
    """The answer is wrong: one line that says how, then evidence such as input and expected.

    The kind says how much that line explains. A "cause" needs nothing more. A "symptom" is a wrong
    result, an "error" is no result at all, and an "endless" run had to be stopped.
    """

    def __init__(
        self, message: str, kind: str = "cause", trial: "Trial | None" = None, **evidence: object
    ) -> None:
        super().__init__(message)
        self.message, self.kind, self.trial = message, kind, trial
        self.evidence = {label: str(value) for label, value in evidence.items()}
        self.look_closer: Callable[[], Wrong | None] | None = None  # slower, and may name a cause
        self.is_mismatch = False  # got and expected can be compared letter by letter


@dataclass(frozen=True)
class Answer:
    """A student's function, and the rules that it runs under: see Watch."""

    function: Function
    forbidden: Mapping[int, str] = field(default_factory=dict)
    patience: float = 1

    def attempt(self, arguments: Arguments, expected: object, *, guard: bool = True) -> "Trial":
        """Call it on copies of the arguments. Raises Wrong if it does not return."""
        copies = tuple(map(fresh, arguments))
        run = Watch(self.forbidden, self.patience * guard).run(self.function, copies)
        trial = Trial(self, arguments, copies, run, expected)
        if run.refusal:
            raise Wrong(run.refusal, "refused")
        if run.loop:
            code, line = run.loop
            source = linecache.getline(code.co_filename, line).strip()
            message = f"Your code was stopped in the loop on line {line}, because {run.excess}."
            raise trial.wrong(message, "endless", got="", line=source)
        if run.error:
            where, source = _own_line(run.error)
            message = f"{where} raised {type(run.error).__name__}: {_explained(run.error, self)}"
            raise trial.wrong(message, "error", got="", line=source)
        return trial


@dataclass(frozen=True)
class Trial:
    """One call of the student's function."""

    answer: Answer
    arguments: Arguments
    after: Arguments  # the arguments as the function left them
    run: Watch
    expected: object  # a value, or a description in Words

    def wrong(self, message: str, kind: str = "cause", **evidence: object) -> Wrong:
        printed = self.run.printed.rstrip().split("\n")
        usual = {
            "line": "",
            "input": self._input(),
            "expected": self.expected if isinstance(self.expected, Words) else text(self.expected),
            "got": text(self.run.result),
            "printed": "\n".join([*printed[:4], "..."] if len(printed) > 5 else printed),
        }
        if isinstance(self.expected, Printout) and "got" not in evidence:
            usual |= {"got": self.run.printed[:2000], "printed": ""}
        return Wrong(message, kind, self, **usual | evidence)

    def _input(self) -> str:
        names, shown = parameters(self.answer.function), [text(v) for v in self.arguments]
        if len(names) >= len(shown):  # a deal goes without its name, to keep its rows in line
            shown = [v if "\n" in v else f"{name}={v}" for name, v in zip(names, shown)]
        return ("\n" if "\n" in "".join(shown) else ", ").join(shown)

    def returned(self) -> Any:
        """The result as a plain value, if it is one that could be right."""
        result = self.run.result
        if result is None and self.expected is not None:
            raise self._nothing_returned()
        if isinstance(result, Picture):
            raise self.wrong("Your function returns a picture. Return the result itself.")
        if isinstance(result, Iterator):
            kind = type(result).__name__
            raise self.wrong(f"Your function returns a {kind} object. Make its items a list.")
        try:
            return plain(result)
        except ValueError as error:
            raise self.wrong(f"The result can't be right: {error}.", "symptom") from None

    def printout(self) -> "Printout":
        """What was printed, without regard to spacing."""
        if not self.run.printed.strip():
            returns = " It returns a value instead." * (self.run.result is not None)
            raise self.wrong(f"Your function prints nothing here.{returns}", "error")
        lines = self.run.printed.strip().splitlines()
        return Printout("\n".join(" ".join(line.split()) for line in lines if line.strip()))

    def new_list(self) -> Any:
        """The result of a function that must leave its first argument alone."""
        if not same(self.after[0], self.arguments[0]):
            message = "Your function changed the list that it was given. Work on a copy of it."
            raise self.wrong(message, became=text(self.after[0]))
        return self.returned()

    def _nothing_returned(self) -> Wrong:
        code = getattr(self.answer.function, "__code__", None)
        tree = code and definition(code)
        if tree and any(isinstance(n, ast.Return) and n.value for n in ast.walk(tree)):
            message = "Your function returns None here: it reaches no return, or one of None."
            return self.wrong(message, "error")
        if self.run.printed:
            return self.wrong("Your function prints, but returns nothing. Use return.")
        return self.wrong("Your function returns nothing. End it with return and the result.")


class Words(str):
    """Text to show as it is, where a string that was a value would get quotes."""


class Printout(Words):
    """What a function should print, where others return their result."""


def parameters(function: Function) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return []


def _own_line(error: BaseException) -> tuple[str, str]:
    """The last line of the student's own code that ran, rather than one inside a library."""
    own = [(frame, n) for frame, n in traceback.walk_tb(error.__traceback__) if is_own(frame)]
    if not own:
        return "Your function", ""
    frame, number = own[-1]
    return f"Line {number}", linecache.getline(frame.f_code.co_filename, number).strip()


def _explained(error: BaseException, answer: Answer) -> str:
    """Python's words, and ours where those would mislead a beginner."""
    try:
        words = clip(" ".join(str(error).split()), 300)
    except Exception:
        return "(its message can't be shown)"
    if "truth value of an array" in words:
        return (
            "a whole array can't be one True or False. To join masks, use & and brackets, "
            "as in (x > 1) & (x < 5)."
        )
    if isinstance(error, UnboundLocalError) and (name := words.split("'")[1:2]):
        outside = name[0] in getattr(answer.function, "__globals__", {})
        other = f" The {name[0]} in another cell is a different variable." * outside
        return f"{name[0]} is used before this function gives it a value.{other}"
    return words
