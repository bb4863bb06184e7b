import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.lessons import ROOT


def test_binder_has_the_same_environment():
    assert (ROOT / "binder/environment.yml").read_bytes() == (ROOT / "environment.yml").read_bytes()
    assert b"\r" not in (ROOT / "binder/postBuild").read_bytes()


def test_every_route_installs_one_set_of_versions_that_names_no_index():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = sum(project["dependency-groups"].values(), project["project"]["dependencies"])
    lines = (ROOT / "etc/versions.txt").read_text().splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; [^/]*)?", line) for line in lines)
    pinned = {line.partition("==")[0] for line in lines}
    assert {re.match(r"[\w-]+", requirement)[0] for requirement in wanted} <= pinned
    for route in ("run.py", "README.md", "binder/postBuild"):
        assert "etc/versions.txt" in (ROOT / route).read_text("utf-8")


@pytest.fixture
def clone(tmp_path):
    """A copy of the project that has been set up once."""
    if not (uv := shutil.which("uv") or shutil.which("uv", path=ROOT / ".uv/bin")):
        pytest.skip("These tests follow run.py, which has not been used here.")
    ours = shutil.ignore_patterns(".*", "tests", "site", "__pycache__")
    folder = shutil.copytree(ROOT, tmp_path / "course", ignore=ours)
    (folder / ".uv/bin").mkdir(parents=True)
    shutil.copy(uv, folder / ".uv/bin")
    assert starts(folder)
    return folder


def starts(folder):
    run = subprocess.run([sys.executable, folder / "run.py", "--version"], capture_output=True)
    return run.returncode == 0 and run.stdout.splitlines()[-1].startswith(b"4.")


def test_it_starts_after_a_move_a_pull_and_a_set_up_that_was_cut_off(clone):
    folder = clone.rename(clone.with_name("term two é"))
    assert starts(folder)
    (folder / "etc/plugin/plugin.js").write_text("// newer")
    assert starts(folder)
    installed = folder / ".venv/share/jupyter/labextensions/cardlab/plugin.js"
    assert installed.read_text() == "// newer"

    (folder / ".uv/bin/uv").write_bytes(b"\x7fELF and no more")
    shutil.rmtree(folder / ".venv/bin")
    assert starts(folder)
