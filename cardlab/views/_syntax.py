"""Finds the syntax tree of a function, in a file or in a notebook's cell."""

import ast
import linecache
from types import CodeType
from typing import Any


def definition(code: CodeType) -> ast.FunctionDef | None:
    """The syntax tree of a function, or None if it has no source. A lambda becomes a def."""
    found = []
    for node in ast.walk(parse_lines(linecache.getlines(code.co_filename))):
        if isinstance(node, ast.Lambda):
            body = ast.copy_location(ast.Return(node.body), node.body)
            parts: Any = {"args": node.args, "body": [body], "decorator_list": []}
            node = ast.copy_location(ast.FunctionDef(name="<lambda>", **parts), node)
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = min([node.lineno, *(part.lineno for part in node.decorator_list)])
            found += [node] * (first_line == code.co_firstlineno)
    return found[0] if len(found) == 1 else None


def parse_lines(lines: list[str]) -> ast.Module:
    try:
        return ast.parse("".join(lines))
    except (SyntaxError, ValueError):
        return ast.Module([], [])
