"""Judges an answer, finds the cause of a wrong one if it can, and puts it all into words."""

import builtins
import inspect
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import Any, NoReturn

from . import reading
from .compare import Comparison
from .evidence import evidence_lines
from .exercise import Exercise
from .replay import replay
from .slips import suspects
from .trials import Answer, Function, Wrong
from .values import text


def verdict(exercise: Exercise, answer: Any, *student: str) -> tuple[str, str]:
    """The status, and the feedback."""
    blank = "not attempted", f'Replace the ... with your answer, or ask hint("{exercise.name}").'
    if reading.is_blank(answer):
        return blank
    with _contained():
        try:
            subject = answer if exercise.usage else _as_answer(exercise, answer)
            remark = _judge(exercise, subject, *student)
        except Wrong as wrong:
            if _did_nothing(wrong):
                return blank
            if exercise.given and _still_has_the_bug(exercise, exercise.given, answer, wrong):
                closer = _closer(wrong)
                return "not attempted", "\n".join(
                    ["The bug is still there.", *evidence_lines(closer)]
                )
            return "wrong", _explain(exercise, wrong)
    if exercise.no_loops and reading.has_loop(answer):
        remark = "It uses a loop. If that goes over the items of an array, try it without."
    return "right", remark or f"That solves {exercise.name}."


def _judge(exercise: Exercise, *subject: Any) -> str | None:
    try:
        return exercise.judge(*subject)
    except Wrong:
        raise
    except Exception as error:  # a value that fails when it is so much as looked at
        message = f"The result could not be judged: reading it raised {type(error).__name__}."
        raise Wrong(message) from error


@contextmanager
def _contained() -> Iterator[None]:
    """An answer is called thousands of times, so it may not warn, display or wait for typing."""

    def no_input(*prompt: object) -> NoReturn:
        raise EOFError("nobody can type during a check. Use the arguments, not input().")

    with warnings.catch_warnings(action="ignore"), ExitStack() as undo:
        undo.callback(setattr, builtins, "input", builtins.input)
        builtins.input = no_input
        if shell := notebook_shell():
            undo.callback(setattr, shell.display_pub, "publish", shell.display_pub.publish)
            shell.display_pub.publish = lambda *_, **__: None
        yield


def notebook_shell() -> Any:
    """IPython's shell if this is a notebook, and otherwise None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return shell if hasattr(shell, "kernel") else None


def _as_answer(exercise: Exercise, function: Any) -> Answer:
    if not callable(function):
        raise Wrong("Give check the function itself, with no ( ) after it.", got=text(function))
    finished = [exercise.model, *exercise.finished]
    if any(function is one for one in finished):
        raise Wrong("That is the finished function itself. Write the steps yourself.")
    wanted = exercise.arguments()
    try:
        inspect.signature(function).bind(*wanted)
    except TypeError:
        asked = f"these arguments: {', '.join(wanted)}" if wanted else "no arguments"
        raise Wrong(f"Your function must take {asked}.") from None
    except ValueError:  # it does not say what it takes
        pass
    forbidden = {
        id(one.__code__): f"Your function lets {_name_of(one)} do the work. "
        "Write the steps yourself."
        for one in map(inspect.unwrap, finished)
        if inspect.isfunction(one)
    }
    for leave in (getattr(builtins, "exit", None), getattr(notebook_shell(), "exiter", None)):
        if leave:
            forbidden[id(leave.__call__.__code__)] = "exit() would end Python itself. Use return."
    return Answer(function, forbidden)


def _name_of(finished: Function) -> str:
    is_pythons = finished.__module__ in sys.stdlib_module_names
    return ("Python's own " if is_pythons else "the finished ") + finished.__name__


def _did_nothing(wrong: Wrong) -> bool:
    """How a blank function shows itself when it has no source to read."""
    if not wrong.trial or reading.tree_of(function := wrong.trial.answer.function):
        return False
    run, code = wrong.trial.run, getattr(function, "__code__", None)
    if isinstance(run.error, NotImplementedError):
        return run.own_steps <= 3
    return code is not None and not code.co_names and run.own_steps <= 2 and run.result is None


def _still_has_the_bug(exercise: Exercise, given: Function, answer: Any, wrong: Wrong) -> bool:
    """By its source, or if it has none by its results."""
    if reading.tree_of(answer) or not (wrong.trial and isinstance(exercise.judge, Comparison)):
        return reading.is_unchanged(answer, given)
    as_given = replace(exercise.judge, right=given)
    return _failure(replace(exercise, judge=as_given), wrong.trial.answer) is None


def _failure(exercise: Exercise, answer: Answer) -> Wrong | None:
    try:
        _judge(exercise, answer)
    except Wrong as wrong:
        return wrong
    return None


def _closer(wrong: Wrong) -> Wrong:
    with suppress(Exception):
        return (wrong.look_closer and wrong.look_closer()) or wrong
    return wrong


def _explain(exercise: Exercise, first: Wrong) -> str:
    """A slip that the run bears out comes first. With no cause to name, the run is shown."""
    wrong = _closer(first)
    slip = query = run = ""
    with suppress(Exception):  # code too odd to study still gets its verdict
        if first.trial:
            slip = _mended_slip(exercise, first.trial.answer, first)
        if not slip and wrong.trial and (wrong.trial.run.result is not None or wrong.is_mismatch):
            slip = _ignored_argument(exercise, wrong.trial.answer.function)
            if slip or wrong.kind == "symptom":
                query = _leftover_query(exercise, wrong.trial.answer.function)
        if not slip and wrong.trial and wrong.kind != "cause":
            run = replay(wrong.trial)
    lines = [slip] if slip else []
    if not slip or wrong.kind in ("endless", "cause") or wrong.evidence.get("line"):
        lines.append(wrong.message)
    lines[0] += query
    lines += evidence_lines(wrong)
    if run:
        lines += ["", "Your code, run again step by step:", run]
    return "\n".join(lines)


def _mended_slip(exercise: Exercise, answer: Answer, wrong: Wrong) -> str:
    """A slip without which the answer is right, or a plain one that changes what it gives."""

    def outcome(wrong: Wrong) -> list[str | None]:
        return [wrong.kind, wrong.evidence.get("input"), wrong.evidence.get("got")]

    plain = ""
    for slip, function in suspects(answer.function):
        other = _failure(exercise, replace(answer, function=function, patience=0.02))
        if other is None:
            return slip.message
        if slip.is_plain and other.kind != "endless" and outcome(other) != outcome(wrong):
            plain = plain or slip.message
    return plain


def _ignored_argument(exercise: Exercise, function: Function) -> str:
    """An argument that the answer ignores, and the model does not."""
    needed = {*range(len(exercise.arguments()))} - {*reading.ignored_arguments(exercise.model)}
    ignored = reading.ignored_arguments(function).items()
    return next((message for position, message in ignored if position in needed), "")


def _leftover_query(exercise: Exercise, function: Function) -> str:
    """Only a question: the name is one that the model works out, but it may hold a constant."""
    worked_out = reading.worked_out_by(exercise.model)
    stale = ", ".join(name for name in reading.outside_variables(function) if name in worked_out)
    return stale and f" You read {stale} from another cell: should that depend on the input?"
