"""Write every lesson and homework, solved from the exercises' own solutions and run."""

import argparse
import ast
import sys
import tempfile
from pathlib import Path
from typing import Any

from tqdm import tqdm

from cardlab.exercises import solution
from cardlab.exercises.checker import BUILT_IN
from cardlab.pbn._files import replace_file

from .marking.cells import checks_in
from .notebooks import NOTEBOOKS, Refused, calls, course, parse, run, tags, to_bytes
from .private import check_not_published, keep_from_git

# A model for each answer in words, by the exercise that it follows.
_WRITTEN = {
    "low_seeds": "The ace of spades' key is the seed and the king's is its square, and for a seed "
    "under 1,000 both are far smaller than the other keys, so those two cards stay on top. They "
    "are worth only 1, so the player must always draw, and one card seldom catches the banker.",
}


def solve(notebook: Any) -> None:
    """Fill in every blank, and open every folded answer."""
    exercise = ""
    for cell in notebook.cells:
        if calls(cell, "check"):
            statement = ast.parse(cell.source).body[-1]
            ((exercise, variable),) = checks_in(statement)
            if exercise not in BUILT_IN:
                raise Refused(f"{exercise} is not one of the course's own exercises.")
            value = f"print({variable})\n" * bool(BUILT_IN[exercise].usage)
            check = ast.get_source_segment(cell.source, statement)
            cell.source = f"{solution(exercise)}{value}\n\n{check}"
        elif "name" in tags(cell):
            cell.source = 'student = "Answer Key"'
        elif "written" in tags(cell):
            cell.source = _WRITTEN.get(exercise, cell.source)
        elif cell.cell_type == "markdown":
            cell.source = cell.source.replace("<details>", "<details open>")
        for name in ("blank", "collapsed", "jupyter"):
            cell.metadata.pop(name, None)


def write_key(out: Path, replace: bool) -> None:
    check_not_published(out)
    made = {}
    for path in tqdm(course(), unit="notebook"):
        notebook = parse(path.read_bytes())
        solve(notebook)
        with tempfile.TemporaryDirectory() as folder:
            run(notebook, Path(folder))
        made[out / path.relative_to(NOTEBOOKS)] = to_bytes(notebook)
    for path, data in made.items():
        if path.exists() and path.read_bytes() != data and not replace:
            raise Refused(f"{path} is there, and differs. Add --replace, or change --out.")
    keep_from_git(*made)
    for path, data in made.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, data)
    print(f"Wrote {len(made)} notebooks in {out}.")


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python3 run.py key", description=__doc__)
    parser.add_argument("--out", metavar="FOLDER", type=Path, required=True)
    parser.add_argument("--replace", action="store_true", help="write over files that differ")
    options = parser.parse_args(arguments)
    try:
        write_key(options.out, options.replace)
    except (Refused, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
