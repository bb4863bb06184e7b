"""Slips that showing the run would not make plain, each with a copy of the code that lacks it.

A slip is only a suspect. It is named if its line ran in the call that failed, and if the mended
copy is right on every case: see verdict.py.
"""

import ast
import copy
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from .reading import names_in, outside_names, own_names
from .rewriting import copy_with

Loop = ast.For | ast.While

_WORK_ALONG_AN_AXIS = ("sum", "mean", "max", "min", "any", "all", "sort", "argsort", "permuted")
_SIGNS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}


class Slip(NamedTuple):
    line: int
    words: str  # to follow "Line 3" or "A line"
    changes: dict[Any, Any]  # each node to replace, and the node or statements in its place

    def mend(self, node: Any) -> Any:
        """A copy of the node with the changes made."""
        return _changed(node, self.changes)


def _changed(node: Any, changes: dict[Any, Any]) -> Any:
    if node in changes:
        return changes[node]
    return copy_with(node, lambda child: _changed(child, changes))


def slips_in(tree: ast.FunctionDef) -> Iterator[Slip]:
    for node in ast.walk(tree):
        yield from _slips_of_expression(node)
        if isinstance(node, ast.Expr):
            yield from _result_thrown_away(node, is_last=node is tree.body[-1])
        if isinstance(node, ast.Call):
            yield from _slips_of_call(node)
        if isinstance(node, ast.Compare):
            yield from _wrong_comparison(node)
        if isinstance(node, ast.BinOp):
            yield from _wrong_grouping(node)
        if isinstance(node, ast.If):
            yield from _elif_for_if(node)
        if isinstance(node, Loop):
            yield from _return_in_loop(node)
            yield from _start_inside_loop(node)
        if isinstance(node, ast.For):
            yield from _wrong_items_for_loop(node)
        if isinstance(node, ast.stmt):
            body = getattr(node, "body", [])
            for statement, following in pairwise(body):
                yield from _slips_of_neighbours(statement, following)
            for earlier, later in combinations(body, 2):
                yield from _start_outside_loop(earlier, later)
    yield from _wrong_variable(tree)


def _code(text: str) -> Any:
    """The syntax tree of an expression."""
    return ast.parse(text, mode="eval").body


def _slips_of_expression(node: Any) -> Iterator[Slip]:
    match node:
        case ast.BoolOp():
            yield from _bare_or(node)
            yield _masks_joined_by_a_word(node)
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as test], [ast.Constant(None) as none]):
            identity = ast.Is() if isinstance(test, ast.Eq) else ast.IsNot()
            mended: ast.expr = ast.Compare(left, [identity], [none])
            words = f"compares every item of an array with None. Write `{ast.unparse(mended)}`."
            yield Slip(node.lineno, words, {node: mended})
        case ast.Compare(ops=[_, _]):
            yield _chained_masks(node)
        case ast.Assign([ast.Name() | ast.Subscript() as target], ast.UnaryOp(ast.UAdd(), value)):
            words = "has =+, which stores a value. To add to what is there, write +=."
            yield Slip(node.lineno, words, {node: ast.AugAssign(target, ast.Add(), value)})
        case ast.BinOp(_, ast.Div(), ast.Constant(2)) if "** 1 / 2" in ast.unparse(node):
            words = "raises to the power 1, and then halves: ** comes before /. Write ** 0.5."
            mended = _code(ast.unparse(node).replace("** 1 / 2", "** 0.5"))
            yield Slip(node.lineno, words, {node: mended})
        case ast.Call(ast.Attribute(items, "sort"), arguments, keywords):
            words = "uses the result of .sort(), which sorts in place and gives None."
            for function in ("sorted", "np.sort"):
                mended = ast.Call(_code(function), [items, *arguments], keywords)
                yield Slip(node.lineno, f"{words} Use {function}.", {node: mended})
        case ast.keyword("axis", ast.Constant(int(axis)) as value):
            for other in range(4):
                words = f"works along axis {axis}, which is the wrong one."
                yield Slip(node.lineno, words, {value: ast.Constant(other)})
        case ast.Attribute(_, name, ast.Load()):
            words = f"names {name} but never calls it. Put ( ) after it."
            yield Slip(node.lineno, words, {node: ast.Call(node, [], [])})


