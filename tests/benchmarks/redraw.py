"""From a key press to the new picture, timed inside Chromium."""

import tempfile
from pathlib import Path
from statistics import median

import nbformat

from tests.benchmarks.redraw_cases import CASES, SEED
from tests.browser.jupyter import CHROMIUM, serve
from tests.lessons import ROOT

CHANGES = 25
# Looks at every frame. A frame with no finished picture in it is a flash.
WATCH = """output => {
    const look = () => {
        const box = output.querySelector('.cardlab-picture, .jp-RenderedImage');
        const images = [...(box?.querySelectorAll('img') ?? [])];
        return box && images.every(i => i.complete && i.naturalWidth) ? box.innerHTML : null;
    };
    const seen = window.seen = {times: [], blank: 0, heights: new Set(), last: 0, pressed: null};
    let before = look();
    window.onpress = event => { seen.pressed = event.timeStamp };
    addEventListener('keydown', onpress, true);
    addEventListener('mouseup', event => { seen.released = event.timeStamp }, true);
    const frame = () => {
        const now = look();
        seen.heights.add(output.offsetHeight);
        if (now === null) seen.blank++;
        else if (now !== before) {
            before = now;
            seen.last = performance.now();
            if (seen.pressed !== null) seen.times.push(seen.last - seen.pressed);
            seen.pressed = null;
        }
        requestAnimationFrame(frame);
    };
    frame();
}"""


def measure(notebook, control):
    """The median milliseconds, the blank frames, the heights seen, and the lag after a drag."""
    page = notebook.page
    notebook.run_all()
    page.wait_for_selector(".cardlab-picture, .jp-RenderedImage img")
    page.wait_for_timeout(1000)
    output = page.locator(".jp-Cell-outputArea").first
    output.evaluate(WATCH)
    handle = output.locator(".noUi-handle" if control == "slider" else "input").first
    for i in range(1, CHANGES + 1):
        if control == "seed":
            handle.fill(str(SEED + i))
        handle.press("ArrowRight" if control == "slider" else "Enter")
        page.wait_for_timeout(500 + i)  # idle meanwhile, and out of step with the frames
    times, blank, heights = page.evaluate("[seen.times, seen.blank, seen.heights.size]")
    lag = ""
    if control == "slider":
        handle.hover()
        box = handle.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] - 90, box["y"], steps=60)
        page.mouse.up()
        page.wait_for_timeout(3000)
        lag = f"{max(page.evaluate('seen.last - seen.released'), 0):.0f}"
    return median(times), blank, heights, lag


def table():
    yield (
        "Explorer",
        "ms",
        "`interact` ms",
        "Ratio",
        "Target",
        "Blank frames",
        "Heights",
        "ms after a drag",
    )
    if not CHROMIUM:
        yield "needs chromium on the PATH", *[""] * 7
        return
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder, "course")
        course.mkdir()
        with serve(Path(folder)) as open_notebook:
            for number, (name, (control, target, *_)) in enumerate(CASES.items()):
                results = []
                for side in (2, 3):
                    source = (
                        f"import sys; sys.path.append({str(ROOT)!r})\n"
                        "from tests.benchmarks.redraw_cases import CASES\n"
                        f"CASES[{name!r}][{side}]()"
                    )
                    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
                    cells = [nbformat.v4.new_code_cell(source)]
                    path = course / f"{number}-{side}.ipynb"
                    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
                    with open_notebook(path.name) as notebook:
                        results.append(measure(notebook, control))
                (ours, *smooth), (peer, *rough) = results
                pairs = [f"{a} ({b})" if a != "" else "" for a, b in zip(smooth, rough)]
                yield (
                    name,
                    f"{ours:.0f}",
                    f"{peer:.0f}",
                    f"{peer / ours:.1f}×",
                    f"{target}×",
                    *pairs,
                )
