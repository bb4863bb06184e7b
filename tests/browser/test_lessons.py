"""Each lesson as a student meets it: unrun, run, saved and reopened."""

import os
import subprocess
import sys

import pytest

from cardlab import new_deck, shuffle
from tests.browser.jupyter import PANEL
from tests.lessons import NAMES, cells, stored_text

HAND2_PBN = "N:T3.AQ76.32.AT872 KQ7.JT52.Q65.653 J865.K843..KQJ94 A942.9.AKJT9874."
STILL = "Run this cell for live controls"
LOADED = "images => images.every(i => i.complete && i.naturalWidth > 0 && i.alt.length > 20)"


def assert_readable_without_a_kernel(notebook, name, trusted, was_run=False):
    shown = [cell for cell in cells(name, "code") if was_run or "collapsed" not in cell["metadata"]]
    assert (
        notebook.page.evaluate(f"{PANEL}.model.cells.get({first_picture(name)}).trusted") == trusted
    )
    notebook.wait_for_text(STILL, sum(stored_text(cell).startswith("Explorer") for cell in shown))
    if not trusted:  # a folded answer's bar gives nothing away
        assert set(notebook.page.locator(".jp-PlaceholderText").all_inner_texts()) <= {""}
    assert "model not found" not in notebook.text()
    images = notebook.page.locator(".jp-OutputArea img")
    assert images.count() >= sum(str(cell["outputs"]).count("<img ") for cell in shown)
    assert images.evaluate_all(LOADED)


def first_picture(name):
    return next(i for i, cell in enumerate(cells(name)) if STILL in str(cell))


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_from_first_opening_to_reopening(open_notebook, folder, name):
    with open_notebook(name) as notebook:
        assert_readable_without_a_kernel(notebook, name, trusted=False)

    home = {"JUPYTER_DATA_DIR": str(folder / "JUPYTER_DATA_DIR")}
    sign = "from nbformat.sign import TrustNotebookApp as App; App.launch_instance()"
    subprocess.run(
        [sys.executable, "-c", sign, folder / "course" / name], env=os.environ | home, check=True
    )
    with open_notebook(name) as notebook:
        assert_readable_without_a_kernel(notebook, name, trusted=True)
        notebook.run_all()
        errors = notebook.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert errors.count() == str(cells(name)).count("'name': 'stderr'")
        assert len(notebook.explorers()) == sum(STILL in str(cell) for cell in cells(name))
        for explorer in notebook.explorers():
            explorer.scroll_into_view_if_needed()
            height = explorer.bounding_box()["height"]
            assert explorer.evaluate(CLIPPED) == []
            notebook.use(explorer)
            assert explorer.bounding_box()["height"] == height
            assert explorer.evaluate(CLIPPED) == []
        notebook.command("docmanager:save")

    with open_notebook(name) as notebook:  # with a new kernel
        assert_readable_without_a_kernel(notebook, name, trusted=True, was_run=True)


CLIPPED = """explorer => [...explorer.querySelectorAll(
        'label, button, .widget-readout, .cardlab-picture')]
    .filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)
    .map(e => e.className + ': ' + e.textContent.slice(0, 40))"""


def test_every_kind_of_control_works_from_the_keyboard(open_notebook):
    """Sliders and plain buttons are worked above. JupyterLab's shortcuts must not take the keys."""
    with open_notebook("04-bridge.ipynb") as notebook:
        notebook.run_all()
        explorer, keys = notebook.explorers()[0], notebook.page.keyboard
        explorer.get_by_role("button", name="the seed").focus()
        keys.press("Tab")
        notebook.changes(explorer, lambda: keys.press("Enter"))
        explorer.get_by_text("South: 16 high + 3 short = 19").wait_for()
        explorer.get_by_label("Your deal").press_sequentially(HAND2_PBN)
        notebook.changes(explorer, lambda: keys.press("Enter"))
        explorer.get_by_text("West: 12 high + 5 short = 17").wait_for()
        assert notebook.page.locator(".cardlab-explorer select").count() == 0


@pytest.mark.filterwarnings("ignore::cardlab.WeakSeedWarning")
def test_typed_seeds_are_exact_and_typed_markup_is_text(open_notebook):
    with open_notebook("02-shuffle.ipynb") as notebook:
        notebook.run_all()
        explorer = notebook.explorers()[0]
        box = explorer.get_by_label("Seed", exact=True)
        box.fill("<b>AS</b>")
        box.press("Enter")
        explorer.get_by_text("The seed '<b>AS</b>' is not").wait_for()
        box.fill("9,007,199,254,740,993")
        notebook.changes(explorer, lambda: box.press("Enter"))
        assert "Seed: 9,007,199,254,740,993" in explorer.locator("template").inner_html()
        assert " ".join(map(str, shuffle(new_deck(), 2**53 + 1))) in explorer.inner_html()
        notebook.page.wait_for_timeout(500)
        assert explorer.locator("input:focus").count() == 1
