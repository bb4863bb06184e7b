"""Run the lessons from the top and store their outputs: python3 run.py refresh [notebook ...]"""

import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from cardlab._save_hook import keep_stills

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


def refresh(path: Path) -> None:
    """Store the notebook so that it reads well unrun, and differs only where its results do."""
    notebook: Any = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    keep_stills(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if "answer" in cell.metadata.get("tags", []):  # running it in JupyterLab unfolded it
            cell.metadata.update(collapsed=True, jupyter={"outputs_hidden": True})
            # The folded bar quotes the first output's first line, so give it nothing to quote.
            cell.outputs.insert(0, nbformat.v4.new_output("display_data", data={}))
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        refresh(path)
        print("Refreshed", path.name)
