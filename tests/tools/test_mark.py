import os
import signal
import subprocess
import sys
import time
import zipfile

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from cardlab.exercises import mystery_cards
from cardlab.lab import find_seeds
from tests.lessons import NAMES, NOTEBOOKS, RELEASED
from tests.tools.handins import SHEET, marks, rows, typed
from tools.mark import main
from tools.marking import handins


def test_a_released_lesson_is_a_sheet_and_answers_may_use_its_cells(mark):
    sheet = RELEASED / "03-baccarat.ipynb"
    changes = {
        "def my_score_hand(hand):\n    ...": "def my_score_hand(hand):\n"
        "    return sum(map(card_value, hand)) % 10",
        "my_low_seeds = ...": "my_low_seeds = (0.293, spades[:2])",
        "my_stand = ...": "my_stand = (len(player) + len(banker) + 1, 0.06)",
        "*Double-click here, and explain in two sentences why the player gets those cards, and "
        "why they hurt.*": '+ "Small" keys,\nsmall cards.',
    }
    row = mark(sheet, one=typed("", changes, sheet))["one"]
    assert marks(row) == "10011" and row["written_1"] == '\'+ "Small" keys,\nsmall cards.'


def test_a_personal_exercise_uses_the_hand_ins_name(mark):
    sheet = NOTEBOOKS / "homework/02-shuffle.ipynb"
    (seed,) = find_seeds(mystery_cards("Ada"), 1577836800, 1609459200)
    lent = {"my_seed = ...": f"my_seed = {seed}", "student=student": "student='Ada'"}
    search = {"my_seed = ...": "my_seed = find_seeds(evidence, new_year(2020), new_year(2021))"}
    table = mark(
        sheet,
        ada=typed("Ada", lent, sheet),
        bo=typed("Bo", lent, sheet),
        cy=typed("Cy", search, sheet, move_to_top="my_seed = find"),
    )
    assert [marks(table[name]) for name in ("ada", "bo", "cy")] == ["001", "000", "001"]


def test_the_instructors_own_sheet_alone_decides(mark, tmp_path, capsys):
    (tmp_path / "set").mkdir()
    (tmp_path / "set/extra.py").write_text(
        "from cardlab.exercises import add_exercise\nadd_exercise('size', len, [('ab',), ('',)])"
    )
    sources = [
        "import extra\nfrom cardlab.exercises import add_exercise, check",
        "def twice(x):\n    return 2 * x\nadd_exercise('double', twice, [(1,), (5,)])",
        "def mine(x):\n    ...\ncheck('double', mine)",
        "def count(text):\n    pass\ncheck('size', count)",
    ]
    sheet = tmp_path / "set/own.ipynb"
    nbformat.write(new_notebook(cells=list(map(new_code_cell, sources))), sheet)
    table = mark(
        sheet,
        right=typed(
            "", {"    ...": "    return x + x", "pass": "return text.count('') - 1"}, sheet
        ),
        cheat=typed("", {"    ...": "    return 3 * x", "return 2 * x": "return 3 * x"}, sheet),
        copy=typed("", {"    ...": "    return twice(x)"}, sheet, added=["check('dice', 1)"]),
    )
    assert [marks(table[name]) for name in ("right", "cheat", "copy")] == ["11", "00", "00"]
    (tmp_path / "set/extra.py").unlink()
    assert mark(sheet, "--replace") is None
    assert "checks size, but never adds it" in capsys.readouterr().err


def test_an_earlier_table_is_kept_unless_asked_and_git_sees_nothing(mark, tmp_path, capsys):
    subprocess.run(["git", "init", "-q"], check=True)
    assert list(mark(SHEET, first=b"")) == ["first"]
    assert subprocess.check_output(["git", "status", "--porcelain"]) == b""
    (tmp_path / "in/first.ipynb").unlink()
    assert mark(SHEET, second=b"") is None and "--replace" in capsys.readouterr().err
    assert list(rows(tmp_path / "out")) == ["first.ipynb"]
    assert list(mark(SHEET, "--replace")) == ["second"]
    assert os.listdir(tmp_path / "out/feedback") == ["second-feedback.html"]


def test_a_notebook_is_stopped_at_its_time_limit(mark):
    slow = typed("Z", added=["import time", *(f"time.sleep(0.3 + {i} * 0)" for i in range(30))])
    row = mark(SHEET, "--seconds", "3", slow=slow)["slow"]
    assert marks(row) == "000" and "Stopped at the limit of 3 seconds" in row["notes"]


@pytest.mark.parametrize(
    ("sheet", "source", "out", "cause"),
    [
        ("none.ipynb", "a.zip", "out", "no file none.ipynb"),
        ("a.zip", "a.zip", "out", "can't be the sheet: it is a zip"),
        (NOTEBOOKS / NAMES[0], "a.zip", "out", "has no exercise"),
        (SHEET, "nowhere", "out", "There is no nowhere"),
        (SHEET, "in", "out", "holds 0 files"),
        (SHEET, "bad.zip", "out", "damaged zip"),
        (SHEET, "a.zip", "out", "over the limit of 1 MB"),
        (SHEET, "a.zip", NOTEBOOKS / "marks", "which students get"),
        (SHEET, "a.zip", "a.zip", "is a file"),
    ],
)
def test_a_bad_request_is_refused_at_once(mark, monkeypatch, capsys, sheet, source, out, cause):
    monkeypatch.setattr(handins, "MOST_ZIP_MB", 1)
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive, open("bad.zip", "w"):
        archive.writestr("a.ipynb", b" " * 2_000_000)
    assert main([str(sheet), source, "--out", str(out)]) == 1
    assert cause in capsys.readouterr().err and not os.path.exists("out")


@pytest.mark.skipif(os.name != "posix", reason="Ctrl+C is sent as a signal.")
def test_ctrl_c_leaves_no_kernel_and_no_file(tmp_path):
    (tmp_path / "in").mkdir()
    for name in "abcd":
        stuck = [f"open({str(tmp_path / 'began')!r}, 'w').close()", "9 ** 9 ** 9"]
        (tmp_path / f"in/{name}.ipynb").write_bytes(typed(name, added=stuck))
    command = [sys.executable, "-m", "tools.mark", SHEET, "in", "--out", "out"]
    run = psutil.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    while not (tmp_path / "began").exists() and run.poll() is None:
        time.sleep(0.1)
    kernels = run.children(recursive=True)
    for _ in range(2):
        run.send_signal(signal.SIGINT)
    errors = run.communicate(timeout=60)[1]
    assert "No marks were written" in errors and "Traceback" not in errors
    assert kernels and psutil.wait_procs(kernels, timeout=5)[1] == []
    assert os.listdir(tmp_path / "out") == []
