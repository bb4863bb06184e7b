"""Marks one hand-in: its verdicts, the student's own code and words, and notes for the teacher."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from .cells import Cell, calls_in, exercises_in
from .handins import HandIn, typed_name
from .kernel import Limits, Outcome, run_steps
from .plan import Sheet, steps_for

_MOST_CHARACTERS = 20_000  # of one piece of code or writing; a spreadsheet's cell holds 32,767


@dataclass
class Marked:
    file: str
    student: str
    verdicts: dict[str, tuple[str, str]] = field(default_factory=dict)  # empty if it was not run
    code: dict[str, str] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def mark(self, exercise: str) -> int:
        return int(self.verdicts.get(exercise, ("", ""))[0] == "right")


async def mark_one(sheet: Sheet, hand_in: HandIn, limits: Limits) -> Marked:
    marked = Marked(hand_in.name, hand_in.owner(sheet.path.stem))
    try:
        cells = hand_in.cells()
    except ValueError as error:
        marked.notes.append(f"Not marked: {error}.")
        return marked
    marked.student = typed_name(cells) or marked.student
    homes = {name: [c for c in cells if c.holds(name, v)] for name, v in sheet.exercises.items()}
    if not any(homes.values()):
        others = ", ".join(exercises_in(cells)) or "no exercises"
        marked.notes.append(f"Not marked: it is the wrong notebook, with {others}.")
        return marked
    if not typed_name(cells) and any(re.match(r"student\s*=", c.code) for c in sheet.cells):
        marked.notes.append("No name was typed, so this one comes from the file's path.")

    outcome = await run_steps(sheet.set_up(), steps_for(sheet, cells, marked.student), limits)
    troubles = _troubles(cells, outcome)
    for name, home in homes.items():
        why = [words for cell in home for words in troubles.get(cell.number, [])]
        missing = why or [f"The notebook gives {sheet.exercises[name]} no value."]
        missing = missing if outcome.is_complete else ["The time ran out before this was judged."]
        marked.verdicts[name] = outcome.verdicts.get(name, ("wrong", " ".join(missing)))
        marked.code[name] = _clip("\n\n".join(cell.source for cell in home))
        if marked.verdicts[name][1].endswith("Write the steps yourself."):
            marked.notes.append(f"{name} is a copy of the finished function.")
    marked.code["Your other cells"] = _clip("\n\n".join(_other_code(sheet, cells, homes)))
    marked.written = {
        title: _clip(_written(sheet, cells, c)) for title, c in questions(sheet).items()
    }
    marked.notes += [
        f"Calls solution({name})." for name in _solutions(cells) - _solutions(sheet.cells)
    ]
    marked.notes += [words for number in sorted(troubles) for words in troubles[number]][:10]
    if not outcome.is_complete:
        marked.notes.append(f"Stopped at the limit of {limits.seconds:.0f} seconds.")
    return marked


def _clip(text: str) -> str:
    return text if len(text) <= _MOST_CHARACTERS else text[:_MOST_CHARACTERS] + " [cut short]"


def _troubles(cells: list[Cell], outcome: Outcome) -> dict[int, list[str]]:
    troubles = {cell.number: [cell.parsed] for cell in cells if isinstance(cell.parsed, str)}
    for (number, _), words in outcome.troubles.items():
        troubles.setdefault(number, []).append(f"Cell {number} {words.rstrip('.')}.")
    return troubles


def _other_code(sheet: Sheet, cells: list[Cell], homes: dict[str, list[Cell]]) -> list[str]:
    shown = {cell.source for group in [sheet.cells, *homes.values()] for cell in group}
    return [cell.source for cell in cells if cell.code.strip() and cell.source not in shown]


def _solutions(cells: list[Cell]) -> set[str]:
    calls = (c for cell in cells for s in cell.statements for c in calls_in(s, "solution"))
    return {repr(getattr(call.args[0], "value", "…")) if call.args else "…" for call in calls}


def questions(sheet: Sheet) -> dict[str, Cell]:
    """The sheet's places for an answer in words, by the title of each one's column."""
    found = [cell for cell in sheet.cells if cell.is_written and cell.kind == "markdown"]
    return {f"written_{i}": cell for i, cell in enumerate(found, 1)}


def _written(sheet: Sheet, cells: list[Cell], question: Cell) -> str:
    """What was typed in the question's cell, and in any new text cells straight after it."""
    before = list(exercises_in(sheet.cells[: question.number]).items())[-1:]
    rank = list(questions(sheet).values()).index(question)
    starts = [cell.number - 1 for cell in cells if cell.id and cell.id == question.id]
    starts += [cell.number - 1 for cell in cells if cell.is_written][rank : rank + 1]
    starts += [c.number for c in reversed(cells) for pair in before if c.holds(*pair)]
    given = {cell.source for cell in sheet.cells if cell != question}
    rest = cells[starts[0] :] if starts else []
    own = takewhile(lambda c: c.source not in given and (c is rest[0] or not c.statements), rest)
    return "\n".join(cell.source.replace(question.source, "") for cell in own).strip()
