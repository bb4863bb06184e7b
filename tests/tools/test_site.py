"""What the site command refuses. tests/site builds the real thing."""

import pytest

from tools import site


def test_a_folder_of_other_files_is_left_alone(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("mine")
    assert site.main(["--out", str(tmp_path)]) == 1
    assert "not an earlier site" in capsys.readouterr().err and (tmp_path / "thesis.txt").exists()


def test_a_repository_is_an_owner_and_a_name(capsys):
    with pytest.raises(SystemExit):
        site.main(["--repo", 'cards"><script>'])
    assert "Give OWNER/REPO" in capsys.readouterr().err
