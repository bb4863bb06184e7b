import re
import tomllib

from cardlab._save_hook import WIDGET_TYPE, keep_stills
from cardlab.explorers import explore_hand
from tests.lessons import ROOT


def test_binder_has_the_same_environment():
    assert (ROOT / "binder/environment.yml").read_bytes() == (ROOT / "environment.yml").read_bytes()
    assert b"\r" not in (ROOT / "binder/postBuild").read_bytes()


def test_conda_and_uv_ask_for_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    conda = re.findall(r"- (\S+)", (ROOT / "environment.yml").read_text().replace("-base", ""))
    assert {*project["project"]["dependencies"], *project["dependency-groups"]["course"]} <= set(
        conda
    )


def test_saving_keeps_our_still_and_leaves_other_widgets_alone():
    data, metadata = explore_hand()._repr_mimebundle_()
    ours, theirs = {"data": data, "metadata": metadata}, {"data": {WIDGET_TYPE: {}}, "metadata": {}}
    assert WIDGET_TYPE in data
    keep_stills({"cells": [{"outputs": [ours, theirs, {"text": "hello"}]}, {"source": ""}]})
    assert set(ours["data"]) == {"text/plain", "text/html"} and WIDGET_TYPE in theirs["data"]
