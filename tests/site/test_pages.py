"""Every page, as a reader meets it on a phone and at a desk."""

from urllib.parse import unquote, urldefrag, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.lessons import HOMEWORK, NAMES, NOTEBOOKS, ROOT, cells

NOTEBOOK_PAGES = {f"notebooks/{n}".replace(".ipynb", ".html"): n for n in NAMES + HOMEWORK}
DOCS = [f"docs/{path.stem}.html" for path in sorted(ROOT.glob("docs/*.md"))]
LOOK = """() => {
    const all = selector => [...document.querySelectorAll(selector)];
    const shown = e => e.checkVisibility({contentVisibilityAuto: true});
    return {
        sideways: document.documentElement.scrollWidth - innerWidth,
        links: all('a[href]').map(a => a.href),
        broken: all('img').filter(i => !i.complete || !i.naturalWidth).map(i => i.alt),
        images: all('article img').length,
        open: all('article details[open]').length,
        folded: all('article .tag_hide-output').map(c => all('.cell_output').some(
            output => c.contains(output) && shown(output))),
        text: document.querySelector('article').textContent,
    };
}"""
# With every answer opened: the cards that are cut off, and how small the plots have become.
READABLE = """() => {
    document.querySelectorAll('details').forEach(d => d.open = true);
    const cards = [...document.querySelectorAll('article [style*="border-radius:5px"]')];
    const plots = [...document.querySelectorAll('article img[width="800"]')];
    const cut = cards.filter(card => card.getBoundingClientRect().right >
        card.closest('[role=img]').getBoundingClientRect().right);
    const least = Math.min(800, ...plots.map(plot => plot.clientWidth));
    return [cut.length, least, document.documentElement.scrollWidth - innerWidth];
}"""


@pytest.mark.parametrize("size", [(390, 844), (1280, 720)], ids=["phone", "desk"])
@pytest.mark.parametrize("name", ["index.html", "README.html", *NOTEBOOK_PAGES, *DOCS])
def test_a_page_is_whole_folded_and_fits(site, page, name, size):
    failed = []
    page.on("response", lambda response: response.ok or failed.append(response.url))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(site.url + name)
    seen = page.evaluate(LOOK)
    assert (seen["sideways"], seen["broken"], seen["open"], failed) == (0, [], 0, [])
    for link in (link for link in seen["links"] if "127.0.0.1" in link):
        target = site.folder / unquote(urlsplit(link).path).removeprefix("/course/")
        assert target.is_file(), link
        anchor = urldefrag(link).fragment
        assert not anchor or f'id="{anchor}"' in target.read_text("utf-8"), link
    if name in NOTEBOOK_PAGES:
        code = cells(NOTEBOOK_PAGES[name], "code")
        assert seen["folded"] == [False] * sum("collapsed" in cell["metadata"] for cell in code)
        stored = "".join(str(cell["outputs"]) for cell in code)
        assert seen["images"] == stored.count("<img ") + stored.count("image/png':")
        stills = sum("for live controls" in str(cell["outputs"]) for cell in code)
        assert seen["text"].count("for live controls") == stills
    text = page.locator("article p").first.bounding_box()
    assert text["x"] >= 10 and text["x"] + text["width"] <= size[0] - 10
    cut, least_plot, sideways = page.evaluate(READABLE)
    assert cut == sideways == 0 and least_plot >= 600
    if name == "index.html":
        assert (
            page.locator("article").get_by_text("Teaching it?").bounding_box()["y"] < size[1] - 20
        )


@pytest.mark.parametrize(("name", "notebook"), NOTEBOOK_PAGES.items())
def test_a_notebooks_page_offers_the_same_file_three_ways(site, page, name, notebook):
    page.goto(site.url + name)
    run, download, binder = page.locator(".launch a").evaluate_all("all => all.map(a => a.href)")
    assert run == f"{site.url}lite/lab/index.html?path={notebook}"
    assert page.request.get(download).body() == (NOTEBOOKS / notebook).read_bytes()
    assert "/gh/owner/cards/" in binder and binder.endswith(f"tree/notebooks/{notebook}")


def test_a_teachers_page_has_maths_and_a_folded_model(site):
    page = BeautifulSoup(
        (site.folder / "notebooks/homework/week-5.html").read_bytes(), "html.parser"
    )
    assert [maths.text for maths in page.select(".math")] == [r"\(x^2\)"]
    assert "the_model" in page.select_one(".tag_hide-input details:not([open])").text
    assert page.find("a", string="Download week5_models.py")


def test_search_and_the_dark_theme(site, page):
    page.emulate_media(color_scheme="dark")
    page.goto(site.url + "search.html?q=detective")
    page.locator("#search-results a", has_text="ace of spades").first.click()
    assert page.locator("html").get_attribute("data-theme") == "dark"


def test_nothing_names_the_machine_that_built_it(site, tmp_path_factory):
    for path in [*site.folder.rglob("*.html"), *site.folder.glob("lite/*.json")]:
        assert str(tmp_path_factory.getbasetemp()) not in path.read_text("utf-8"), path
