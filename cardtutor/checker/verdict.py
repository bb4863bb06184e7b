"""Judges an answer, finds the cause of a wrong one if it can, and puts it all into words."""

import inspect
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from . import reading
from .admission import admit
from .evidence import evidence_lines
from .exercise import Exercise, Loops
from .notebook import contained
from .recording import NO_RECORDER
from .result import Reason, Result
from .rewriting import compile_body, running
from .run_report import run_report
from .slips import Slip, slips_in
from .trials import Answer, Trial, Wrong
from .values import text_of

_PATIENCE_WITH_A_MENDED_COPY = 0.02
_SECONDS_TO_FIND_A_SLIP = 1
_MOST_LINES = 26  # that fit a slide
_FEWEST_ROWS = 6  # of the student's code, however long the evidence is
_STEPS_OF_A_BLANK = 3  # at most: its one line, any exception, and its return


def judge(exercise: Exercise, answer: Any, student: str = "") -> Result:
    if reading.is_blank(answer):
        return _not_attempted(exercise)
    with contained():
        try:
            remark = _try(exercise, answer, student)
        except Wrong as wrong:
            return _failure(exercise, answer, wrong)
    return Result("right", remark or f"That solves {exercise.name}.", Reason.SOLVED)


def _not_attempted(exercise: Exercise) -> Result:
    feedback = f'Replace the ... with your answer, or ask hint("{exercise.name}").'
    return Result("not attempted", feedback, Reason.BLANK)


def _try(exercise: Exercise, answer: Any, student: str) -> str | None:
    """Raises Wrong, or returns any remark on a right answer."""
    if exercise.is_personal:
        return _ask_judge(exercise, answer, student)
    if exercise.value_line:
        return _ask_judge(exercise, answer)
    admitted = admit(exercise, answer)
    with admitted.recorder.installed():
        remark = _ask_judge(exercise, admitted)
    loop = reading.first_loop(answer)
    if loop and exercise.loops is Loops.FORBIDDEN:
        message = f"The results are right, but the task says to use no loop, and {loop} has one."
        wrong = Wrong(message, Reason.RULE)
        wrong.summary = "The results are right, but the code has a loop."
        raise wrong
    if loop and exercise.loops is Loops.DISCOURAGED:
        return "It uses a loop. If that goes over the items of an array, try it without."
    return remark


def _ask_judge(exercise: Exercise, *arguments: Any) -> str | None:
    try:
        return exercise.judge(*arguments)
    except Wrong:
        raise
    except Exception as error:  # a value that fails when it is so much as looked at
        message = f"The result could not be judged: reading it raised {type(error).__name__}."
        raise Wrong(message) from error


def _failure(exercise: Exercise, answer: Any, wrong: Wrong) -> Result:
    if wrong.trial and _did_nothing(wrong.trial):
        return _not_attempted(exercise)
    if exercise.buggy and reading.is_unchanged(answer, exercise.buggy):
        lines = ["The bug is still there.", *evidence_lines(wrong)]
        return Result("not attempted", "\n".join(lines), Reason.UNCHANGED)
    if wrong.trial is None:
        lines = [wrong.message, *evidence_lines(wrong)]
        return Result("wrong", "\n".join(lines), wrong.reason, wrong.summary)
    return _explained(exercise, wrong, wrong.trial)


def _did_nothing(trial: Trial) -> bool:
    """How a blank function shows itself when it has no source to read."""
    function = trial.answer.function
    if not inspect.isfunction(function) or reading.tree_of(function):
        return False
    if not 0 < trial.watch.own_steps <= _STEPS_OF_A_BLANK:
        return False
    if trial.watch.error is not None:
        return isinstance(trial.watch.error, NotImplementedError)
    uses_no_names = not function.__code__.co_names
    return uses_no_names and trial.result is None


def _explained(exercise: Exercise, wrong: Wrong, trial: Trial) -> Result:
    """Any cause that is proved, then the evidence, then the call that failed."""
    lines = [wrong.message + _remark_on_unused_argument(exercise, trial.answer)]
    lines += evidence_lines(wrong)
    with suppress(RecursionError):  # an expression of hundreds of terms can't be shown
        room = max(_MOST_LINES - len(lines), _FEWEST_ROWS)
        if report := run_report(trial.recording, trial.watch, room):
            lines += ["", f"What your code did in {wrong.which_call}:", *report]
    slip = _proved_slip(exercise, trial)  # last, because it runs the student's code again
    if slip is None:
        return Result("wrong", "\n".join(lines), wrong.reason, wrong.summary)
    cause = f"Line {slip.line} {slip.words}"
    if wrong.reason is Reason.MISTAKE:  # The exercise has said what is wrong, and this says where.
        lines[0] = f"{wrong.message} {cause}"
        return Result("wrong", "\n".join(lines), Reason.MISTAKE, wrong.summary)
    if wrong.reason not in (Reason.ERROR, Reason.ENDLESS):  # whose own words are worth having
        del lines[0]
    return Result("wrong", "\n".join([cause, *lines]), Reason.MISTAKE, f"A line {slip.words}")


def _remark_on_unused_argument(exercise: Exercise, answer: Answer) -> str:
    """Only of an argument that the answer is given, and that the model needs."""
    needless = reading.unused_parameters(exercise.model)
    for place, name in reading.unused_parameters(answer.function).items():
        if place < len(exercise.argument_names()) and place not in needless:
            return f" Your function never uses its argument {name}."
    return ""


def _proved_slip(exercise: Exercise, trial: Trial) -> Slip | None:
    """A slip on a line that ran in the failed call, without which the answer is right."""
    deadline = monotonic() + _SECONDS_TO_FIND_A_SLIP
    for function, tree in trial.recording.trees.items():
        lines_run = trial.watch.lines_run(function.__code__)
        for slip in slips_in(tree):
            if slip.line not in lines_run or monotonic() > deadline:
                continue
            with suppress(SyntaxError, ValueError, TypeError, RecursionError):  # no valid code
                mended = compile_body(function, slip.mend(tree))
                with running({function: mended}):
                    if _is_right_now(exercise, trial):
                        return slip
    return None


def _is_right_now(exercise: Exercise, failed: Trial) -> bool:
    """True if the failed call now turns out differently, and every case is right."""
    answer = replace(failed.answer, recorder=NO_RECORDER, patience=_PATIENCE_WITH_A_MENDED_COPY)
    try:
        retrial = answer.attempt(failed.arguments, None)
        if _outcome(retrial) == _outcome(failed):
            return False
        _ask_judge(exercise, answer)
    except Wrong:
        return False
    return True


def _outcome(trial: Trial) -> tuple[str, str, bool]:
    has_failed = trial.watch.error is not None or trial.watch.runaway is not None
    return text_of(trial.result), trial.watch.printed, has_failed
