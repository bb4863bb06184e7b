"""Tells a notebook's blanks from answers typed into it. A cell's metadata keeps its blank."""

from nbformat import NotebookNode

from .cells import answers_by_exercise, calls, code_of, defines, exercises_in, tags

_FOR_TYPING = ("name", "written", "sketch")  # tags


def remember_blanks(notebook: NotebookNode) -> None:
    answers = exercises_in(notebook.cells).values()
    for cell in notebook.cells:
        is_for_typing = any(tag in _FOR_TYPING for tag in tags(cell))
        if is_for_typing or answers_by_exercise(code_of(cell)) or _gives_away(cell, list(answers)):
            cell.metadata.update(blank=cell.source, blank_of=cell.get("id"))
        else:
            cell.metadata.pop("blank", None)


def has_blank(cell: NotebookNode) -> bool:
    """False also for a teacher's new cell, made by copying one or by writing over its exercise."""
    if "blank" not in cell.metadata:
        return False
    is_a_copy = "blank_of" in cell.metadata and cell.metadata.blank_of != cell.get("id")
    if is_a_copy:
        return False
    exercises = answers_by_exercise(code_of(cell))
    if not exercises:
        return True
    return any(name in answers_by_exercise(cell.metadata.blank) for name in exercises)


def typed_in(notebook: NotebookNode) -> list[NotebookNode]:
    """The exercises that differ from their blanks, and the added cells that give an answer."""
    answers = [answer for cell in notebook.cells for answer in _answers_asked_for(cell)]
    found = []
    for cell in notebook.cells:
        if has_blank(cell):
            if cell.source.split() != cell.metadata.blank.split():
                found.append(cell)
        elif not answers_by_exercise(code_of(cell)) and _gives_away(cell, answers):
            found.append(cell)
    return found


def answered_without_blank(notebook: NotebookNode) -> list[NotebookNode]:
    """The new exercises whose stored output is the verdict on an attempt."""
    found = []
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            status = output.get("metadata", {}).get("verdict")
            if status in ("right", "wrong") and not has_blank(cell):
                found.append(cell)
                break
    return found


def _answers_asked_for(cell: NotebookNode) -> list[str]:
    """The variables that the cell leaves for a student to fill in."""
    code = code_of(cell)
    return [answer for answer in answers_by_exercise(code).values() if defines(code, answer)]


def _gives_away(cell: NotebookNode, answers: list[str]) -> bool:
    code = code_of(cell)
    if calls(code, "hint") or calls(code, "solution"):
        return True
    return any(defines(code, answer) for answer in answers)
