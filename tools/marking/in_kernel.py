"""Runs inside a student's kernel. The driver calls these functions one at a time."""

import ast
import inspect
import io
import json
import linecache
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from IPython.core.getipython import get_ipython

from cardlab import exercises
from cardlab.exercises import checker
from cardlab.exercises.reading import tree_of
from cardlab.exercises.values import text

_shell: Any = get_ipython()
_names = _shell.user_ns
_set: dict[str, Any] = {}  # the sheet's own exercises
_to_retry: dict[tuple[int, int], Any] = {}
_judged: dict[str, list[Any]] = {}


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def _quiet() -> Iterator[None]:
    nowhere: Any = _Nowhere()
    silent = patch.object(_shell.display_pub, "publish", lambda *_, **__: None)
    with redirect_stdout(nowhere), redirect_stderr(nowhere), silent:
        yield


def call(function: str, arguments: list[Any]) -> None:
    """Answer the driver with what the function returns."""
    with _quiet():
        reply = globals()[function](*arguments)
    _shell.display_pub.publish({"text/plain": json.dumps(reply)}, {"marking": True})


def limit_memory(megabytes: int) -> None:
    _names["exit"] = _names["quit"] = sys.exit  # IPython's own would end the kernel
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * 10**6,) * 2)


def _compile(file: str, source: str, index: int) -> Any:
    """One statement of a cell, whose lines the checker can then quote by their own numbers."""
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    return compile(ast.Module([ast.parse(source).body[index]], []), file, "exec")


def _describe(error: BaseException) -> str:
    if type(error).__name__ == "StdinNotImplementedError":
        return "asked for input(), and nobody can type during marking"
    if isinstance(error, SystemExit):
        return "called exit()"
    with suppress(Exception):
        return f"raised {type(error).__name__}: {str(error)[:200]}".rstrip(": ")
    return f"raised {type(error).__name__}"


def load_sheet(folder: str, cells: list[str], own: list[str]) -> str:
    """Run the sheet, apart from the student's names, until it has added its own exercises."""
    sys.dont_write_bytecode = True
    sys.path.append(folder)
    space, problem = {"__name__": "__main__", "get_ipython": get_ipython}, ""
    for number, source in enumerate(cells):
        for index in range(len(ast.parse(source).body)):
            try:
                with chdir(folder):
                    exec(_compile(f"<sheet {number}>", source, index), space)
            except (Exception, SystemExit) as error:
                problem = problem or f" Before that, the sheet {_describe(error)}."
    _set.update(checker._added)
    exercises.add_exercise = _note_copy_of_model
    missing = [name for name in own if name not in _set]
    return f"The sheet checks {missing[0]}, but never adds it.{problem}" if missing else ""


def _note_copy_of_model(name: str, model: Any, *cases: Any, **more: Any) -> None:
    """Stands in for add_exercise. The hand-in has its own copy of the model, which is no answer."""
    if name in _set:
        _set[name] = replace(_set[name], finished=[*_set[name].finished, model])


def run(number: int, source: str, index: int) -> str:
    """Run one statement. Returns what went wrong, if anything."""
    _to_retry[number, index] = _compile(f"<cell {number}>", source, index)
    return retry(number, index)


def retry(number: int, index: int) -> str:
    """A cell that was moved may have needed a name that a later cell makes."""
    if code := _to_retry.pop((number, index), None):
        try:
            exec(code, _names)
        except BaseException as error:
            if isinstance(error, NameError):
                _to_retry[number, index] = code
            return _describe(error)
    return ""


def judge(name: str, code: str, student: str) -> list[str] | None:
    """The status and feedback, or None if there is no such answer or nothing new to say."""
    try:
        answer = eval(code, _names)
    except BaseException:
        return None
    if any(answer is earlier for earlier in _judged.get(name, [])):
        return None
    checker._added.update(_set)
    if _is_pasted(name, answer):
        return ["wrong", "That is the finished function, pasted in. Write the steps yourself."]
    result = checker.check(name, answer, student=student)
    if result or "NameError" not in result.feedback:
        _judged.setdefault(name, []).append(answer)
    value = "" if callable(answer) or answer is ... else f"\nAnswer:   {text(answer)}"
    return [result.status, result.feedback + value * ("\nGot:" not in result.feedback)]


def _is_pasted(name: str, answer: Any) -> bool:
    """True for the code that show_source prints, even to the words of its docstring."""

    def body(function: Any) -> list[str] | None:
        tree = tree_of(inspect.unwrap(function) if inspect.isfunction(function) else None)
        return list(map(ast.dump, tree.body)) if tree and ast.get_docstring(tree) else None

    finished = checker.BUILT_IN[name].finished if name in checker.BUILT_IN else []
    return body(answer) is not None and body(answer) in map(body, finished)
