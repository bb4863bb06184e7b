"""marks.csv, and the summary for the teacher."""

import csv
import io
import re
from collections import Counter

from .marked import Marked
from .sheet import Sheet
from .students import Student

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def marks_csv(sheet: Sheet, students: list[Student]) -> bytes:
    rows = [_row(file, student, sheet) for student in students for file in student.files]
    rows.sort(key=lambda row: str(row[0]).casefold())
    text = io.StringIO()
    writer = csv.writer(text)
    titles = ["file", "student", *sheet.exercises, "total", *sheet.questions, "notes", "id", "page"]
    writer.writerow([_as_text(title) for title in titles])
    for row in rows:
        writer.writerow([_as_text(value) if isinstance(value, str) else value for value in row])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8.


def _row(file: Marked, student: Student, sheet: Sheet) -> list[str | int | None]:
    marks = [file.mark(exercise) for exercise in sheet.exercises]
    written = [file.written.get(title, "") for title in sheet.questions]
    notes = " ".join(file.notes + file.private_notes)
    return [
        file.path,
        file.student,
        *marks,
        file.total,
        *written,
        notes,
        file.owner.id,
        student.page,
    ]


def _as_text(value: str) -> str:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    text = without_control_characters(value)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{text}"
    return text


def without_control_characters(text: str) -> str:
    return _CONTROL_CHARACTERS.sub(" ", text)


def summary(sheet: Sheet, files: list[Marked]) -> list[str]:
    """How many solved each exercise, and the mistakes to teach again."""
    complete = [file for file in files if file.total is not None]
    lines = [f"Marked {len(complete)} of {len(files)} files. Solved:"]
    width = max(len(exercise) for exercise in sheet.exercises)
    for exercise in sheet.exercises:
        solved = [file for file in complete if file.mark(exercise)]
        lines.append(f"  {exercise:<{width}}  {len(solved)} of {len(complete)}")
    mistakes: Counter[str] = Counter()
    for file in files:
        for exercise, verdict in file.verdicts.items():
            if verdict.status == "wrong":
                mistakes[f"{exercise}: {verdict.summary[:160]}"] += 1
    if mistakes:
        lines.append("The commonest mistakes:")
    for mistake, count in mistakes.most_common(10):
        lines.append(f"  {count:>3}  {mistake}")
    return lines
