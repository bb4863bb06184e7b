"""A notebook as marking reads it: only its sources, since stored outputs count for nothing."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from IPython.core.inputtransformer2 import TransformerManager

_PROMPT = "*Double-click here"


@dataclass(frozen=True)
class Cell:
    number: int  # from 1 at the top
    kind: str
    source: str
    id: str
    is_written: bool  # a place for an answer in words

    @cached_property
    def code(self) -> str:
        """The source as plain Python, line for line."""
        source = re.sub(r"\A(\s*)%%(time|capture)\b", r"\1# %%\2", self.source)
        if self.kind != "code" or not re.search(r"^\s*[%!?]|\?\s*$|\A\s*[ \t]\S", source, re.M):
            return source if self.kind == "code" else ""
        try:
            return TransformerManager().transform_cell(source)
        except Exception:
            return source

    @cached_property
    def parsed(self) -> list[ast.stmt] | str:
        """The statements, or what is wrong with their syntax."""
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(self.code, "", "exec", dont_inherit=True)
                return ast.parse(self.code).body
        except SyntaxError as error:
            return f"Cell {self.number} has a syntax error on line {error.lineno}: {error.msg}."
        except (ValueError, RecursionError, MemoryError):
            return f"Cell {self.number} is not Python that can be read."

    @property
    def statements(self) -> list[ast.stmt]:
        return [] if isinstance(self.parsed, str) else self.parsed

    def holds(self, exercise: str, variable: str) -> bool:
        """True if the cell checks the exercise or sets its variable, even with a syntax error."""
        checks = rf"""check\(\s*["']{re.escape(exercise)}["']"""
        sets = rf"^\s*(def\s+{re.escape(variable)}\b|{re.escape(variable)}\s*=[^=])"
        return bool(re.search(f"{checks}|{sets}", self.code, re.MULTILINE))


def read_cells(data: bytes) -> list[Cell]:
    """Raises ValueError, with words for a note, if the bytes are not a notebook."""
    if not data.strip():
        raise ValueError("the file is empty")
    for start, kind in [(b"%PDF", "a PDF"), (b"PK\x03\x04", "a zip or an Office document")]:
        if data.startswith(start):
            raise ValueError(f"it is {kind}, not a notebook")
    try:
        return [
            Cell(
                number,
                cell["cell_type"],
                source := "".join(cell["source"]).replace("\r\n", "\n"),
                str(cell.get("id", "")),
                "written" in cell.get("metadata", {}).get("tags", []) or source.startswith(_PROMPT),
            )
            for number, cell in enumerate(json.loads(data)["cells"], 1)
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        damaged = b'"cell' in data[:2000]
        raise ValueError("the notebook is damaged" if damaged else "it is not a notebook") from None


def calls_in(tree: ast.AST, function: str) -> Iterator[ast.Call]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and called_name(node) == function:
            yield node


def called_name(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def checks_in(tree: ast.AST) -> Iterator[tuple[str, str]]:
    """For each call of check: the exercise's name, and the code that gives the answer."""
    for call in calls_in(tree, "check"):
        given = dict(zip(["name", "answer"], call.args)) | {k.arg: k.value for k in call.keywords}
        name = getattr(given.get("name"), "value", None)
        if isinstance(name, str) and "answer" in given:
            yield name, ast.unparse(given["answer"])


def exercises_in(cells: list[Cell]) -> dict[str, str]:
    """Each exercise that is checked, in order, with the answer that it is first given."""
    found: dict[str, str] = {}
    for name, answer in (c for cell in cells for s in cell.statements for c in checks_in(s)):
        found.setdefault(name, answer)
    return found
