"""Lays out a wrong answer's input, result and expected result."""

import re

from .trials import Wrong
from .values import clip

_WIDTH = 96


def evidence_lines(wrong: Wrong) -> list[str]:
    """Each piece under its label, with the first difference between got and expected marked."""
    shown = {label: value.rstrip("\n").split("\n") for label, value in wrong.evidence.items()}
    if wrong.is_mismatch and " " in wrong.evidence["got"] + wrong.evidence["expected"]:
        _mark(shown["got"], shown["expected"])
    return [
        f"{label.title() + ':' if i == 0 else '':<10}{clip(line, _WIDTH)}".rstrip()
        for label, lines in shown.items()
        for i, line in enumerate(lines[:16] if any(lines) else [])
    ]


def _mark(got: list[str], expected: list[str]) -> None:
    for i, (mine, right) in enumerate(zip([*got, ""], [*expected, ""])):
        if mine.split() != right.split():
            column = _first_difference(mine, right)
            if (skip := column - 30) > 30 and i < min(len(got), len(expected)):  # far along a line
                got[i], expected[i] = (f"...{line[skip:][:80]}" for line in (mine, right))
                column = 33
            elif len(mine) > _WIDTH and i < len(expected):
                got[i], expected[i] = (f"{line[: _WIDTH - 3]}..." for line in (mine, right))
            mark = " " * column + "^ the first difference"
            got.insert(i + 1, mark if i < len(got) else "(a line is missing here)")
            return


def _first_difference(mine: str, right: str) -> int:
    """The column of the first character or whole number that differs. 7.0 counts as 7."""
    piece = re.compile(r"(?<![^\[( ,])\d+(?:\.0\b)?|.")
    for one, other in zip(piece.finditer(mine), [*piece.findall(right), ""]):
        if one[0].removesuffix(".0") != other.removesuffix(".0"):
            return one.start()
    return len(mine)
