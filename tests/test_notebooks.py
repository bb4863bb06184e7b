"""What nbval can't see: how the lessons are stored, and how they stand up to being rerun."""

import ast
import importlib
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from tests import samples
from tests.lessons import NAMES, NOTEBOOKS, ROOT, cells, stored_text

every_notebook = pytest.mark.parametrize("name", NAMES)


@every_notebook
def test_every_cell_was_run_in_order_and_is_stored_to_be_read_unrun(name):
    code = cells(name, "code")
    assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell["outputs"]):
        assert output["output_type"] != "error" and output.get("name") != "stderr"
    for cell in code:
        if "answer" in cell["metadata"].get("tags", []):
            assert cell["metadata"]["jupyter"]["outputs_hidden"] and not cell["outputs"][0]["data"]
    text = (NOTEBOOKS / name).read_text("utf-8")
    assert not re.search(r"vnd\.jupyter\.widget|(?i:nbval)|<script|<style|<svg|site-packages", text)
    assert not re.search(r'<img (?!alt=\\"[^"]{20})', text)


@every_notebook
def test_only_promised_names_are_imported(name):
    for cell in cells(name, "code"):
        for node in ast.walk(ast.parse(cell["source"])):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("cardlab"):
                promised = importlib.import_module(node.module).__all__
                assert {alias.name for alias in node.names} <= set(promised)


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("01-rng.ipynb", samples.BBS),
        ("02-shuffle.ipynb", samples.DECK),
        *(("03-baccarat.ipynb", game) for game in samples.GAMES.values()),
        ("04-bridge.ipynb", samples.HAND1_MODE0),
        ("04-bridge.ipynb", samples.HAND1_MODE1),
        ("04-bridge.ipynb", samples.HAND2_MODE1),
    ],
    ids=range(7),
)
def test_each_sample_is_shown(name, sample):
    assert any(sample in stored_text(cell) for cell in cells(name, "code"))


def test_no_answer_is_given_away():
    first = next(cell for cell in cells("02-shuffle.ipynb") if "1320186201" in str(cell))
    assert "find_seeds" in first["source"] and "1320186201" not in first["source"]
    for name, answer in [("02-shuffle.ipynb", "1593561234"), ("03-baccarat.ipynb", "29.3")]:
        assert not any(answer in cell["source"] for cell in cells(name))
        assert not any(answer in stored_text(cell) for cell in cells(name, "code"))


@every_notebook
def test_slides_leave_out_set_up_and_homework(name):
    kinds = [cell["metadata"]["slideshow"]["slide_type"] for cell in cells(name)]
    assert kinds[0] == "slide" and set(kinds) <= {"slide", "fragment", "skip"}
    sources = [cell["source"] for cell in cells(name)]
    if name != "00-start.ipynb":
        homework = next(i for i, text in enumerate(sources) if text.startswith("## Homework"))
        assert set(kinds[homework:]) == {"skip"} and sources[-1] == "progress()"
        assert cells(name, "code")[0]["metadata"]["slideshow"]["slide_type"] == "skip"


@every_notebook
def test_without_the_package_the_first_cell_says_what_to_install(name, monkeypatch):
    for module in [module for module in sys.modules if module.startswith("cardlab")] + ["cardlab"]:
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ModuleNotFoundError, match="no cardlab.*pip install"):
        exec(cells(name, "code")[0]["source"], {})


SHAKE_EVERY_SLIDER = """
import gc
from cardlab.explorers.controls import name_of, reading
from cardlab.explorers.panel import Explorer

made = [e for e in gc.get_objects() if type(e) is Explorer and list(e._inputs) == ["place"]]
for explorer in made:
    slider = explorer._inputs["place"]
    for slider.index in (0, len(slider.options) - 1):
        assert "Problem" not in explorer._message.value, explorer._message.value
        assert name_of(explorer.value) == reading(slider)
print(len(made))
"""


@every_notebook
def test_going_back_or_running_twice_changes_nothing(name, tmp_path):
    """Also moves the sliders of the experiments that live in the notebook to their ends."""
    code = cells(name, "code")
    order = [*code, *reversed(code), *code]
    sources = [cell["source"] for cell in order] + [SHAKE_EVERY_SLIDER]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    for stored, rerun in zip(order, notebook.cells):
        assert stored_text(rerun) == stored_text(stored), stored["source"]
    assert int(stored_text(notebook.cells[-1])) == sum("explore(" in c["source"] for c in order) > 0


@pytest.mark.parametrize(
    ("file", "old", "new", "name", "cell"),
    [
        ("baccarat.py", '"8": 8', '"8": 7', "03-baccarat.ipynb", "show_hand(hand)"),
        ("rng.py", "(44771, 44819)", "(44771, 44839)", "01-rng.ipynb", "print(bbs_seq("),
        (
            "explorers/rng.py",
            "bbs_seq(seed, 2000)",
            "bbs_seq(seed + 1, 2000)",
            "01-rng.ipynb",
            "explore_bbs()",
        ),
    ],
    ids=["a card's value", "the modulus", "a plot's data"],
)
def test_nbval_notices_a_change(file, old, new, name, cell, tmp_path):
    changed = shutil.copytree(ROOT / "cardlab", tmp_path / "cardlab") / file
    assert old in changed.read_text("utf-8")
    changed.write_text(changed.read_text("utf-8").replace(old, new), "utf-8")
    shutil.copy(NOTEBOOKS / name, tmp_path)
    options = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", ROOT / "tests/nbval.cfg"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "--tb=no", *options, name],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    number = next(i for i, code in enumerate(cells(name, "code")) if cell in code["source"])
    assert f"Cell {number} FAILED" in run.stdout and "Cell 1 PASSED" in run.stdout
