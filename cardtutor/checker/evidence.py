"""Lays out a wrong answer's input, result and expected result."""

import re
from itertools import zip_longest

from .run_report import WIDTH
from .trials import Wrong
from .values import clip

_LABEL_WIDTH = 10
_VALUE_WIDTH = WIDTH - _LABEL_WIDTH
_MOST_LINES = 12  # of one piece of evidence
_CONTEXT = 30  # characters that are kept before a difference far along a line
_ROWS_BEFORE_A_DIFFERENCE = 2
_AS_A_LIST = str.maketrans("()", "[]")
_PIECE = re.compile(
    r"""(?: ^ | (?<=[\[(\ ,]) ) \d+ (?:\.0\b)?  # a whole number that is an item, perhaps with .0
      | .                                       # or else any one character
    """,
    re.VERBOSE,
)


def evidence_lines(wrong: Wrong) -> list[str]:
    """Each piece under its label, with the first difference between got and expected marked."""
    pieces = {}
    for label, text in wrong.evidence.items():
        if text.strip():
            pieces[label] = text.rstrip("\n").split("\n")
    has_several_items = len(wrong.evidence.get("expected", "").split()) > 1
    if wrong.marks_difference and has_several_items and "got" in pieces:
        _mark_first_difference(pieces["got"], pieces["expected"])
    lines = []
    for label, piece in pieces.items():
        margin = f"{label.title()}:".ljust(_LABEL_WIDTH)
        if len(piece) > _MOST_LINES:
            piece = [*piece[: _MOST_LINES - 1], "..."]
        for line in piece:
            lines.append(margin + clip(line, _VALUE_WIDTH))
            margin = " " * _LABEL_WIDTH
    return [line.rstrip() for line in lines]


def _mark_first_difference(got: list[str], expected: list[str]) -> None:
    """Adds a line to got."""
    for row, (got_line, expected_line) in enumerate(zip_longest(got, expected, fillvalue="")):
        if got_line.split() == expected_line.split():
            continue
        if row < len(got):
            _mark_in_row(got, expected, row)
        else:
            got.append("(a line is missing here)")
        row_of_mark = row + 1
        if row_of_mark >= _MOST_LINES - 1:  # It would be cut off, so the equal rows make room.
            hidden = row - _ROWS_BEFORE_A_DIFFERENCE
            got[:hidden] = ["..."]
            expected[:hidden] = ["..."]
        return


def _mark_in_row(got: list[str], expected: list[str], row: int) -> None:
    """Shortens the two lines that differ, so that the mark under them is true."""
    expected_line = expected[row] if row < len(expected) else ""
    column = _first_difference(got[row], expected_line)
    start = 0
    if column > 2 * _CONTEXT:
        start = column - _CONTEXT
    got[row] = _window(got[row], start)
    if expected_line:
        expected[row] = _window(expected_line, start)
    got.insert(row + 1, " " * (column - start) + "^ the first difference")


def _window(line: str, start: int) -> str:
    """As much of the line from start on as fits, with dots over any end that was cut."""
    part = line[start:]
    if start > 0:
        part = "..." + part[3:]
    if len(part) > _VALUE_WIDTH:
        part = part[: _VALUE_WIDTH - 3] + "..."
    return part


def _first_difference(got: str, expected: str) -> int:
    """The column of the first character or whole number that differs.

    As for the judge, 7.0 counts as 7, and a tuple as a list.
    """
    got, expected = got.translate(_AS_A_LIST), expected.translate(_AS_A_LIST)
    expected_pieces = [*_PIECE.findall(expected), ""]
    for found, expected_piece in zip(_PIECE.finditer(got), expected_pieces):
        got_piece = found.group()
        if got_piece.removesuffix(".0") != expected_piece.removesuffix(".0"):
            return found.start()
    return len(got)
