"""Marks one hand-in: its verdicts, the student's own code and words, and notes."""

import ast
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from threading import Event

from nbformat import NotebookNode

from cardtutor.checker import Reason, Result

from ..cells import answers_by_exercise, calls, code_of, defines, exercises_in
from ..command import Refused
from ..notebooks import parse
from .handins import HandIn
from .helpers import helpers_of
from .identity import Owner
from .job import Job, NotebookLimits, Report
from .sheet import Sheet
from .supervisor import run_job
from .written import written_answers

_MOST_CHARACTERS = 20_000  # of one piece of code or writing; a spreadsheet's cell holds 32,767
_MOST_TROUBLES = 10


@dataclass
class Marked:
    path: str
    owner: Owner
    typed_name: str = ""
    verdicts: dict[str, Result] = field(default_factory=dict)  # lacks what was not marked
    total: int | None = None  # None unless every exercise was marked
    code: dict[str, str] = field(default_factory=dict)  # by exercise
    other_code: str = ""
    written: dict[str, str] = field(default_factory=dict)
    helpers: list[str] = field(default_factory=list)  # their paths
    notes: list[str] = field(default_factory=list)  # for the student and the teacher
    private_notes: list[str] = field(default_factory=list)  # for the teacher alone

    @property
    def student(self) -> str:
        return self.typed_name or self.owner.name or PurePosixPath(self.path).stem

    def mark(self, exercise: str) -> int | None:
        if exercise not in self.verdicts:
            return None
        return int(self.verdicts[exercise].status == "right")


def mark_one(
    hand_in: HandIn, everything: list[HandIn], sheet: Sheet, limits: NotebookLimits, stop: Event
) -> Marked:
    marked = Marked(hand_in.path, hand_in.owner)
    try:
        cells = _cells_of(hand_in, sheet)
        helpers = helpers_of(hand_in, "\n".join(map(code_of, cells)), everything)
        sources = {path: file.read() for path, file in helpers.items()}
    except Refused as why:
        marked.notes.append(f"Not marked: {why}.")
        return marked
    marked.helpers = [file.path for file in helpers.values()]
    report = run_job(_job(cells, hand_in, sheet, limits), sources, stop)
    marked.typed_name = report.student or report.name_given_to_check
    for exercise in sheet.exercises:
        _add_verdict(marked, exercise, sheet, cells, report)
    if len(marked.verdicts) == len(sheet.exercises):
        marked.total = sum(verdict.status == "right" for verdict in marked.verdicts.values())
    _add_students_work(marked, sheet, cells)
    marked.notes += _troubles(report, limits)
    marked.private_notes += _notes_on_name(report, sheet) + _notes_on_copying(report, sheet, cells)
    return marked


def _cells_of(hand_in: HandIn, sheet: Sheet) -> list[NotebookNode]:
    cells = parse(hand_in.read()).cells
    if not any(_holds(cell, name, sheet) for cell in cells for name in sheet.exercises):
        others = ", ".join(exercises_in(cells)) or "no exercises"
        raise Refused(f"it is the wrong notebook, with {others}")
    return cells


def _holds(cell: NotebookNode, exercise: str, sheet: Sheet) -> bool:
    return exercise in answers_by_exercise(code_of(cell)) or defines(
        cell.source, sheet.exercises[exercise]
    )


def _job(cells: list[NotebookNode], hand_in: HandIn, sheet: Sheet, limits: NotebookLimits) -> Job:
    answers = {name: [answer] for name, answer in sheet.exercises.items()}
    for cell in cells:  # The student may have renamed the function.
        for name, answer in answers_by_exercise(code_of(cell)).items():
            if name in answers and answer not in answers[name]:
                answers[name].append(answer)
    code = {number: code_of(cell) for number, cell in enumerate(cells, 1) if code_of(cell).strip()}
    sheet_code = [code_of(cell) for cell in sheet.cells]
    return Job(
        sheet_folder=sheet.path.parent,
        sheet_code=sheet_code,
        sheet_may_add_exercises=sheet.may_add_exercises,
        answers=answers,
        cells=code,
        name_in_path=hand_in.owner.name,
        limits=limits,
    )


