"""Lays out a recorded call: each line of the student's code, beside its values."""

import ast
import textwrap
from collections.abc import Iterator, Sized
from itertools import groupby
from numbers import Number
from types import FunctionType
from typing import Any

import numpy as np

from cardlab.views.syntax import source_of_file

from .kept_values import describe
from .reading import lines_of
from .recording import MOST_PASSES_RECORDED, Pass, Recording, steps_of
from .rewriting import copy_with
from .snapshots import HIDDEN, Summary, one_line
from .values import clip
from .watch import Watch

WIDTH = 104  # characters that fit a slide
_WIDEST_STEP = 70
_WIDEST_CODE = 46  # that has its values beside it, and not under it
_WIDEST_FILLED_IN = 24  # a longer value leaves its name standing
_MOST_ON_THE_WAY = 3
_GAP = ";  "

Note = list[str]  # an item for each time that its line ran


def run_report(recording: Recording, watch: Watch, most_rows: int) -> list[str]:
    """The answer itself, then as many of the helpers that ran as there is room for."""
    rows = [clip(line, WIDTH) for line in describe(recording.kept)]
    for place, (function, tree) in enumerate(recording.trees.items()):
        lines_run = watch.lines_run(function.__code__)
        if not lines_run:
            continue
        notes = _notes_by_line(tree, recording, lines_run)
        listing = _listing(function, tree, notes)
        is_the_answer = place == 0
        if is_the_answer:
            if len(listing) > most_rows:
                last_notes = {line: its_notes[-1:] for line, its_notes in notes.items()}
                listing = _listing(function, tree, last_notes)
            rows += _without_middle(listing, most_rows)
        elif len(rows) + len(listing) < most_rows:
            rows += [f"In {tree.name}:", *listing]
    return rows


def _without_middle(rows: list[str], most_rows: int) -> list[str]:
    if len(rows) <= most_rows:
        return rows
    half = most_rows // 2
    return [*rows[:half], "...", *rows[-half:]]


def _notes_by_line(
    tree: ast.FunctionDef, recording: Recording, lines_run: set[int]
) -> dict[int, list[Note]]:
    notes: dict[int, list[Note]] = {}
    for line, note in _notes(tree, recording, lines_run):
        if note:
            notes.setdefault(line, []).append(note)
    return notes


def _listing(
    function: FunctionType, tree: ast.FunctionDef, notes: dict[int, list[Note]]
) -> list[str]:
    source = source_of_file(function.__code__.co_filename).splitlines()
    start = tree.body[0]
    if ast.get_docstring(tree) and len(tree.body) > 1:
        start = tree.body[1]
    first_line = source[start.lineno - 1]
    indent = first_line.removesuffix(first_line.lstrip())
    rows = []
    for line in range(start.lineno, (tree.end_lineno or start.lineno) + 1):
        code = source[line - 1]
        if code.strip() and not code.lstrip().startswith("#"):
            code = code.removeprefix(indent)
            rows += _rows(f"{line:>2}  {code.rstrip()}", notes.get(line, []))
    return rows


def _rows(code: str, notes: list[Note]) -> list[str]:
    """Beside the code if the notes fit there, and otherwise under it."""
    beside = _GAP.join(item for note in notes for item in note)
    code_rows = textwrap.wrap(code, WIDTH, subsequent_indent=" " * 12, max_lines=3)
    if not beside:
        return code_rows
    if len(code) <= _WIDEST_CODE and len(beside) <= WIDTH - _WIDEST_CODE - 3:
        return [f"{code:<{_WIDEST_CODE}} # {beside}"]
    margin = " " * 8 + "# "
    return [*code_rows, *[margin + _fitted(note, WIDTH - len(margin)) for note in notes]]


def _fitted(items: list[str], width: int) -> str:
    """Leaves out passes from the middle until the rest fit."""
    *earlier, last = items
    text = _GAP.join(items)
    while len(text) > width and len(earlier) > 1:
        earlier.pop()
        text = _GAP.join([*earlier, "...", last])
    if len(text) > width and earlier:  # Even the first and the last are too long together.
        text = f"{earlier[0]}{_GAP}..."
    return clip(text, width)


def _notes(
    tree: ast.FunctionDef, recording: Recording, lines_run: set[int]
) -> Iterator[tuple[int, Note]]:
    """Each note, with its line's number."""
    node: Any
    for node in ast.walk(tree):
        if _has_code(node) and lines_run.isdisjoint(lines_of(node)):
            yield node.lineno, ["did not run"]
        elif isinstance(node, ast.For):
            yield node.lineno, _loop_note(node, recording)
        else:
            for step in steps_of(node):
                for note in _notes_on_the_way(step, recording):
                    yield step.lineno, [note]
                yield step.lineno, _step_note(step, node, recording)
            if node in recording.read_backs:
                yield node.lineno, _change_note(recording.read_backs[node], recording)


