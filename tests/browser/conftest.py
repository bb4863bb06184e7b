import os
import shutil
from importlib.util import find_spec

import pytest

from tests.browser.jupyter import CHROMIUM, serve
from tests.lessons import NOTEBOOKS


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("jupyter")


@pytest.fixture(scope="module")
def open_notebook(folder):
    if not (CHROMIUM and find_spec("playwright")):
        stop = pytest.fail if os.environ.get("CARDLAB_REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need Playwright, and chromium on the PATH.")
    shutil.copytree(NOTEBOOKS, folder / "course")
    with serve(folder) as opener:
        yield opener
