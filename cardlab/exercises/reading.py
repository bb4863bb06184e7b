"""What can be told about a student's function from its source."""

import ast
import inspect
from typing import Any

from ..views._syntax import definition
from .trials import Function, parameters

_LOOPS = (ast.For, ast.While, ast.comprehension)
_BLANKS = {"...", "pass", "return", "return ...", "return None"}


def tree_of(function: object) -> ast.FunctionDef | None:
    return definition(function.__code__) if inspect.isfunction(function) else None


def with_helpers(function: Any) -> dict[str, ast.FunctionDef]:
    """The function, then those of the student's own that it calls, by name. Empty if no source."""
    found: dict[str, ast.FunctionDef] = {}
    waiting = [(getattr(function, "__name__", ""), function)]
    for name, one in waiting:
        tree = None if name in found else tree_of(one)
        if tree and one.__globals__ is function.__globals__:
            found[name] = tree
            waiting += [(used, one.__globals__.get(used)) for used in names_in(tree, ast.Load)]
    return found


def names_in(tree: ast.AST, use: type[ast.expr_context]) -> list[str]:
    """The names that are read (ast.Load) or set (ast.Store) in the tree."""
    nodes = (n for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use))
    return list(dict.fromkeys(node.id for node in nodes))


def variables_of(tree: ast.FunctionDef) -> list[str]:
    """The function's arguments, then the names that it sets."""
    arguments = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    return list(dict.fromkeys([*arguments, *names_in(tree, ast.Store)]))


def _statements(tree: ast.FunctionDef) -> list[str]:
    try:
        return [ast.unparse(statement) for statement in tree.body[bool(ast.get_docstring(tree)) :]]
    except RecursionError:
        return ["(an expression of hundreds of terms)"]


def is_blank(answer: object) -> bool:
    """True for ..., and for a function that holds no more than ..., pass or a docstring."""
    if not (tree := tree_of(answer)):
        return answer is ...
    return all(s in _BLANKS or s.startswith("raise NotImplementedError") for s in _statements(tree))


def is_unchanged(answer: object, given: Function) -> bool:
    """True if the two functions differ only in comments and layout."""
    mine, theirs = tree_of(answer), tree_of(given)
    return bool(mine and theirs and _statements(mine) == _statements(theirs))


def has_loop(function: Function) -> bool:
    trees = with_helpers(function).values()
    return any(isinstance(node, _LOOPS) for tree in trees for node in ast.walk(tree))


def ignored_arguments(function: Function) -> dict[int, str]:
    """For the position of each argument whose value is never read, a sentence that says so."""
    if not (tree := tree_of(function)):
        return {}
    sentences = (_how_ignored(tree, name) for name in parameters(function))
    return {position: sentence for position, sentence in enumerate(sentences) if sentence}


def _how_ignored(tree: ast.FunctionDef, name: str) -> str:
    for statement in tree.body:
        overwrites = isinstance(statement, ast.Assign | ast.For)
        first = statement.iter if isinstance(statement, ast.For) else statement  # to be run
        updates = (n.target for n in ast.walk(first) if isinstance(n, ast.AugAssign))
        if name in names_in(first, ast.Load) or name in map(ast.unparse, updates):
            return ""
        if overwrites and name in names_in(getattr(statement, "target", first), ast.Store):
            return f"Line {statement.lineno} overwrites the argument {name} before it is used."
        if name in names_in(statement, ast.Load):
            return ""
    return f"Your function never uses its argument {name}."


def outside_variables(function: Any) -> list[str]:
    """The variables of other cells that the function or its helpers use."""
    used = []
    for tree in with_helpers(function).values():
        shared = [name for n in ast.walk(tree) if isinstance(n, ast.Global) for name in n.names]
        used += shared + [n for n in names_in(tree, ast.Load) if n not in variables_of(tree)]
    home = getattr(function, "__globals__", {})
    data = (name for name in used if name in home and not inspect.ismodule(home[name]))
    return [name for name in dict.fromkeys(data) if not callable(home[name])]


def worked_out_by(model: Function) -> set[str]:
    """The model's variables that depend on its arguments, so that no earlier cell can hold them."""
    names = set(parameters(model))
    for tree in with_helpers(model).values():
        names |= {argument.arg for argument in tree.args.args}
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign) and names & set(names_in(node.value, ast.Load)):
                names |= set(names_in(node, ast.Store))
    return names
