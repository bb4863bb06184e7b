"""Fills the marks into an export, ready to be imported again."""

import csv
import io
from collections import Counter

from .exports import Entry, Export
from .marked import Marked
from .names import share_a_word, words_of
from .students import Student


def fill_in(export: Export, students: list[Student], exercise_count: int) -> list[str]:
    """Write each total into the export's rows. Returns a line for each hand-in that is left out."""
    files = [student.best for student in students]
    claims: Counter[str] = Counter()  # how many totals could go in each row
    for file in files:
        if file.total is not None:
            claims.update(entry.id for entry in _entries_for(file, export))
    left_out = []
    for file in files:
        entries = _entries_for(file, export)
        is_matched_by_id = any(entry.id == file.owner.id for entry in entries)
        if file.total is None:
            left_out.append(f"{file.path} has no total")
        elif not entries:
            left_out.append(f"{file.path} matches nobody")
        elif len(entries) > 1:
            left_out.append(f"{file.path} has the name of several students")
        elif claims[entries[0].id] > 1 and not is_matched_by_id:
            left_out.append(f"{file.path} has the name of a student with another hand-in")
        else:
            entries[0].row[export.column] = f"{export.points * file.total / exercise_count:.2f}"
    return left_out


def _entries_for(file: Marked, export: Export) -> list[Entry]:
    """By ID. But a number in a path may be a date or a group's, so the names can overrule it."""
    by_id = []
    if file.owner.system == export.system:
        by_id = [entry for entry in export.entries if entry.id == file.owner.id]
    if by_id and _path_agrees(file, by_id[0]):
        return by_id
    name = sorted(words_of(file.student))
    by_name = [entry for entry in export.entries if sorted(words_of(entry.name)) == name]
    if by_name:
        return by_name
    if file.owner.system == "Moodle":  # Its number fits a row whose name does not.
        return []
    return by_id


def _path_agrees(file: Marked, entry: Entry) -> bool:
    """Canvas runs a name's words together. Moodle, when blind, calls everyone Participant."""
    if file.owner.system == "Canvas":
        return any(word in file.owner.name.casefold() for word in words_of(entry.name))
    participant = entry.row[0].removesuffix(entry.id)
    return share_a_word(file.owner.name, f"{participant} {entry.name}")


def to_bytes(export: Export) -> bytes:
    """Commas and plain UTF-8, which both importers read, whatever the file came with."""
    text = io.StringIO()
    csv.writer(text).writerows(export.rows)
    return text.getvalue().encode()
