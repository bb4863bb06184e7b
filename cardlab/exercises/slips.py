"""The slips that beginners make in any exercise, each with a copy of the code that lacks it.

A slip is only a suspect. It is named when its mended copy does better: see verdict.py.
"""

import ast
import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from .reading import names_in, outside_variables, variables_of, with_helpers
from .trials import Function

_CHANGERS = {"append", "extend", "insert", "pop", "remove", "add", "sort", "reverse", "update"}


class Slip(NamedTuple):
    message: str
    changes: dict[ast.AST, list[ast.AST]]  # each node to replace, and what takes its place
    is_plain: bool = False  # never meant, so any effect on the result bears it out


def suspects(function: Any) -> Iterator[tuple[Slip, Function]]:
    """Each slip that the function or its helpers may have, and the function without it."""
    trees = with_helpers(function)
    outside = {name: function.__globals__[name] for name in outside_variables(function)}
    found = [slip for tree in trees.values() for rule in _RULES for slip in rule(tree)]
    found += [slip for tree in trees.values() for slip in _leftovers(tree, outside)]
    for slip in found:
        space = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
        with suppress(Exception):  # a change that makes no sense here
            for name, tree in trees.items():
                (mended,) = _changed(tree, slip.changes)
                mended.name, mended.decorator_list = name, []
                module = ast.fix_missing_locations(ast.Module([mended], []))
                exec(compile(module, function.__code__.co_filename, "exec"), space)
            yield slip, space[next(iter(trees))]


def _changed(node: Any, changes: dict[ast.AST, list[ast.AST]]) -> list[Any]:
    """A copy of the node with the changes made, as a list, since one statement may become two."""
    if not isinstance(node, ast.AST):
        return [node]
    if node in changes:
        rest = {old: new for old, new in changes.items() if old is not node}
        return [copy for new in changes[node] for copy in _changed(new, rest)]
    fields = {
        name: [copy for item in value for copy in _changed(item, changes)]
        if isinstance(value, list)
        else _changed(value, changes)[0]
        for name, value in ast.iter_fields(node)
    }
    return [ast.copy_location(type(node)(**fields), node)]


def _code(text: str) -> Any:
    return ast.parse(text).body[0]


def _loops(tree: ast.AST) -> Iterator[tuple[ast.For | ast.While, list[ast.stmt]]]:
    """Each loop, and the statements that follow it in its block."""
    for node in ast.walk(tree):
        block = getattr(node, "body", [])
        for i, statement in enumerate(block if isinstance(block, list) else []):
            if isinstance(statement, ast.For | ast.While):
                yield statement, block[i + 1 :]


def _always_returns(block: list[ast.stmt]) -> bool:
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _always_returns(last.body) and _always_returns(last.orelse)
    return isinstance(last, ast.Return)


def _return_in_loop(tree: ast.FunctionDef) -> Iterator[Slip]:
    for loop, _ in _loops(tree):
        if returns := [node for node in ast.walk(loop) if isinstance(node, ast.Return)]:
            last = max(returns, key=lambda node: node.lineno)
            skips = any(isinstance(node, ast.Continue | ast.Break) for node in ast.walk(loop))
            message = f"The return on line {last.lineno} is inside the loop, so it ends it early."
            moved: dict[ast.AST, list[ast.AST]] = {last: [ast.Pass()]}
            moved[loop] = [loop, ast.Return(last.value)]
            yield Slip(message, moved, _always_returns(loop.body) and not skips)


def _wrong_side_of_loop(tree: ast.FunctionDef) -> Iterator[Slip]:
    for loop, after in _loops(tree):
        for line in loop.body:
            if isinstance(line, ast.Assign) and isinstance(target := line.targets[0], ast.Name):
                message = f"Line {line.lineno} is inside the loop, so every pass starts {target.id}"
                hoisted: list[ast.AST] = [ast.Assign(line.targets, line.value), loop]
                yield Slip(f"{message} again.", {line: [ast.Pass()], loop: hoisted})
        if after and isinstance(after[0], ast.Assign | ast.AugAssign | ast.Expr):
            message = f"Line {after[0].lineno} is after the loop, not in it, so it runs only once."
            inside = [loop.body[-1], *_changed(after[0], {})]
            yield Slip(message, {loop.body[-1]: inside, after[0]: []})


