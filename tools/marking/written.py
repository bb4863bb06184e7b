"""Finds a student's answers in words, wherever they were typed."""

import ast

from nbformat import NotebookNode

from ..cells import defines, syntax_tree
from .sheet import Sheet, is_prompt


def written_answers(sheet: Sheet, cells: list[NotebookNode]) -> dict[str, str]:
    """All the prose that the sheet does not have. Each piece goes to the nearest question."""
    places = _places_of_questions(sheet, cells)
    if not places:
        return {}
    pieces: dict[str, list[str]] = {title: [] for title in places}
    given_lines = {line.strip() for cell in sheet.cells for line in cell.source.splitlines()}
    for place, cell in enumerate(cells):
        nearest = min(places, key=lambda title: abs(places[title] - place))
        prose = _prose_in(cell, sheet).replace(sheet.questions[nearest].source, "")
        pieces[nearest] += [line for line in prose.splitlines() if line.strip() not in given_lines]
    return {title: "\n".join(lines).strip() for title, lines in pieces.items()}


def _places_of_questions(sheet: Sheet, cells: list[NotebookNode]) -> dict[str, int]:
    """Where the prompts are now, or if one has gone, where the sheet has them."""
    places = [place for place, cell in enumerate(cells) if is_prompt(cell)]
    if len(places) != len(sheet.questions):
        places = [sheet.cells.index(question) for question in sheet.questions.values()]
    return dict(zip(sheet.questions, places))


def _prose_in(cell: NotebookNode, sheet: Sheet) -> str:
    statements = syntax_tree(cell.source).body if cell.cell_type == "code" else []
    if not statements:  # text, comments, or words typed into a code cell
        is_an_answer = any(defines(cell.source, answer) for answer in sheet.exercises.values())
        return "" if is_an_answer else cell.source
    strings = []
    for statement in statements:
        match statement:
            case ast.Expr(ast.Constant(str(text))):
                strings.append(text)
            case ast.Assign(value=ast.Constant(str(text))) if len(text.split()) > 7:  # a sentence
                strings.append(text)
            case ast.Expr(ast.Call(ast.Name("print"), [ast.Constant(str(text))])):
                strings.append(text)
    comments = [line for line in cell.source.splitlines() if line.startswith("#")]
    return "\n".join(comments + strings)
