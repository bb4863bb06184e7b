"""Runs a failing trial again, and lays out the student's own variables step by step."""

import ast
import linecache
from itertools import groupby
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from .reading import names_in, outside_variables, tree_of, variables_of
from .trials import Trial
from .values import clip, fresh, text
from .watch import Watch, lines_of

_MARK = "  <- the first difference"
_MOST_STEPS = 300
_FIRST_PASSES, _LAST_PASSES = 5, 2


class _Step(NamedTuple):
    """A statement that has just run, or one pass of a loop, and the variables after it."""

    statement: ast.stmt
    values: dict[str, str]
    has_gone_wrong: bool


def replay(trial: Trial) -> str:
    """A line for each statement that sets a variable, and a table for each loop."""
    function = trial.answer.function
    if not (tree := tree_of(function)):
        return ""
    steps, run = _record(trial, tree)
    marked = None
    for step in steps:  # the step after which the list is wrong for good
        marked = (marked or step) if step.has_gone_wrong else None
    before = dict(zip(variables_of(tree), map(_shown, trial.arguments)))
    outside = {name: function.__globals__[name] for name in outside_variables(function)}
    lines = [
        f"(set before the call: {name} = {clip(text(value), 60)})"
        for name, value in outside.items()
        if isinstance(value, int | list)
    ]
    for statement, group in groupby(steps, lambda step: step.statement):
        passes = list(group)
        source = linecache.getline(function.__code__.co_filename, statement.lineno).strip()
        after = passes[-1].values
        if isinstance(statement, ast.For | ast.While):
            unfinished = (bool(run.loop) or len(steps) == _MOST_STEPS) and passes[-1] is steps[-1]
            lines += [source, *_table(statement, passes, before, marked, unfinished)]
        else:
            stored = names_in(statement, ast.Store) if isinstance(statement, ast.Assign) else []
            news = [f"{n}: {v}" for n, v in after.items() if v != before.get(n) or n in stored]
            if news:
                lines += [source, *(f"    {clip(one, 88)}" for one in news)]
                lines[-1] += _MARK * (passes[-1] is marked)
        before = after
    return "\n".join(lines)


def _record(trial: Trial, tree: ast.FunctionDef) -> tuple[list[_Step], Watch]:
    owner = _statement_of_each_line(tree)
    hidden = [node.target for node in ast.walk(tree) if isinstance(node, ast.comprehension)]
    plain = {n for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    plain -= {name for target in hidden for name in ast.walk(target)}
    known = {node.id for node in plain} | {argument.arg for argument in tree.args.args}
    names, start = [n for n in variables_of(tree) if n in known - {"_"}], _wrong_start(trial)
    returned = [
        ast.unparse(n.value) for n in ast.walk(tree) if isinstance(n, ast.Return) and n.value
    ]
    steps: list[_Step] = []
    top, last = None, 0

    def on_line(frame: FrameType, event: str) -> None:
        nonlocal top, last
        top = top or frame
        if frame is not top or event == "exception" or len(steps) == _MOST_STEPS:
            return
        line, done = frame.f_lineno if event == "line" else 0, owner.get(last)
        if isinstance(done, ast.For | ast.While):  # a pass ends in the loop's body
            ended = last >= done.body[0].lineno and (
                line == done.lineno or line not in lines_of(done)
            )
            ended = ended and line != last
        else:
            ended = owner.get(line) is not done
        if done and ended:
            held = {name: frame.f_locals[name] for name in names if name in frame.f_locals}
            lists = (held[name] for name in returned if type(held.get(name)) is list)
            wrong = bool(start) and any(text(value[: len(start)]) == text(start) for value in lists)
            steps.append(_Step(done, {name: _shown(value) for name, value in held.items()}, wrong))
        last = line

    arguments = tuple(map(fresh, trial.arguments))
    patience = 0.002 if trial.run.loop else 0.2
    return steps, Watch({}, patience, on_line).run(trial.answer.function, arguments)


def _statement_of_each_line(tree: ast.FunctionDef) -> dict[int, ast.stmt]:
    """The outermost loop that holds the line, or else the innermost statement."""
    owner: dict[int, ast.stmt] = {}
    for node in ast.walk(tree):  # outer nodes come first
        if isinstance(node, ast.stmt) and node is not tree:
            for line in lines_of(node):
                if not isinstance(owner.get(line), ast.For | ast.While):
                    owner[line] = node
    return owner


def _wrong_start(trial: Trial) -> list[Any]:
    """The result as far as its first wrong item, if it is a list."""
    got, right = trial.run.result, trial.expected
    if type(got) is list and type(right) is list:
        for i, item in enumerate(got[: len(right) + 1]):
            if i == len(right) or text(item) != text(right[i]):
                return got[: i + 1]
    return []


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        if value.dtype == bool and value.size > 4:
            return f"shape {value.shape}, {np.count_nonzero(value)} True"
        first = value if value.size <= 16 else value[(0,) * (value.ndim - 1)][:56]
        items = (text(first).strip().replace("\n", "/") or "blanks") + " ..." * (
            value.size > first.size
        )
        return f"shape {value.shape}, {items}"
    return text(value).replace("\n", "/")


def _table(
    loop: ast.For | ast.While,
    passes: list[_Step],
    before: dict[str, str],
    marked: _Step | None,
    unfinished: bool,
) -> list[str]:
    """A column for each variable that the loop changes or tests, and a row for each pass."""
    tested = names_in(loop.test, ast.Load) if isinstance(loop, ast.While) else []
    names = [
        name
        for name in passes[-1].values
        if name in tested or any(step.values.get(name) != before.get(name) for step in passes)
    ]
    width = max(84 // max(len(names), 1), 14)
    rows, marks = [["pass", *names]], [""]
    for number, step in enumerate(passes, 1):
        near_end = not unfinished and number > len(passes) - _LAST_PASSES
        if number <= _FIRST_PASSES or near_end or step is marked:
            rows.append([str(number), *(clip(step.values.get(n, ""), width) for n in names)])
            marks.append(_MARK * (step is marked))
        elif rows[-1][0] != "...":
            rows.append(["..."] + [""] * len(names))
            marks.append("")
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ("  ".join(map(str.ljust, row, widths)) for row in rows)
    return [f"    {line}{mark}".rstrip() for line, mark in zip(lines, marks)]
