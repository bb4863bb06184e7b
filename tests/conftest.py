import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def key(tmp_path_factory):
    """A folder with every notebook solved and run, as python3 run.py key writes it."""
    from tools.key import main

    folder = tmp_path_factory.mktemp("key")
    assert main(["--out", str(folder)]) == 0
    return folder
