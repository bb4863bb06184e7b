"""Slips that showing the run would not make plain, each with a copy of the code that lacks it.

A slip is only a suspect. It is named if its line ran in the call that failed, and if the mended
copy is right on every case: see verdict.py.
"""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from .reading import names_in
from .rewriting import copy_with


class Slip(NamedTuple):
    line: int
    words: str  # to follow "Line 3" or "A line"
    changes: dict[ast.AST, Any]  # each node to replace, and the node or statements in its place

    def mend(self, node: Any) -> Any:
        """A copy of the node with the changes made."""
        if node in self.changes:
            return self.changes[node]
        return copy_with(node, self.mend)


def slips_in(tree: ast.FunctionDef) -> Iterator[Slip]:
    for node in ast.walk(tree):
        match node:
            case ast.For() | ast.While():
                yield from _return_in_loop(node)
            case ast.Expr():
                yield from _result_thrown_away(node, is_last=node is tree.body[-1])
            case ast.BoolOp():
                yield from _bare_or(node)
                yield _masks_joined_by_a_word(node)
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as test], [ast.Constant(None) as none]):
                identity = ast.Is() if isinstance(test, ast.Eq) else ast.IsNot()
                words = "compares every item of an array with None. Write `is None`."
                yield Slip(node.lineno, words, {node: ast.Compare(left, [identity], [none])})
            case ast.Compare(ops=[_, _]):
                yield _chained_masks(node)


def _return_in_loop(loop: ast.For | ast.While) -> Iterator[Slip]:
    returns = [node for node in ast.walk(loop) if isinstance(node, ast.Return)]
    if returns:
        last = max(returns, key=lambda node: node.lineno)
        words = "returns from inside the loop, so the loop ends too early."
        without_it = Slip(last.lineno, words, {last: ast.Pass()}).mend(loop)
        yield Slip(last.lineno, words, {loop: [without_it, last]})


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


def _bare_or(node: ast.BoolOp) -> Iterator[Slip]:
    """As in x == "J" or "Q"."""
    match node.values:
        case [ast.Compare(left, [ast.Eq() | ast.NotEq() as test]), *others]:
            bare = [other for other in others if isinstance(other, ast.Constant | ast.Name)]
            if bare:
                words = (
                    f"never compares {ast.unparse(left)} with {ast.unparse(bare[0])}: each side "
                    "of `or` and `and` is a test of its own. Use `in` and a list."
                )
                changes: Any = {other: ast.Compare(left, [test], [other]) for other in bare}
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
    sides = pairwise([node.left, *node.comparators])
    first, second = [ast.Compare(a, [test], [b]) for test, (a, b) in zip(node.ops, sides)]
    words = "chains two comparisons of an array. Join them with &, as in (x > 1) & (x < 5)."
    return Slip(node.lineno, words, {node: ast.BinOp(first, ast.BitAnd(), second)})
