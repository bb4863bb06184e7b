"""Tells a notebook's blanks from answers typed into it. A cell's metadata keeps its blank."""

from nbformat import NotebookNode

from .cells import calls, checks, code_of, defines, exercises_in, tags


def remember_blanks(notebook: NotebookNode) -> None:
    answers = exercises_in(notebook.cells).values()
    for cell in notebook.cells:
        is_for_typing = "name" in tags(cell) or "written" in tags(cell)
        if is_for_typing or checks(code_of(cell)) or _gives_away(cell, list(answers)):
            cell.metadata.blank = cell.source


def has_blank(cell: NotebookNode) -> bool:
    """False also if a teacher has written a different exercise over the one that was stored."""
    if "blank" not in cell.metadata:
        return False
    checked_now = checks(code_of(cell))
    return not checked_now or bool(checked_now.keys() & checks(cell.metadata.blank).keys())


def typed_in(notebook: NotebookNode) -> list[NotebookNode]:
    """The exercises that differ from their blanks, and the added cells that give an answer."""
    answers = [answer for cell in notebook.cells for answer in _answers_asked_for(cell)]
    found = []
    for cell in notebook.cells:
        if has_blank(cell):
            if cell.source.split() != cell.metadata.blank.split():
                found.append(cell)
        elif not checks(code_of(cell)) and _gives_away(cell, answers):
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
    return [answer for answer in checks(code).values() if defines(code, answer)]


def _gives_away(cell: NotebookNode, answers: list[str]) -> bool:
    code = code_of(cell)
    if calls(code, "hint") or calls(code, "solution"):
        return True
    return any(defines(code, answer) for answer in answers)
