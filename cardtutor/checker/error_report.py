"""Says where a student's code raised an exception, and what the values there were."""

import ast
import builtins
import linecache
import traceback
from collections.abc import Sized
from itertools import islice
from types import FrameType, TracebackType
from typing import Any

import numpy as np

from .reading import is_students
from .recording import Recording
from .snapshots import HIDDEN, items_on_one_line, one_line, snapshot
from .values import clip, count_of

_MOST_VALUES = 6


def error_report(error: BaseException, recording: Recording) -> tuple[str, dict[str, str]]:
    """A sentence, and the evidence for it."""
    kind = type(error).__name__
    place = _last_place_in_students_code(error)
    if place is None:
        return f"Your function raised {kind}: {_in_words(error, {})}", {}
    frame, number = place.tb_frame, place.tb_lineno
    line = linecache.getline(frame.f_code.co_filename, number)
    evidence = {
        "line": _underlined(line, place),
        "values": "\n".join(_values(frame, number, recording)),
    }
    where = f"Line {number}"
    helpers = [tree.name for tree in recording.trees.values()][1:]  # The answer itself is first.
    if frame.f_code.co_name in helpers:
        where += f" of {frame.f_code.co_name}"
    return f"{where} raised {kind}: {_in_words(error, frame.f_globals)}", evidence


def _last_place_in_students_code(error: BaseException) -> TracebackType | None:
    last = None
    place = error.__traceback__
    while place:
        if is_students(place.tb_frame):
            last = place
        place = place.tb_next
    return last


def _underlined(line: str, place: TracebackType) -> str:
    """The line, over a mark at the part of it that failed."""
    code = line.strip()
    (position,) = traceback.extract_tb(place, limit=1)
    if not code or position.colno is None or position.end_lineno != position.lineno:
        return code
    encoded = line.encode()  # Python counts its columns in bytes.
    before = encoded[: position.colno].decode(errors="replace").lstrip()
    failed = encoded[position.colno : position.end_colno].decode(errors="replace")
    return f"{code}\n{' ' * len(before)}{'^' * len(failed)}"


def _values(frame: FrameType, line: int, recording: Recording) -> list[str]:
    """The line's variables, and whatever it had worked out from them before it failed."""
    values: dict[str, Any] = {}
    for name in _names_on(line, frame, recording):
        if name in frame.f_locals:
            values[name] = snapshot(frame.f_locals[name])
        elif name in frame.f_globals and name not in frame.f_code.co_varnames:
            values[name] = snapshot(frame.f_globals[name])
    for node, value in recording.unfinished.get(frame, {}).items():
        if node.lineno == line:
            values[ast.unparse(node)] = value
    shown = (f"{code} {_described(value)}" for code, value in values.items() if value is not HIDDEN)
    return list(islice(shown, _MOST_VALUES))


def _names_on(line: int, frame: FrameType, recording: Recording) -> list[str]:
    nodes = []
    for function, tree in recording.trees.items():
        if function.__code__.co_filename == frame.f_code.co_filename:
            nodes += [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    read = [node for node in nodes if node.lineno == line and isinstance(node.ctx, ast.Load)]
    return [node.id for node in sorted(read, key=lambda node: node.col_offset)]


def _described(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"is an array of shape {value.shape}: {items_on_one_line(value)}"
    if isinstance(value, Sized) and not isinstance(value, str):
        return f"has {count_of(len(value), 'item')}: {one_line(value)}"
    return f"is {one_line(value)}"


def _in_words(error: BaseException, outside: dict[str, Any]) -> str:
    """Python's words, or ours where those would mislead a beginner."""
    try:
        words = clip(" ".join(str(error).split()), 200)
    except Exception:
        return "its message can't be shown."
    if words.startswith("The truth value of an array"):
        return "a whole array can't count as one True or False."
    if isinstance(error, UnboundLocalError) and "'" in words:
        name = words.split("'")[1]
        words = f"{name} is used before this function gives it a value."
        if hasattr(builtins, name):
            words += f" Your variable hides Python's own {name}, so give it another name."
        elif name in outside:
            words += f" The {name} outside the function is a different variable."
    if isinstance(error, KeyError):
        return f"there is no key {words}."
    if not words:
        return "it gave no message."
    return words.removesuffix(".") + "."
