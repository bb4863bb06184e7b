"""The lessons in a lecture hall."""

import re

import pytest

from tests.browser.jupyter import PANEL
from tests.lessons import NAMES, cells

SCREENS = [(1024, 768), (1920, 1080), (1280, 720)]
MEASURE = """() => {
    const cells = [...document.querySelectorAll('.jp-deck-mod-onscreen')]
        .filter(c => c.offsetWidth);
    const [first, last] = [cells[0], cells.at(-1)].map(c => c.getBoundingClientRect());
    const parts = '.cm-scroller, .jp-OutputArea-output, .cardlab-picture, [role=img], pre';
    const cut = cells.flatMap(c => [...c.querySelectorAll(parts)])
        .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent);
    const scale = first.width / cells[0].offsetWidth;
    return {top: first.top, bottom: last.bottom, left: first.left, right: first.right, cut, scale};
}"""


def assert_fits(notebook, what, least_share=0.85):
    """On every screen all of it shows, in text of at least that share of 1/37 of the screen."""
    for width, height in SCREENS:
        notebook.page.set_viewport_size({"width": width, "height": height})
        notebook.settle()
        slide, where = notebook.page.evaluate(MEASURE), f"{what} at {width}×{height}"
        assert slide["top"] >= 0 and slide["bottom"] <= height and not slide["cut"], where
        assert slide["left"] >= 0 and slide["right"] <= width, where
        assert 20 * slide["scale"] >= least_share * min(height, width * 0.625) / 37, where


@pytest.mark.parametrize("name", NAMES)
def test_every_slide_fits_and_a_clicker_works_after_any_control(open_notebook, name):
    kinds = [cell["metadata"]["slideshow"]["slide_type"] for cell in cells(name)]
    steps = [i for i, kind in enumerate(kinds) if kind != "skip"]
    with open_notebook(name) as notebook:
        page = notebook.page
        notebook.run_all()
        notebook.present()
        for index in steps:
            page.wait_for_function(f"{PANEL}.content.activeCellIndex === {index}", timeout=5000)
            if kinds[index] == "slide":  # its later steps already have their places
                assert_fits(notebook, f"cell {index}")
            cell = page.locator(".jp-Cell.jp-mod-active")
            explorer = cell.locator(".cardlab-explorer")
            if explorer.locator(".noUi-handle").count() and index % 2:
                notebook.drag(explorer)
            elif explorer.count():
                notebook.use(explorer)
            if (source := cell.get_by_text("Show the source")).count():
                source.click()
                assert_fits(notebook, f"the source in cell {index}", 0.5)
                source.click()
            assert notebook.active_cell() == index
            page.keyboard.press("PageDown" if index % 2 or cell.locator(":focus").count() else " ")


def test_a_long_answer_and_its_verdict_stay_on_the_slide(open_notebook):
    with open_notebook("03-baccarat.ipynb") as notebook:
        notebook.run_all()
        notebook.present()
        cell, keys = notebook.cell("def my_play_baccarat"), notebook.page.keyboard
        index = notebook.active_cell()
        notebook.settle()
        cell.locator(".cm-line", has_text="...").click()
        for line in range(15):
            keys.type(f"\nprint({line})" if line < 3 else f"\nstep = {line}")
        keys.press("Shift+Enter")
        cell.get_by_text("Wrong.").wait_for(timeout=20_000)
        assert notebook.active_cell() == index
        assert_fits(notebook, "the verdict", 0.5)


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_comments_can_be_read_in_both_themes(open_cells):
    with open_cells("x = 1  # a comment") as notebook:
        for theme, light in [("Dark", "false"), ("Light", "true")]:
            notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
            notebook.page.wait_for_selector(f"body[data-jp-theme-light={light}]", state="attached")
            notebook.page.wait_for_selector("#jupyterlab-splash", state="detached")
            colours = notebook.page.get_by_text("# a comment").evaluate(
                "e => [getComputedStyle(e).color,"
                " getComputedStyle(e.closest('.jp-InputArea-editor')).backgroundColor]"
            )
            dim, bright = sorted(map(luminance, colours))
            assert (bright + 0.05) / (dim + 0.05) >= 4.5, theme
