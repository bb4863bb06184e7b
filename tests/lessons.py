"""The notebooks, for tests that read or run them."""

import json
from pathlib import Path

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
RELEASED = ROOT / "tests/fixtures/release-1"  # students' copies, without their outputs
RELEASED_2 = ROOT / "tests/fixtures/release-2"
NAMES = sorted(path.name for path in NOTEBOOKS.glob("0*.ipynb"))
HOMEWORK = sorted(f"homework/{path.name}" for path in NOTEBOOKS.glob("homework/0*.ipynb"))


def cells(name, kind=None):
    """The notebook's cells, each with its source as one string."""
    every = json.loads((NOTEBOOKS / name).read_text("utf-8"))["cells"]
    return [{**c, "source": "".join(c["source"])} for c in every if kind in (None, c["cell_type"])]


def stored_text(cell):
    """What the cell printed or showed when it was stored."""
    shown = (output for output in cell["outputs"] if output.get("name") != "stderr")
    return "".join("".join(o.get("text") or o.get("data", {}).get("text/plain", "")) for o in shown)
