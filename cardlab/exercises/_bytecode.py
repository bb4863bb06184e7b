"""What can be told about a student's function without running it."""

import dis
import inspect
from collections.abc import Iterator
from types import CodeType, FunctionType

_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE", "POP_TOP"}


def is_stub(answer: object) -> bool:
    """True for ..., and for a function that holds no more than ..., pass or a docstring."""
    if not isinstance(answer, FunctionType):
        return answer is ...
    return answer.__code__.co_names == ("NotImplementedError",) or all(
        step.opname in _NOTHING and (step.argval in (None, ...) or step.opname == "RESUME")
        for step in dis.get_instructions(answer)
    )


def is_unchanged(answer: object, source: str) -> bool:
    """True if the function is the one in the source, apart from comments and layout."""
    if not (source and isinstance(answer, FunctionType)):
        return False
    given = next(c for c in compile(source, "", "exec").co_consts if isinstance(c, CodeType))
    return _steps(answer.__code__) == _steps(given)


def _steps(code: CodeType) -> list[tuple[str, object]]:
    return [
        (step.opname, _steps(step.argval) if isinstance(step.argval, CodeType) else step.argval)
        for step in dis.get_instructions(code)
    ]


def stray_names(answer: object) -> tuple[list[str], list[str]]:
    """The arguments that the function never reads, and the outside variables that it does."""
    if not isinstance(answer, FunctionType):
        return [], []
    code, home = answer.__code__, answer.__globals__
    steps = [step for inner in _reachable(code, {}, set()) for step in dis.get_instructions(inner)]
    read = {name for step in steps if "LOAD" in step.opname for name in step.argrepr.split(", ")}
    outside = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"} & home.keys()
    data = [n for n in sorted(outside) if not (callable(home[n]) or inspect.ismodule(home[n]))]
    return [name for name in code.co_varnames[: code.co_argcount] if name not in read], data


def has_loop(answer: object) -> bool:
    """True if the function, or one of the student's own that it calls, has a for or a while."""
    if not isinstance(answer, FunctionType):
        return False
    codes = _reachable(answer.__code__, answer.__globals__, set())
    steps = (step for code in codes for step in dis.get_instructions(code))
    return any(step.opname == "FOR_ITER" or "JUMP_BACKWARD" in step.opname for step in steps)


def _reachable(code: CodeType, home: dict[str, object], seen: set[CodeType]) -> Iterator[CodeType]:
    if code in seen:
        return
    seen.add(code)
    yield code
    named = map(home.get, code.co_names)
    helpers = [f.__code__ for f in named if isinstance(f, FunctionType) and f.__globals__ is home]
    for inner in [*code.co_consts, *helpers]:
        if isinstance(inner, CodeType):
            yield from _reachable(inner, home, seen)