def _wrong_comparison(node: ast.Compare) -> Iterator[Slip]:
    test = node.ops[0]
    if type(test) in _SIGNS:
        words = f"has the wrong comparison, {_SIGNS[type(test)]}, in {ast.unparse(node)}."
        for other in _SIGNS:
            mended = ast.Compare(node.left, [other(), *node.ops[1:]], node.comparators)
            yield Slip(node.lineno, words, {node: mended})


def _wrong_grouping(node: ast.BinOp) -> Iterator[Slip]:
    """As in a + b / 2, where (a + b) / 2 is meant, and the other way round."""
    left, right = node.left, node.right
    words = "works out {} as one step, which it should not. Check the brackets."
    if isinstance(right, ast.BinOp):
        mended = ast.BinOp(ast.BinOp(left, node.op, right.left), right.op, right.right)
        yield Slip(node.lineno, words.format(ast.unparse(right)), {node: mended})
    if isinstance(left, ast.BinOp):
        mended = ast.BinOp(left.left, left.op, ast.BinOp(left.right, node.op, right))
        yield Slip(node.lineno, words.format(ast.unparse(left)), {node: mended})


def _elif_for_if(node: ast.If) -> Iterator[Slip]:
    match node.orelse:
        case [ast.If() as second] if second.col_offset == node.col_offset:
            words = "is true, so Python skips the elif after it. Make that an if of its own."
            yield Slip(node.lineno, words, {node: [ast.If(node.test, node.body, []), second]})


def _return_in_loop(loop: Loop) -> Iterator[Slip]:
    returns = [node for node in ast.walk(loop) if isinstance(node, ast.Return)]
    if returns:
        last = max(returns, key=lambda node: node.lineno)
        words = "returns from inside the loop, so the loop ends too early."
        without_it = _changed(loop, {last: ast.Pass()})
        yield Slip(last.lineno, words, {loop: [without_it, last]})


def _start_inside_loop(loop: Loop) -> Iterator[Slip]:
    for statement in loop.body:
        match statement:
            case ast.Assign([ast.Name(name)]):
                words = f"is inside the loop, so every pass starts {name} again."
                without_it = _changed(loop, {statement: ast.Pass()})
                yield Slip(statement.lineno, words, {loop: [statement, without_it]})


def _wrong_items_for_loop(loop: ast.For) -> Iterator[Slip]:
    match loop.iter:
        case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [items])]):
            words = f"loops over the positions in {ast.unparse(items)}, and not over its items."
            yield Slip(loop.lineno, words, {loop.iter: items})
        case ast.Name(name):
            words = f"loops over {name} while the loop changes it, which upsets its place."
            yield Slip(loop.lineno, words, {loop.iter: _code(f"list({name})")})


def _slips_of_neighbours(statement: ast.stmt, following: ast.stmt) -> Iterator[Slip]:
    match statement, following:
        case _, ast.Return():
            return
        case (ast.For() | ast.While()) as loop, _:
            words = "is after the loop, and not in it, so it runs only once."
            longer = copy.copy(loop)
            longer.body = [*loop.body, following]
            yield Slip(following.lineno, words, {loop: longer, following: []})
        case ast.If(test, body, []), ast.If():
            words = "starts a new if, which is tried even after the one above was true. Use elif."
            joined = ast.If(test, body, [following])
            yield Slip(following.lineno, words, {statement: joined, following: []})


