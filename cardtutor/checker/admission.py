"""Makes an Answer of a student's function, unless it can't be one."""

import builtins
import inspect
import sys
from typing import Any

from .exercise import Exercise
from .notebook import notebook_shell
from .reading import with_helpers
from .recording import Recorder
from .result import Reason
from .trials import Answer, Function, Refusal, Wrong
from .values import text_of

_DO_IT_YOURSELF = "Write the steps yourself."


def admit(exercise: Exercise, function: Any) -> Answer:
    if not callable(function):
        message = "Give check the function itself, with no ( ) after it."
        raise Wrong(message, Reason.RULE, got=text_of(function))
    finished = [exercise.model, *exercise.finished]
    if any(function is one for one in finished):
        raise Wrong(f"That is the finished function itself. {_DO_IT_YOURSELF}", Reason.COPY)
    _check_parameters(function, exercise.argument_names())
    students_functions = {}
    for helper, tree in with_helpers(function).items():
        if helper not in finished:
            students_functions[helper] = tree
    return Answer(function, _forbidden_calls(finished), recorder=Recorder(students_functions))


def _check_parameters(function: Function, wanted: list[str]) -> None:
    try:
        inspect.signature(function).bind(*wanted)
    except ValueError:  # it does not say what it takes
        pass
    except TypeError:
        message = "Your function must take no arguments."
        if wanted:
            message = f"Your function must take these arguments: {', '.join(wanted)}."
        raise Wrong(message, Reason.RULE) from None


def _forbidden_calls(finished: list[Function]) -> dict[int, Refusal]:
    forbidden = {}
    for function in finished:
        if inspect.isfunction(function):
            forbidden[id(function.__code__)] = _refusal_of(function)
    pythons_exit = getattr(builtins, "exit", None)
    ipythons_exit = getattr(notebook_shell(), "exiter", None)
    for leave in (pythons_exit, ipythons_exit):
        if leave:
            refusal = Refusal("exit() would end Python itself. Use return.", Reason.RULE)
            forbidden[id(leave.__call__.__code__)] = refusal
    return forbidden


def _refusal_of(function: Function) -> Refusal:
    whose, reason = "the finished", Reason.COPY
    if function.__module__ in sys.stdlib_module_names:
        whose, reason = "Python's own", Reason.RULE
    message = f"Your function lets {whose} {function.__name__} do the work. {_DO_IT_YOURSELF}"
    return Refusal(message, reason)
