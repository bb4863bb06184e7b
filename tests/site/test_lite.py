"""The notebooks in real JupyterLite. The test's Pyodide has no matplotlib: see pyodide.py."""

import subprocess
import sys

import nbformat
import pytest

from tests.browser.jupyter import PANEL, Notebook
from tests.browser.test_work_is_kept import download, select_the_dots
from tests.lessons import HOMEWORK, NAMES, NOTEBOOKS, cells, stored_text
from tests.tools.handins import rows

# The cells that draw a plot, by the start of their last lines. These alone are untested here.
NEED_A_PLOT = {
    "01-rng.ipynb": ["bbs_explorer", "explore(seed_picture", "plot_numbers", "explore(randu_cube"],
    "02-shuffle.ipynb": [
        *("plot_positions(shuffle=ours, ", "plot_positions(shuffle=ours)", "plot_positions(mended"),
        *("bias_explorer", "explore(swap_with_any", "explore(riffle_picture"),
    ],
    "03-baccarat.ipynb": ["plot_bars(batches", "odds_explorer", "explore(losses"],
    "04-bridge.ipynb": [
        *("plot_bars(percent", "plot_bars(exact_percent", "points_explorer"),
        *("explore(pattern_picture", "explore(seat_picture"),
    ],
}
EVERY_SOLUTION = """
import re
from cardtutor import *
from cardtutor.exercises import EXERCISES
BUILT_IN = [exercise.name for exercise in EXERCISES]
evidence = pack = mystery_cards("Ada")
right = 0
for name in BUILT_IN:
    exec(code := str(solution(name)))
    variable = re.findall(r"^(?:def )?(\\w+)(?:\\(| =)", code, re.MULTILINE)[-1]
    right += bool(check(name, globals()[variable], student="Ada"))
print("Wrong:", len(BUILT_IN) - right)
"""


def open_lite(site, page, name):
    page.goto(f"{site.url}notebooks/{name.replace('.ipynb', '.html')}")
    page.get_by_text("Run in your browser").first.click()
    return Notebook(page)


def run(notebook, index, source=None):
    """Run one cell, with that source if one is given, and return it as it would be saved."""
    cell = f"{PANEL}.model.cells.get({index})"
    if source:
        notebook.page.evaluate(f"source => {cell}.sharedModel.setSource(source)", source)
    notebook.go_to(index)
    notebook.command("notebook:run-cell")
    return notebook.page.evaluate(f"{PANEL}.model.toJSON().cells[{index}]")


@pytest.mark.parametrize("name", NAMES + HOMEWORK)
def test_each_cell_gives_its_stored_text(site, page, name):
    notebook, failed = open_lite(site, page, name), []
    for index, stored in enumerate(cells(name)):
        if stored["cell_type"] == "code":
            fresh = run(notebook, index)
            if errors := [out for out in fresh["outputs"] if out["output_type"] == "error"]:
                assert "matplotlib" in errors[0]["evalue"], errors
                failed.append(stored["source"].splitlines()[-1])
            else:
                assert stored_text(fresh) == stored_text(stored), stored["source"]
    listed = NEED_A_PLOT.get(name, [])
    assert len(failed) == len(listed) and all(map(str.startswith, failed, listed)), failed


def test_every_solution_passes(site, page):
    notebook = open_lite(site, page, NAMES[0])
    text = stored_text(run(notebook, notebook.find("import cardlab"), EVERY_SOLUTION))
    assert text.endswith("Wrong: 0\n") and text.count("✓ Right") > 30, text


def test_work_survives_a_reload_and_can_be_marked_or_started_afresh(site, page, tmp_path):
    name = "homework/02-shuffle.ipynb"
    notebook = open_lite(site, page, name)
    run(notebook, notebook.find("import cardlab"))
    index = notebook.find("def my_fisher_yates")
    select_the_dots(notebook.cell("def my_fisher_yates"))
    page.keyboard.type("while a: seed += 1")
    assert "stopped in the loop on line 2" in stored_text(run(notebook, index))
    mended = "\n".join(notebook.sources()[notebook.find("def buggy")].splitlines()[:2])
    mended += "\n    return [a[i] for i in sorted(range(len(a)), key=lambda i: keys[i])]"
    mended += '\ncheck("bug_shuffle", buggy_shuffle)'
    assert stored_text(run(notebook, notebook.find("def buggy"), mended)).startswith("✓ Right")
    run(notebook, notebook.find("explore_swaps()"))
    explorer = notebook.cell("explore_swaps()").locator(".cardlab-explorer")
    notebook.use(explorer)
    notebook.command("docmanager:save")
    typed = notebook.sources()

    page.reload()
    notebook = Notebook(page)
    assert notebook.sources() == typed
    notebook.cell("explore_swaps()").get_by_text("Seed: 2; Swaps made: 1").wait_for()
    assert "Loading widget" not in notebook.text()

    (tmp_path / "in").mkdir()
    file = download(notebook, lambda: notebook.menu("File", "Download"))
    nbformat.write(file, tmp_path / "in/lite.ipynb")
    mark = ["-m", "tools.mark", NOTEBOOKS / name, tmp_path / "in", "--out", tmp_path]
    subprocess.run([sys.executable, *mark], check=True)
    assert list(rows(tmp_path)["lite.ipynb"].values())[2:6] == ["1", "0", "0", "1"]

    notebook.command("application:close")  # then as 00-start says
    item = page.locator(".jp-DirListing-item", has_text="02-shuffle.ipynb")
    item.click(button="right")
    page.locator(".lm-Menu-itemLabel").get_by_text("Delete", exact=True).click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    page.wait_for_timeout(1000)
    item.dblclick()
    assert Notebook(page).sources() == [cell["source"] for cell in cells(name)]
