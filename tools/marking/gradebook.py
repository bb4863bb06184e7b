"""Fills the marks into an export, ready to be imported again."""

import csv
import io

from .exports import Entry, Export
from .marked import Marked
from .students import Student, words_of


def fill_in(export: Export, students: list[Student], most: int) -> list[str]:
    """Write each total into the export's rows. Returns a line for each hand-in that is left out."""
    left_out = []
    matches = [_entries_for(student.best, export) for student in students]
    claims = [entry.id for entries in matches for entry in entries]
    for student, entries in zip(students, matches):
        best = student.best
        if best.total is None:
            left_out.append(f"{best.path} has no total")
        elif not entries:
            left_out.append(f"{best.path} matches nobody")
        elif len(entries) > 1 or (claims.count(entries[0].id) > 1 and not best.owner.id):
            left_out.append(f"{best.path} has a name that is not one student's alone")
        else:
            entries[0].row[export.column] = f"{export.points * best.total / most:.2f}"
    return left_out


def _entries_for(file: Marked, export: Export) -> list[Entry]:
    """By ID where there is one, and otherwise by the typed name, in any order of its words."""
    if file.owner.id:
        return [entry for entry in export.entries if _has_id_of(file, entry, export.system)]
    if file.total is None:
        return []
    name = sorted(words_of(file.student))
    return [entry for entry in export.entries if sorted(words_of(entry.name)) == name]


def _has_id_of(file: Marked, entry: Entry, system: str) -> bool:
    if (file.owner.system, file.owner.id) != (system, entry.id):
        return False
    if system == "Canvas":
        return True
    # Moodle puts a group's number in the same place, so some of the name must agree too.
    words_in_row = words_of(f"{entry.row[0].removesuffix(entry.id)} {entry.name}")
    return any(word in words_in_row for word in words_of(file.owner.name))


def to_bytes(export: Export) -> bytes:
    """Commas and plain UTF-8, which both importers read, whatever the file came with."""
    text = io.StringIO()
    csv.writer(text).writerows(export.rows)
    return text.getvalue().encode()
