"""Decides which of a hand-in's statements to run, and when to judge each answer."""

import ast
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardlab.exercises.checker import BUILT_IN

from ..command import Refused
from .cells import Cell, called_name, calls_in, checks_in, exercises_in
from .handins import HandIn

_ONLY_SHOW = {"check", "hint", "solution", "progress"}


class Step(NamedTuple):
    """A call of one of the functions in in_kernel.py."""

    function: str
    arguments: tuple[object, ...]
    cell: int = 0  # for a statement of the hand-in: where it is
    exercise: str = ""  # for a check: what it judges


@dataclass(frozen=True)
class Sheet:
    path: Path
    cells: list[Cell]
    exercises: dict[str, str]  # each name, and the variable that holds its answer

    @classmethod
    def read(cls, path: Path) -> "Sheet":
        if not path.is_file():
            raise Refused(f"There is no file {path}. Give the notebook that was set, first.")
        try:
            cells = HandIn(path.name, lambda: path.open("rb")).cells()
        except ValueError as error:
            raise Refused(f"{path} can't be the sheet: {error}.") from None
        for cell in cells:
            if isinstance(cell.parsed, str) and "check(" in cell.source:
                raise Refused(f"{path} can't be the sheet. {cell.parsed}")
        if not (exercises := exercises_in(cells)):
            raise Refused(f'{path} has no exercise: no cell calls check("name", answer).')
        return cls(path.resolve(), cells, exercises)

    def set_up(self) -> Step:
        """An instructor's own exercises come from the sheet, whatever a student did to them."""
        own = [name for name in self.exercises if name not in BUILT_IN]
        code = [cell.code for cell in self.cells if own and cell.statements]
        return Step("load_sheet", (str(self.path.parent), code, own))


def steps_for(sheet: Sheet, cells: list[Cell], student: str) -> list[Step]:
    """Each answer is judged wherever it is checked, and again once everything has run."""
    placed = [(cell, i, s) for cell in cells for i, s in enumerate(cell.statements)]
    checks = [(s, *check) for *_, s in placed for check in checks_in(s)]
    checks = [check for check in checks if check[1] in sheet.exercises]
    answers = [*((name, code) for _, name, code in checks), *sheet.exercises.items()]
    needed = _needed(sheet, [statement for *_, statement in placed], [code for _, code in answers])

    def judge(name: str, answer: str) -> Step:
        return Step("judge", (name, answer, student), exercise=name)

    steps, retries = [], []
    for cell, index, statement in placed:
        if statement in needed:
            steps.append(Step("run", (cell.number, cell.code, index), cell.number))
            retries.append(Step("retry", (cell.number, index), cell.number))
        steps += [judge(name, code) for at, name, code in checks if at is statement]
    return [*steps, *retries, *(judge(name, answer) for name, answer in dict.fromkeys(answers))]


def _needed(sheet: Sheet, statements: list[ast.stmt], answers: list[str]) -> set[ast.stmt]:
    """All that the student wrote, and those of the sheet's statements that it may depend on."""
    given = {ast.dump(statement) for cell in sheet.cells for statement in cell.statements}
    wanted = {name for answer in answers for name in _reads(ast.parse(answer))}
    needed: set[ast.stmt] = set()
    waiting = [statement for statement in statements if not _is_never_run(statement)]
    found = [s for s in waiting if ast.dump(s) not in given or any(calls_in(s, "add_exercise"))]
    changes = {statement: _may_change(statement) for statement in waiting}
    while True:
        needed.update(found)
        wanted.update(*map(_reads, found))
        found = [s for s in waiting if s not in needed and changes[s] & (wanted | {"*"})]
        if not found:
            return needed


def _is_never_run(statement: ast.stmt) -> bool:
    """What only shows a verdict, and what would install packages or start other programs."""
    if not (isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call)):
        return False
    magic = ast.unparse(call).removeprefix("get_ipython().")
    shell = ("system(", "run_line_magic('pip'", "run_line_magic('conda'")
    return called_name(call) in _ONLY_SHOW or magic.startswith(shell)


def _reads(tree: ast.AST) -> set[str]:
    """The names from outside that the code uses."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return {node.id for node in names} - _locals(tree)


def _locals(tree: ast.AST) -> set[str]:
    if not isinstance(tree, ast.FunctionDef):
        return set()
    inside = [node for statement in tree.body for node in ast.walk(statement)]
    if any(isinstance(n, ast.Global | ast.FunctionDef | ast.comprehension) for n in inside):
        inside = []  # their names have scopes of their own, so assume that all are outside
    stored = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    outside = {n.id for d in tree.args.defaults for n in ast.walk(d) if isinstance(n, ast.Name)}
    return (stored | {argument.arg for argument in tree.args.args}) - outside


def _may_change(statement: ast.stmt) -> set[str]:
    """The names that a statement sets, or whose values it may change. "*" may be any name."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name.partition(".")[0])
            case ast.Subscript(value, _, ast.Store()) | ast.Attribute(value, _, ast.Store()):
                names |= _reads(value)
            case ast.Expr(ast.Call(ast.Attribute(value))):  # as in hand.append(card)
                names |= _reads(value)
            case ast.Expr(ast.Call(ast.Name(name)) as call) if not _only_displays(name):
                names |= _reads(call)
    return names


def _only_displays(function: str) -> bool:
    return function.startswith(("print", "display", "show_", "plot_", "explore"))
