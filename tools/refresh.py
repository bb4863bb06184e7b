"""Run notebooks from the top and store their outputs, with every exercise blank."""

import argparse
import re
import sys
from pathlib import Path
from typing import Any

import nbformat

from cardlab.pbn._files import replace_file

from .notebooks import ROOT, Refused, calls, course, describe, parse, run, tags, to_bytes

_VERDICT = re.compile("^(✓ Right|✗ Wrong)", re.MULTILINE)


def refresh(path: Path, *, blank: bool = False, keep: bool = False) -> None:
    """Replace the file in one step, or raise Refused and leave it as it is."""
    before = path.read_bytes()
    notebook = parse(before)
    if blank:
        _put_blanks_back(notebook)
    if not keep:
        advice = "Add --blank to put the blanks back, or --keep if students should get these."
        _refuse(notebook, [cell for cell in notebook.cells if _was_typed_in(cell)], advice)
    run(notebook, path.parent)
    if not keep:
        advice = "No blank is stored for these. Put the ... back by hand, or add --keep."
        _refuse(notebook, [cell for cell in notebook.cells if _is_new_and_answered(cell)], advice)
    for cell in notebook.cells:
        if calls(cell, "check", "hint", "solution") or {"name", "written"} & set(tags(cell)):
            cell.metadata.blank = cell.source
        if "answer" in tags(cell):  # running it in JupyterLab unfolded it
            cell.metadata.update(collapsed=True, jupyter={"outputs_hidden": True})
            # The folded bar quotes the first output's first line, so give it nothing to quote.
            cell.outputs.insert(0, nbformat.v4.new_output("display_data", data={}))
    if path.read_bytes() != before:
        raise Refused("it was saved again while it ran. Refresh it once more.")
    replace_file(path, to_bytes(notebook))


def holds_answers(notebook: Any) -> bool:
    return any(_was_typed_in(cell) or _is_new_and_answered(cell) for cell in notebook.cells)


def _was_typed_in(cell: Any) -> bool:
    """True for an exercise that differs from its stored blank, or an added hint or solution."""
    if "blank" in cell.metadata:
        return cell.source.split() != cell.metadata.blank.split()
    return calls(cell, "hint", "solution") and not calls(cell, "check")


def _is_new_and_answered(cell: Any) -> bool:
    outputs = [] if "blank" in cell.metadata else cell.get("outputs", [])
    return any(_VERDICT.search(out.get("data", {}).get("text/plain", "")) for out in outputs)


def _put_blanks_back(notebook: Any) -> None:
    """What is taken out is printed, in case it is still wanted."""
    for number, cell in enumerate(list(notebook.cells), 1):
        if _was_typed_in(cell):
            print(f"Taking this out of cell {number}:\n{cell.source}\n")
            if "blank" in cell.metadata:
                cell.source = cell.metadata.blank
            else:
                notebook.cells.remove(cell)


def _refuse(notebook: Any, cells: list[Any], advice: str) -> None:
    if cells:
        named = [describe(notebook.cells.index(cell) + 1, cell) for cell in cells]
        raise Refused("\n  ".join(["students would get what was typed in", *named, advice]))


def _find(name: str) -> Path:
    """The file of that name, from where the command was typed or else from the course folder."""
    for path in (Path(name), ROOT / name):
        if path.is_file():
            return path
    choices = "\n  ".join(path.relative_to(ROOT).as_posix() for path in course())
    raise argparse.ArgumentTypeError(f"there is no file {name!r}. The course has:\n  {choices}")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python3 run.py refresh", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=_find, help="all of the course, if none")
    typed = parser.add_mutually_exclusive_group()
    typed.add_argument("--blank", action="store_true", help="put the exercises' blanks back")
    typed.add_argument("--keep", action="store_true", help="what is there now is the new blank")
    options, status = parser.parse_args(arguments), 0
    for path in options.notebooks or course():
        try:
            refresh(path, blank=options.blank, keep=options.keep)
            print("Refreshed", path)
        except (Refused, ValueError, OSError) as error:
            print(f"Left {path} as it was: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
