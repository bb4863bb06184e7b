"""Finding, reading and storing notebooks."""

import argparse
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from .command import Refused

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = ROOT / "notebooks"


def course() -> list[Path]:
    """Every lesson, then every homework."""
    return [*sorted(NOTEBOOKS.glob("*.ipynb")), *sorted(NOTEBOOKS.glob("homework/*.ipynb"))]


def find_notebook(name: str) -> Path:
    """The file of that name, from where the command was typed or else from the course folder."""
    for path in (Path(name), ROOT / name):
        if path.is_file():
            return path
    choices = "\n  ".join(path.relative_to(ROOT).as_posix() for path in course())
    raise argparse.ArgumentTypeError(f"there is no file {name!r}. The course has:\n  {choices}")


def parse(data: bytes) -> NotebookNode:
    """The notebook in a file's bytes."""
    try:
        notebook = nbformat.convert(nbformat.reader.reads(data), 4)
        for cell in notebook.cells:
            cell.source = cell.source.replace("\r\n", "\n")
    except Exception as error:  # nbformat raises many kinds, by how the file is damaged
        raise Refused("it is not a notebook, or it is damaged") from error
    return notebook


def read(path: Path) -> NotebookNode:
    try:
        return parse(path.read_bytes())
    except Refused as error:
        raise Refused(f"{path} can't be read: {error}.") from None


def to_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()