def _start_outside_loop(earlier: ast.stmt, later: ast.stmt) -> Iterator[Slip]:
    match earlier, later:
        case ast.Assign([ast.Name(name)]), ast.For() as loop:
            words = f"sets {name} once, before the loop. Each pass must set it again."
            restarted = copy.copy(loop)
            restarted.body = [earlier, *loop.body]
            yield Slip(earlier.lineno, words, {loop: restarted})


def _slips_of_call(call: ast.Call) -> Iterator[Slip]:
    name = ast.unparse(call.func).rpartition(".")[2]
    if name in _WORK_ALONG_AN_AXIS and not call.keywords:
        for axis in range(-1, 4):
            along = ast.Call(call.func, call.args, [ast.keyword("axis", ast.Constant(axis))])
            words = f"does not tell {name} which axis to work along."
            yield Slip(call.lineno, words, {call: along})
    for first, second in pairwise(call.args):
        both = f"{ast.unparse(first)} and {ast.unparse(second)}"
        words = f"gives {both} to {name} in the wrong order."
        yield Slip(call.lineno, words, {first: second, second: first})


def _result_thrown_away(statement: ast.Expr, is_last: bool) -> Iterator[Slip]:
    line, value = statement.lineno, statement.value
    words = "works out a result and throws it away."
    match value:
        case ast.Constant() | ast.Call(ast.Name("print")):
            return
        case ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [new_value]):
            stored = ast.parse(f"{ast.unparse(target)} = {ast.unparse(new_value)}").body
            yield Slip(line, f"{words} To store a value, write = and not ==.", {statement: stored})
    if is_last:
        yield Slip(line, f"{words} Return it.", {statement: ast.Return(value)})
    for name in names_in(value, ast.Load):
        assignment = ast.Assign([ast.Name(name, ast.Store())], value)
        yield Slip(line, f"{words} Store it with =.", {statement: assignment})


def _wrong_variable(tree: ast.FunctionDef) -> Iterator[Slip]:
    """Steps pasted into a function often still use the lesson's variables."""
    called = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for name in outside_names(tree):
        uses = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id == name]
        if not uses or uses[0] in called:
            continue
        for own in own_names(tree):
            words = f"uses {name}, from outside the function, in place of its own {own}."
            yield Slip(uses[0].lineno, words, {use: ast.Name(own, use.ctx) for use in uses})


def _bare_or(node: ast.BoolOp) -> Iterator[Slip]:
    """As in x == "J" or "Q"."""
    match node.values:
        case [ast.Compare(left, [ast.Eq() | ast.NotEq() as test]), *others]:
            bare = [other for other in others if isinstance(other, ast.Constant | ast.Name)]
            keyword = "in" if isinstance(test, ast.Eq) else "not in"
            if bare:
                words = (
                    f"never compares {ast.unparse(left)} with {ast.unparse(bare[0])}: each side "
                    f"of `or` and `and` is a test of its own. Use `{keyword}` and a list."
                )
                changes = {other: ast.Compare(left, [test], [other]) for other in bare}
                yield Slip(node.lineno, words, changes)


def _masks_joined_by_a_word(node: ast.BoolOp) -> Slip:
    sign = ast.BitAnd() if isinstance(node.op, ast.And) else ast.BitOr()
    joined = node.values[0]
    for value in node.values[1:]:
        joined = ast.BinOp(joined, sign, value)
    words = "uses `and` or `or` where it needs & or |, as in (x > 1) & (x < 5)."
    return Slip(node.lineno, words, {node: joined})


def _chained_masks(node: ast.Compare) -> Slip:
    """As in 1 < x < 5, where x is an array."""
    middle, right = node.comparators
    first = ast.Compare(node.left, [node.ops[0]], [middle])
    second = ast.Compare(middle, [node.ops[1]], [right])
    words = "chains two comparisons of an array. Join them with &, as in (x > 1) & (x < 5)."
    return Slip(node.lineno, words, {node: ast.BinOp(first, ast.BitAnd(), second)})
