"""What can be told about a student's function from its code."""

import ast
import dis
import inspect
import linecache
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any

from cardlab.views.syntax import definition, source_of_file

_LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_OUR_PACKAGES = ("cardlab", "cardtutor")


def is_students(frame: FrameType) -> bool:
    """False for Python's own code, a library's or ours."""
    return not _is_library(frame.f_globals.get("__name__") or "")


@cache
def _is_library(module: str) -> bool:
    package = module.partition(".")[0]
    if package in _OUR_PACKAGES or package in sys.stdlib_module_names:
        return True
    if package.startswith("namedtuple_"):  # the code that Python writes for a named tuple
        return True
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package != "__main__" and "-packages" in file


def tree_of(function: object) -> ast.FunctionDef | None:
    """The function's syntax tree, or None if its source is lost."""
    if not inspect.isfunction(function):
        return None
    code = function.__code__
    is_from_a_file = code.co_filename == function.__globals__.get("__file__")
    if is_from_a_file:
        linecache.checkcache(code.co_filename)
        on_disk = _compiled(source_of_file(code.co_filename), code.co_filename)
        if code not in on_disk:  # It was edited after it was imported.
            return None
    return definition(code)


@lru_cache(maxsize=16)
def _compiled(source: str, filename: str) -> set[CodeType]:
    try:
        module = compile(source, filename, "exec", dont_inherit=True)
    except SyntaxError:
        return set()
    return set(code_inside(module))


def code_inside(code: CodeType) -> Iterator[CodeType]:
    """The code of every function inside this code, at any depth."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from code_inside(constant)


def with_helpers(function: Any) -> dict[FunctionType, ast.FunctionDef]:
    """The function, then those beside it that it uses. Any with no source is left out."""
    found = {}
    waiting = [function]
    while waiting:
        candidate = waiting.pop(0)
        tree = tree_of(candidate)
        if tree and candidate not in found and candidate.__globals__ is function.__globals__:
            found[candidate] = tree
            waiting += [candidate.__globals__.get(name) for name in outside_names(tree)]
    return found


def names_in(tree: ast.AST, use: type[ast.expr_context]) -> list[str]:
    """The names that are read (ast.Load) or set (ast.Store) in the tree."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, use) and node.id not in names:
            names.append(node.id)
    return names


def own_names(tree: ast.FunctionDef) -> list[str]:
    """The function's parameters, then the variables that it sets."""
    names = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    return names + [name for name in names_in(tree, ast.Store) if name not in names]


def outside_names(tree: ast.FunctionDef) -> list[str]:
    """The names that the function takes from outside itself."""
    declared = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Global):
            declared += node.names
    own = own_names(tree)
    return declared + [name for name in names_in(tree, ast.Load) if name not in own]


def changed_variable(statement: ast.AST) -> str | None:
    """The x of a statement such as x += 1, x[i] = 1 or x.append(1)."""
    match statement:
        case ast.AugAssign(ast.Name(name) | ast.Subscript(ast.Name(name))):
            return name
        case ast.Assign([ast.Subscript(ast.Name(name))]):
            return name
        case ast.Assign([ast.Tuple([ast.Subscript(ast.Name(name)), *_])]):  # a swap
            return name
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
            return name
    return None


def lines_of(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def is_blank(answer: object) -> bool:
    """True for ..., and for a function that holds no more than ..., pass or a docstring."""
    tree = tree_of(answer)
    if tree is None:
        return answer is ...
    return all(_is_placeholder(statement) for statement in tree.body)


def _is_placeholder(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
        case ast.Return(ast.Constant(value)):
            return value is None or value is ...
        case ast.Raise(ast.Name("NotImplementedError") | ast.Call(ast.Name("NotImplementedError"))):
            return True
    return False


def is_unchanged(answer: object, given: Any) -> bool:
    """True if the two functions differ only in comments and layout."""
    if not inspect.isfunction(answer):
        return False
    return _instructions(answer.__code__) == _instructions(given.__code__)


def _instructions(code: CodeType) -> list[tuple[str, object]]:
    found = []
    for instruction in dis.get_instructions(code):
        argument = instruction.argval
        if isinstance(argument, CodeType):
            argument = _instructions(argument)
        found.append((instruction.opname, argument))
    return found


def first_loop(function: object) -> str | None:
    """Where the function or a helper has a loop, in words such as "line 3 of my_deal"."""
    for tree in with_helpers(function).values():
        for node in ast.walk(tree):
            if isinstance(node, _LOOPS):
                return f"line {node.lineno} of {tree.name}"
    return None


def parameters(function: Any) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return []


def unused_parameters(function: object) -> dict[int, str]:
    """The position and name of each parameter that the function never mentions."""
    tree = tree_of(function)
    if tree is None:
        return {}
    mentioned = names_in(tree, ast.Load) + names_in(tree, ast.Store)
    return {i: name for i, name in enumerate(parameters(function)) if name not in mentioned}
