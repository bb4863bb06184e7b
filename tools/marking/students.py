"""Gathers the marked files by student."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from .marked import Marked
from .names import words_of


@dataclass
class Student:
    files: list[Marked]
    page: str = ""  # the name of the feedback page

    @property
    def best(self) -> Marked:
        """The file that counts: the last of those with the highest total."""
        return max(reversed(self.files), key=_rank)


def _rank(file: Marked) -> int:
    """A file with no total comes below one with a total of 0."""
    if file.total is None:
        return -1
    return file.total


def by_student(everyone: list[Marked]) -> list[Student]:
    """Files are one student's only if that is sure, since they then share a page."""
    groups: dict[Hashable, list[Marked]] = {}
    for marked in everyone:
        groups.setdefault(_identity(marked), []).append(marked)
    students = [Student(files) for files in groups.values()]
    _name_pages(students)
    _note_several_files(students)
    _note_namesakes(students)
    return students


def _identity(marked: Marked) -> Hashable:
    owner = marked.owner
    if owner.id:
        return owner.system, owner.id, owner.name
    if marked.typed_name and owner.name:
        return marked.typed_name.casefold(), owner.name.casefold()
    return marked.path


def _name_pages(students: list[Student]) -> None:
    """Each gets a name that is safe on any system."""
    taken = set()
    for student in students:
        stem = "-".join(words_of(student.best.student))[:50] or "student"
        student.page = f"{stem}-feedback.html"
        number = 1
        while student.page in taken:
            number += 1
            student.page = f"{stem}-{number}-feedback.html"
        taken.add(student.page)


def _note_several_files(students: list[Student]) -> None:
    for student in students:
        for file in student.files:
            others = [other.path for other in student.files if other is not file]
            if others:
                counts = "This one counts." if file is student.best else "This one does not count."
                note = f"The same student also handed in {', '.join(others[:5])}. {counts}"
                file.private_notes.append(note)
        typed_names = {file.typed_name.casefold() for file in student.files if file.typed_name}
        if len(typed_names) > 1:
            student.best.private_notes.append("Different names are typed in those files.")


def _note_namesakes(students: list[Student]) -> None:
    """With no ID, two hand-ins under one name may or may not be one student's."""
    names = Counter(student.best.student.casefold() for student in students)
    for student in students:
        best = student.best
        if not best.owner.id and names[best.student.casefold()] > 1:
            best.private_notes.append("Another hand-in has this name, and is kept apart.")