def _result_thrown_away(tree: ast.FunctionDef) -> Iterator[Slip]:
    for line in ast.walk(tree):
        if isinstance(line, ast.Expr) and not re.match(r"print\(|[.'\"]", ast.unparse(line)):
            message = f"Line {line.lineno} works out a result and throws it away."
            value = ast.unparse(line.value)
            if line is tree.body[-1]:
                yield Slip(f"{message} Return it.", {line: [_code(f"return {value}")]})
            match line.value:
                case ast.Compare(ast.Name() | ast.Subscript(), [ast.Eq()]):
                    stored = _code(value.replace(" == ", " = ", 1))
                    yield Slip(f"{message} To store a value, write = and not ==.", {line: [stored]})
            for name in (n for n in names_in(line, ast.Load) if n in variables_of(tree)):
                yield Slip(f"{message} Store it with =.", {line: [_code(f"{name} = {value}")]})


def _result_never_used(tree: ast.FunctionDef) -> Iterator[Slip]:
    uses = [n for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    for line in ast.walk(tree):
        match line:
            case ast.Assign([ast.Name(idle)]) if idle not in names_in(tree, ast.Load):
                later = [node for node in uses if node.lineno > line.lineno]
                for name in dict.fromkeys(node.id for node in later):
                    yield Slip(
                        f"Line {line.lineno} makes {idle}, but later lines use {name} instead.",
                        {node: [ast.Name(idle, node.ctx)] for node in later if node.id == name},
                    )


def _bare_or(tree: ast.FunctionDef) -> Iterator[Slip]:
    for node in ast.walk(tree):
        match node:
            case ast.BoolOp(values=[ast.Compare(left, [ast.Eq() | ast.NotEq() as op]), *rest]):
                if bare := [v for v in rest if isinstance(v, ast.Constant | ast.Name)]:
                    word = "or" if isinstance(node.op, ast.Or) else "and"
                    yield Slip(
                        f"On line {node.lineno}, `{word} {ast.unparse(bare[0])}` does not compare "
                        f"it with {ast.unparse(left)}. Use `in` and a list.",
                        {value: [ast.Compare(left, [op], [value])] for value in bare},
                        isinstance(bare[0], ast.Constant),
                    )


def _missing_f(tree: ast.FunctionDef) -> Iterator[Slip]:
    if ".format(" in ast.unparse(tree):  # its braces are filled in that way
        return
    changes: dict[ast.AST, list[ast.AST]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            with suppress(SyntaxError, ValueError):
                filled = _code(f"f{node.value!r}").value
                if {*names_in(filled, ast.Load)} & {*variables_of(tree)}:
                    changes[node] = [filled]
    if changes:
        line = min(getattr(node, "lineno", 0) for node in changes)
        message = f"The string on line {line} has no f before it, so its braces are not filled in."
        yield Slip(message, changes, True)


def _leftovers(tree: ast.FunctionDef, outside: dict[str, Any]) -> Iterator[Slip]:
    """Steps pasted into a function often still use the walk-through's variables."""
    nodes = list(ast.walk(tree))
    shared = [node for node in nodes if isinstance(node, ast.Global)]
    changed = {name for node in shared for name in node.names}
    for node in nodes:
        match node:
            case ast.Subscript(ast.Name(name), _, ast.Store()):
                changed.add(name)
            case ast.Attribute(ast.Name(name), method) if method in _CHANGERS:
                changed.add(name)
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(alias)], ast.Name(name)) if alias in changed:
                changed.add(name)
    changed -= {argument.arg for argument in tree.args.args}
    for name in outside:
        if name in changed and type(outside[name]) in (list, dict, set, int, str):
            local: dict[ast.AST, list[ast.AST]] = {node: [ast.Pass()] for node in shared}
            start = _code(f"{name} = {type(outside[name])()!r}")
            local[tree.body[0]] = [start, *local.get(tree.body[0], tree.body[:1])]
            message = f"Your function changes {name}, which belongs to another cell."
            yield Slip(f"{message} Start its own {name} inside it.", local, True)
    for name in outside:
        uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]
        for own in variables_of(tree) if uses else []:
            message = f"Your function reads {name} from another cell, in place of its own {own}."
            yield Slip(message, {node: [ast.Name(own, node.ctx)] for node in uses})


_RULES = [_return_in_loop, _bare_or, _missing_f, _result_thrown_away]
_RULES += [_result_never_used, _wrong_side_of_loop]