def _has_code(node: ast.AST) -> bool:
    """False for a statement that Python never runs, such as a docstring."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Global() | ast.Nonlocal() | ast.FunctionDef():
            return False
    return isinstance(node, ast.stmt)


def _loop_note(loop: ast.For, recording: Recording) -> list[str]:
    variables = recording.read_backs.get(loop)
    if variables is None:
        return []
    passes = recording.passes.get(variables)
    if not passes:
        return _if_empty(recording.passes.get(loop.iter))
    items = [one_line(one_pass.value) for one_pass in passes]
    items[0] = f"{ast.unparse(variables)} is {items[0]}"
    return _with_any_more(items, passes)


def _if_empty(passes: list[Pass] | None) -> list[str]:
    if passes and _is_empty(passes[0].value):
        return ["there was nothing to loop over"]
    return []


def _is_empty(value: Any) -> bool:
    if isinstance(value, np.ndarray):  # One with no axes has no len.
        return value.size == 0
    return isinstance(value, Sized) and len(value) == 0


def _change_note(variable: ast.expr, recording: Recording) -> list[str]:
    """A number is shown after each pass, and anything larger only after the last."""
    passes = recording.passes.get(variable)
    if not passes or passes[-1].value is HIDDEN:
        return []
    saw_the_last_pass = len(passes) < MOST_PASSES_RECORDED
    if saw_the_last_pass and not isinstance(passes[-1].value, Number):
        passes = passes[-1:]
    items = [one_line(one_pass.value) for one_pass in passes]
    items[0] = f"then {ast.unparse(variable)} is {items[0]}"
    return _with_any_more(items, passes)


def _step_note(step: ast.expr, parent: ast.AST, recording: Recording) -> list[str]:
    passes = recording.passes.get(step, [])
    if _says_nothing_new(step, parent, passes):
        return []
    items = []
    for text, group in groupby(_worked_out(step, parent, one_pass) for one_pass in passes):
        times = len(list(group))
        if text and times > 1:
            items.append(f"{text} ({times} times)")
        elif text:
            items.append(text)
    if items and isinstance(parent, ast.Subscript):
        items[0] = f"at position {items[0]}"
    return _with_any_more(items, passes)


def _notes_on_the_way(step: ast.expr, recording: Recording) -> list[str]:
    """For a step that ran once: the last few inner results that are too large to be filled in."""
    passes = recording.passes.get(step, [])
    if len(passes) != 1:
        return []
    notes = []
    for part, value in passes[0].parts.items():
        is_worked_out = not isinstance(part, ast.Name | ast.Attribute)
        is_a_collection = isinstance(value, list | np.ndarray | Summary)
        if is_worked_out and is_a_collection and not _is_filled_in(part, value):
            notes.append(f"{clip(ast.unparse(part), _WIDEST_CODE)} → {one_line(value)}")
    return notes[-_MOST_ON_THE_WAY:]


def _says_nothing_new(step: ast.expr, parent: ast.AST, passes: list[Pass]) -> bool:
    code = ast.unparse(step)
    if code.startswith("print("):  # What it printed is shown above.
        return True
    if isinstance(parent, ast.AugAssign):  # The variable's new value is shown.
        return isinstance(step, ast.Constant | ast.Name)
    return len(passes) == 1 and one_line(passes[0].value) == code


def _with_any_more(items: list[str], passes: list[Pass]) -> list[str]:
    """The recording of a step stops after so many passes."""
    if items and len(passes) >= MOST_PASSES_RECORDED:
        items[-1] += " (recording ends)"
    return items


def _worked_out(step: ast.expr, parent: ast.AST, one_pass: Pass) -> str:
    """Such as "5 < 9 → True": the step with its values filled in, then its result."""
    filled_in = ast.unparse(_with_values(step, one_pass.parts))
    result = one_line(one_pass.value)
    shows_no_values = filled_in == ast.unparse(step)
    if shows_no_values and isinstance(parent, ast.stmt):  # Its line already says as much.
        filled_in = ""
    if filled_in == result:
        filled_in = ""
    is_done_for_its_effect = isinstance(parent, ast.Expr) and one_pass.value is None
    if one_pass.value is HIDDEN or is_done_for_its_effect:
        return filled_in
    return f"{clip(filled_in, _WIDEST_STEP)} → {result}".strip()


def _with_values(node: Any, parts: dict[ast.expr, Any]) -> Any:
    """A copy with short values in the place of its names, items and calls. Operators stay."""

    def fill_in(child: Any) -> Any:
        if isinstance(node, ast.Call) and child is node.func:  # the xs of xs.append stays too
            return child
        value = parts.get(child, HIDDEN)
        if _is_filled_in(child, value):
            return ast.Name(one_line(value), ast.Load())
        return _with_values(child, parts)

    return copy_with(node, fill_in)


def _is_filled_in(part: ast.expr, value: Any) -> bool:
    """Arithmetic stays to be seen, and so does what rounding did."""
    match part:
        case ast.BinOp() | ast.Compare() | ast.Call(ast.Name("int" | "round")):
            return False
    if value is HIDDEN or isinstance(value, Summary) or getattr(value, "ndim", 0) > 1:
        return False
    return len(one_line(value)) <= _WIDEST_FILLED_IN
