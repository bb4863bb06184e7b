import pytest

from tests.browser.jupyter import PANEL
from tests.lessons import NAMES, cells

EDGES = """() => {
    const cells = [...document.querySelectorAll('.jp-deck-mod-onscreen')];
    const wide = cells.flatMap(c => [...c.querySelectorAll('.cm-scroller, .jp-OutputArea-output')]);
    return [
        cells[0].getBoundingClientRect().top,
        cells.at(-1).getBoundingClientRect().bottom,
        wide.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent),
    ];
}"""


@pytest.mark.parametrize("name", NAMES)
def test_every_slide_fits_and_the_keys_work_after_an_explorer(open_notebook, name):
    kinds = [cell["metadata"]["slideshow"]["slide_type"] for cell in cells(name)]
    with open_notebook(name) as notebook:
        page = notebook.page
        notebook.run_all()
        notebook.go_to(0)
        notebook.command("deck:start")
        page.wait_for_selector(".jp-deck-mod-visible")
        for index in (i for i, kind in enumerate(kinds) if kind != "skip"):
            page.wait_for_function(f"{PANEL}.content.activeCellIndex === {index}", timeout=5000)
            top, bottom, too_wide = page.evaluate(EDGES)
            assert top >= 0 and bottom <= 720 and not too_wide, f"cell {index}"
            explorer = page.locator(".jp-Cell.jp-mod-active .cardlab-explorer")
            key = "PageDown" if index % 2 or explorer.count() else "Space"  # as a clicker sends
            if explorer.locator(".noUi-handle").count() and index % 2:
                notebook.drag(explorer)
            elif explorer.count():
                notebook.use(explorer)
                if explorer.locator(".noUi-handle:focus").count():
                    key = "Space"  # a slider that has the keyboard keeps Page Down for itself
            if explorer.locator("input").count() and key == "PageDown":
                explorer.locator("input").first.press("Enter")
                explorer.locator("input:focus").wait_for(state="detached")
            assert notebook.active_cell() == index
            page.keyboard.press(key)
