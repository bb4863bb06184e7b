"""Reading, running and storing the course's notebooks."""

import re
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = ROOT / "notebooks"
_WIDGET = "application/vnd.jupyter.widget-view+json"


class Refused(Exception):
    """A command can't go on. The message is for the person who typed it."""


def course() -> list[Path]:
    """Every lesson, then every homework."""
    return [*sorted(NOTEBOOKS.glob("*.ipynb")), *sorted(NOTEBOOKS.glob("homework/*.ipynb"))]


def parse(data: bytes) -> Any:
    """The notebook in a file's bytes. Raises ValueError if there is none."""
    try:
        return nbformat.reads(data.decode("utf-8-sig"), as_version=4)
    except Exception as error:  # nbformat raises many kinds, by how the file is damaged
        raise ValueError("it is not a notebook, or it is damaged") from error


def to_bytes(notebook: Any) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def calls(cell: Any, *functions: str) -> bool:
    """True if a code cell calls one of the functions with an exercise's name."""
    call = rf"""^[^#\n]*\b(?:{"|".join(functions)})\(\s*["']"""
    return cell.cell_type == "code" and bool(re.search(call, cell.source, re.MULTILINE))


def run(notebook: Any, folder: Path) -> None:
    """Run the notebook, so that it reads well unrun and differs only where its results do."""
    NotebookClient(
        notebook,
        resources={"metadata": {"path": folder}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        allow_errors=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    ).execute()
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for number, cell in enumerate(notebook.cells, 1):
        for output in cell.get("outputs", []):
            if "cardlab" in output.get("metadata", {}):  # an explorer: keep only its still
                output.data.pop(_WIDGET, None)
            # An exercise has this tag only so that Run All goes on past a student's syntax error.
            may_raise = "raises-exception" in tags(cell) and not calls(cell, "check")
            if output.output_type == "error" and not may_raise:
                raise Refused(f"{describe(number, cell)} raised {output.ename}: {output.evalue}")


def tags(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])


def describe(number: int, cell: Any) -> str:
    """A cell as a message names it: its place from the top, and its first line."""
    first_line = cell.source.strip().partition("\n")[0]
    return f"cell {number} ({first_line[:60]})"
