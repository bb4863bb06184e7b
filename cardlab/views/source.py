"""A function's own code, with all that it needs, as a model answer that can be pasted and run."""

import ast
import inspect
import linecache
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from itertools import groupby
from textwrap import dedent
from typing import Any

import cardlab

from .. import lab
from .._checks import brief
from ..baccarat import baccarat_game
from ._syntax import definition, parse_lines


@dataclass(frozen=True, repr=False)
class Source:
    """Code that a notebook shows under a title, and a terminal shows as it is."""

    title: str
    code: str
    folded: bool = True

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        summary = f"<summary>{escape(self.title)}</summary>"
        start = "<details>" if self.folded else "<details open>"
        return f"{start}{summary}\n\n````python\n{self.code}````\n\n</details>"


def show_source(function: Callable[..., object]) -> Source:
    """The real source of one of cardlab's functions, with the constants and helpers it uses."""
    if not (inspect.isfunction(function) and function.__module__.startswith("cardlab.")):
        raise TypeError(
            f"{brief(function)} is not a function from cardlab. Give one: shuffle, say."
        )
    return Source(f"Show the source of {function.__name__}", runnable(function))


def runnable(function: Any, name: str = "") -> str:
    """The function, under that name, after the imports, constants and helpers that it uses.

    Type annotations are left out, and so are the decorators that hold cardlab's guards.
    """
    imports: set[str] = set()
    parts: dict[str, str] = {}

    def add_needs(code: str, home: dict[str, Any]) -> None:
        tree = ast.parse(code)
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        own = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
        own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
        for used in dict.fromkeys(node.id for node in sorted(names, key=lambda node: node.lineno)):
            if used in home and used not in own and used not in seen:
                seen.add(used)
                if line := _import(used, home[used], home):
                    imports.add(line)
                else:
                    add(used, home[used], home)

    def add(name: str, value: Any, home: dict[str, Any]) -> None:
        if inspect.isfunction(value := inspect.unwrap(value)):
            code, home = _plain_def(value, name), value.__globals__
        else:
            code, home = _assignment(name, value, home)
        add_needs(code, home)
        parts[name] = code

    seen = {function.__name__}
    add(name or function.__name__.replace("<lambda>", "answer"), function, {})
    functions = [code for code in parts.values() if code.startswith("def ")]
    constants = [code for code in parts.values() if code not in functions]
    ordered = sorted(line for line in imports if line.startswith("import"))
    froms = (line.split(" import ") for line in sorted(imports) if line.startswith("from"))
    for start, group in groupby(froms, key=lambda halves: halves[0]):
        ordered.append(f"{start} import {', '.join(names for _, names in group)}")
    return "\n\n".join(filter(None, ["\n".join(ordered), "\n".join(constants), *functions])) + "\n"


def _import(name: str, value: Any, home: dict[str, Any]) -> str:
    """The line that imports the value, or nothing if a reader should see it written out."""
    if inspect.ismodule(value):
        return f"import {value.__name__}" + f" as {name}" * (name != value.__name__)
    module = getattr(value, "__module__", None) or ""
    if value is baccarat_game and module == home.get("__name__"):  # play_baccarat's own steps
        return ""
    for public in (cardlab, lab):
        if name in public.__all__ and value is getattr(public, name):
            return f"from {public.__name__} import {name}"
    ours = module == home.get("__name__") or re.fullmatch(r"cardlab(\.[a-z]\w*)+", module)
    if not hasattr(value, "__name__") or module == "__main__" or ours and inspect.isfunction(value):
        return ""
    return f"from {module} import {value.__name__}" + f" as {name}" * (name != value.__name__)


def _plain_def(function: Any, name: str) -> str:
    if not (node := definition(function.__code__)):
        raise ValueError(f"Python kept no source for {name}. Define it in a cell or a file.")
    for part in ast.walk(node.args):
        if isinstance(part, ast.arg):
            part.annotation = None
    heading = f"def {name}({ast.unparse(node.args)}):\n"
    if node.body[0].lineno == node.lineno or node.name == "<lambda>":
        return heading + "\n".join(f"    {ast.unparse(statement)}" for statement in node.body)
    lines = linecache.getlines(function.__code__.co_filename)[: node.end_lineno]
    for part in ast.walk(node):
        if isinstance(part, ast.AnnAssign):
            annotation = f": {ast.unparse(part.annotation)} ="
            lines[part.lineno - 1] = lines[part.lineno - 1].replace(annotation, " =")
    first = node.body[0].lineno - 1
    while lines[first - 1].lstrip().startswith("#"):
        first -= 1
    return dedent(" " * node.col_offset + heading + "".join(lines[first:])).rstrip()


def _assignment(name: str, value: Any, home: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The statement that made a constant, and the names that it could see."""
    ours = [vars(module) for key, module in sys.modules.items() if key.startswith("cardlab.")]
    for space in [home, *ours]:
        lines = linecache.getlines(space.get("__file__") or "") if space.get(name) is value else []
        for node in parse_lines(lines).body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
                return "".join(lines[node.lineno - 1 : node.end_lineno]).rstrip(), space
    return f"{name} = {value!r}", {}