def _add_verdict(
    marked: Marked, exercise: str, sheet: Sheet, cells: list[NotebookNode], report: Report
) -> None:
    """Or add a note, if the exercise can't be marked."""
    verdict = report.verdicts.get(exercise)
    answer_cells = {n: cell for n, cell in enumerate(cells, 1) if _holds(cell, exercise, sheet)}
    is_right = verdict is not None and verdict.status == "right"
    is_attempted = verdict is not None and verdict.status != "not attempted"
    if not is_attempted and any(_is_text_of_student(cell, sheet) for cell in answer_cells.values()):
        marked.notes.append(f"{exercise} is not marked: its answer is in a text cell, not code.")
    elif report.ran_out_of_time and not is_right:
        marked.notes.append(f"{exercise} is not marked: the time ran out.")
    elif verdict is not None:
        marked.verdicts[exercise] = verdict
    else:
        marked.verdicts[exercise] = _no_answer(exercise, list(answer_cells), sheet, report)


def _is_text_of_student(cell: NotebookNode, sheet: Sheet) -> bool:
    sheets_text = [one.source for one in sheet.cells if one.cell_type != "code"]
    return cell.cell_type != "code" and cell.source not in sheets_text


def _no_answer(exercise: str, cell_numbers: list[int], sheet: Sheet, report: Report) -> Result:
    if exercise in report.troubles:
        feedback = f"Your answer {report.troubles[exercise]}."
        return Result("wrong", feedback, Reason.ERROR, feedback)
    for number in cell_numbers:
        if number in report.troubles:
            feedback = f"Cell {number} {report.troubles[number]}."
            return Result("wrong", feedback, Reason.ERROR, "The answer's cell failed to run.")
    feedback = f"The notebook gives {sheet.exercises[exercise]} no value."
    return Result("wrong", feedback, Reason.ERROR, feedback)


def _add_students_work(marked: Marked, sheet: Sheet, cells: list[NotebookNode]) -> None:
    shown = {cell.source for cell in sheet.cells}
    for exercise in sheet.exercises:
        sources = [cell.source for cell in cells if _holds(cell, exercise, sheet)]
        marked.code[exercise] = _clip("\n\n".join(sources))
        shown.update(sources)
    others = [cell.source for cell in cells if code_of(cell).strip() and cell.source not in shown]
    marked.other_code = _clip("\n\n".join(others))
    for title, words in written_answers(sheet, cells).items():
        marked.written[title] = _clip(words)


def _clip(text: str) -> str:
    if len(text) > _MOST_CHARACTERS:
        return text[:_MOST_CHARACTERS] + " [cut short]"
    return text


def _troubles(report: Report, limits: NotebookLimits) -> list[str]:
    numbers = sorted(step for step in report.troubles if isinstance(step, int))
    notes = [f"Cell {n} {report.troubles[n].rstrip('.')}." for n in numbers[:_MOST_TROUBLES]]
    if report.ran_out_of_time:
        notes.append(f"The notebook was stopped at the limit of {limits.seconds:.0f} seconds.")
    return notes


def _notes_on_name(report: Report, sheet: Sheet) -> list[str]:
    asks_for_name = any(defines(code_of(cell), "student") for cell in sheet.cells)
    if report.student and report.name_given_to_check:
        return [f"check was given another name, {report.name_given_to_check!r}."]
    if report.student or not asks_for_name:
        return []
    if report.name_given_to_check:
        return ["No name is in the student cell, so this is the one that was given to check."]
    return ["No name was typed, so this one comes from the file's path."]


def _notes_on_copying(report: Report, sheet: Sheet, cells: list[NotebookNode]) -> list[str]:
    notes = []
    for exercise, verdict in report.verdicts.items():
        if verdict.reason is Reason.COPY:
            notes.append(f"{exercise} is a copy of the finished function.")
    for exercise in report.same_as_solution:
        notes.append(f"{exercise} is line for line the same as its solution.")
    for call in sorted(_solution_calls(cells) - _solution_calls(sheet.cells)):
        notes.append(f"Calls {call}.")
    return notes


def _solution_calls(cells: list[NotebookNode]) -> set[str]:
    return {ast.unparse(call) for cell in cells for call in calls(code_of(cell), "solution")}
