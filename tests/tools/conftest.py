import pytest

from tests.tools.handins import rows
from tools.mark import main


@pytest.fixture
def mark(tmp_path, monkeypatch):
    """Marks the files, given by name, and returns the table's rows."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()

    def run(sheet, *options, **files):
        for name, data in files.items():
            (tmp_path / "in" / f"{name}.ipynb").write_bytes(data)
        if main([str(sheet), "in", "--out", "out", *options]) == 0:
            return {
                file.removesuffix(".ipynb"): row for file, row in rows(tmp_path / "out").items()
            }
        return None

    return run
