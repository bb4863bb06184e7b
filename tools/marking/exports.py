"""Reads Canvas's gradebook export or Moodle's grading worksheet, even after a save in Excel."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit

from ..command import Refused

_MOST_MB = 20
_CANVAS_ASSIGNMENT = re.compile(r"(?P<title>.*) \(\d+\)")
_MOODLE_IDENTIFIER = re.compile(r"\D+(?P<id>\d+)")  # "Participant 4711", in any language

Row = list[str]


@dataclass(frozen=True)
class Entry:
    """One student's row."""

    id: str
    name: str
    row: Row


@dataclass(frozen=True)
class Export:
    system: str
    rows: list[Row]  # all of them, from the header down
    entries: list[Entry]
    column: int  # for the marks
    points: float


def read_export(path: Path, column_name: str | None) -> Export:
    if not path.is_file():
        raise Refused(f"There is no file {path}. Give --gradebook the CSV file that you exported.")
    if path.stat().st_size > _MOST_MB * 10**6:
        raise Refused(f"{path} is over the limit of {_MOST_MB} MB for a gradebook.")
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    for separator in ",;\t":
        rows = _rows(text, separator)
        for start, row in enumerate(rows):  # A title may stand above the header.
            if _is_canvas_header(row):
                return _canvas(_as_wide_as_header(rows[start:]), column_name)
            if _is_moodle_table(rows[start : start + 2]):
                return _moodle(_as_wide_as_header(rows[start:]))
    raise Refused(
        f"{path} is not a CSV export from Canvas, whose columns begin Student and ID, or a grading "
        "worksheet from Moodle, which has its header right above rows that begin like "
        "Participant 4711. Export it again."
    )


def _rows(text: str, separator: str) -> list[Row]:
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    except csv.Error:
        return []
    return [row for row in rows if "".join(row).strip()]


def _as_wide_as_header(rows: list[Row]) -> list[Row]:
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows]


def _is_canvas_header(row: Row) -> bool:
    return row[:2] == ["Student", "ID"] or row[:3] == ["LastName", "FirstName", "ID"]


def _is_moodle_table(rows: list[Row]) -> bool:
    """True for a header over a student's row."""
    if len(rows) < 2:
        return False
    header, first_row = rows
    if _MOODLE_IDENTIFIER.fullmatch(header[0]):
        return False  # Taking a student for the header would lose that student.
    titles = [title for title in header[:4] if title.strip()]
    return len(titles) == 4 and bool(_MOODLE_IDENTIFIER.fullmatch(first_row[0]))


def _canvas(rows: list[Row], column_name: str | None) -> Export:
    header = rows[0]
    column = _canvas_column(header, column_name)
    points_rows = [row for row in rows if "Points Possible" in row[0]]
    points = _number(points_rows[0][column]) if points_rows else None
    if not points:
        raise Refused(
            f"The gradebook gives no Points Possible for {header[column]}. "
            "Give the assignment some points in Canvas, and export it again."
        )
    id_column = header.index("ID")
    entries = []
    for row in rows[1:]:
        if row[id_column].strip():
            entries.append(Entry(row[id_column].strip(), " ".join(row[:id_column]), row))
    return Export("Canvas", rows, entries, column, points)


def _canvas_column(header: Row, name: str | None) -> int:
    """An assignment is headed like "Homework 1 (8812)". Either part of that will do as its name."""
    assignments = [title for title in header if _CANVAS_ASSIGNMENT.fullmatch(title)]
    chosen = assignments
    if name is not None:
        wanted = name.strip().casefold()
        chosen = [title for title in assignments if wanted in _names_of(title)]
    if len(chosen) == 1:
        return header.index(chosen[0])
    if not assignments:
        raise Refused("The gradebook has no assignment. Publish one in Canvas, and export again.")
    choices = "\n  ".join(chosen or assignments)
    raise Refused(f"Give --column the name of one of the gradebook's assignments:\n  {choices}")


def _names_of(title: str) -> list[str]:
    return [title.casefold(), title.rpartition(" (")[0].strip().casefold()]


def _moodle(rows: list[Row]) -> Export:
    """Its titles are in the teacher's language, so its columns are known by what they hold."""
    header = rows[0]
    entries = []
    for row in rows[1:]:
        if found := _MOODLE_IDENTIFIER.fullmatch(row[0]):
            entries.append(Entry(found["id"], row[1], row))
    # The maximum grade is the last number that is the same for all. The grade stands before it.
    for column in range(len(header) - 1, 1, -1):
        numbers = [_number(entry.row[column]) for entry in entries]
        points = numbers[0]
        is_same_for_all = len(set(numbers)) == 1
        if is_same_for_all and points:
            _check_holds_grades(column - 1, header, entries)
            return Export("Moodle", rows, entries, column - 1, points)
    raise Refused("The worksheet has no Maximum Grade. In Moodle, grade the assignment by points.")


def _check_holds_grades(column: int, header: Row, entries: list[Entry]) -> None:
    for entry in entries:
        if entry.row[column].strip() and _number(entry.row[column]) is None:
            raise Refused(
                f"The worksheet's column {header[column]!r} should hold the grades, since it "
                f"stands before the maximum, but it holds {entry.row[column]!r}. Export it again."
            )


def _number(text: str) -> float | None:
    """As in Canvas, the last point or comma is the decimal one."""
    found = re.fullmatch(r"([\d.,]*?)(?:[.,](\d+))?", text.strip())
    if not found or not re.search(r"\d", text):
        return None
    whole_part = re.sub("[.,]", "", found[1])
    return float(f"{whole_part or 0}.{found[2] or 0}")
