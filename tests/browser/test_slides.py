"""Coding live in a lecture hall. test_lessons.py walks through every slide."""

import re

from tests.browser.slides import assert_fits


def test_a_long_answer_and_its_verdict_stay_on_the_slide(open_notebook):
    with open_notebook("03-baccarat.ipynb") as notebook:
        notebook.run_cell("import cardlab")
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
