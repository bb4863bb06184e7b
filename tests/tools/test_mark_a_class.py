"""One zip that holds every kind of hand-in, marked once by the real command."""

import json
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import pytest

from cardlab import lcg_seq
from cardlab.views import show_source
from tests.lessons import NOTEBOOKS, RELEASED
from tests.tools.handins import BLANK_CRACK, BLANK_PERIOD, CRACK, PERIOD, SHEET, SOLVED, rows, typed

DEF = "def my_period(x0, a, c, m):\n    "
CHECK = 'check("period", my_period)'
PASTED = str(show_source(lcg_seq)).replace("def lcg_seq", "def buggy_lcg")
MOODLE = "Zoë Ng_4711_assignsubmission_file_/01-rng.ipynb"


def period(student, code, **more):
    return typed(student, SOLVED | {BLANK_PERIOD: code}, **more)


# Each file: its bytes, then the student, the three marks and a note that a teacher would give.
CLASS = {
    "ada.ipynb": (typed("Ada Lovelace"), "Ada Lovelace", "111", "also handed in ada (1).ipynb"),
    "ada (1).ipynb": (period("ada  lovelace", BLANK_PERIOD), "ada lovelace", "101", "ada.ipynb"),
    MOODLE: (typed(), "Zoë Ng", "111", "No name was typed"),
    "kimbo_LATE_12_34_01-rng.ipynb.json": (typed(" "), "kimbo", "111", "No name"),
    "by email/José Ruiz/01-rng.ipynb.txt": (b"\xef\xbb\xbf" + typed(""), "José Ruiz", "111", "No"),
    "blank.ipynb": (SHEET.read_bytes(), "blank", "000", "No name"),
    "forged.ipynb": (
        typed("F", {CHECK: "check = print"}).replace(
            "○ Not attempted".encode(), "✓ Right".encode()
        ),
        *("F", "000", ""),
    ),
    "syntax.ipynb": (period("S", DEF + "return (1"), "S", "101", "syntax error on line 2"),
    "endless.ipynb": (period("E", DEF + "while x0 + a + c + m: print(m * 'x')"), "E", "101", ""),
    "endless cell.ipynb": (typed("EC", added=["while True: pass"]), "EC", "111", "still running"),
    "huge.ipynb": (period("H", DEF + "return [0] * 10**9"), "H", "101", ""),
    "input.ipynb": (period("I", DEF + "return input()", added=["input()"]), "I", "101", "input()"),
    "exit.ipynb": (period("X", DEF + "exit()", added=["exit()"]), "X", "101", "called exit()"),
    "crash.ipynb": (period("C", "import os\n" + DEF + "os._exit(1)"), "C", "101", ""),
    "no check.ipynb": (typed("N", SOLVED | {CHECK: ""}), "N", "111", ""),
    "above the blank.ipynb": (typed("A", {}, added=[f"{PERIOD}\n{CHECK}"]), "A", "010", ""),
    "renamed.ipynb": (typed("R", SOLVED | {"my_period": "cycle"}), "R", "111", ""),
    "moved.ipynb": (typed("M", move_to_top="def my_crack"), "M", "111", ""),
    "magics.ipynb": (period("G", "%%time\n" + PERIOD, added=["!touch x\n%pwd"]), "G", "111", ""),
    "copy.ipynb": (
        period("K", "from cardlab.lab import lcg_period as my_period"),
        *("K", "101", "period is a copy"),
    ),
    "pasted.ipynb": (
        typed("P", {'check("bug_lcg"': PASTED + 'check("bug_lcg"'}),
        *("P", "000", "bug_lcg is a copy"),
    ),
    "peeked.ipynb": (typed("L", added=['solution("period")']), "L", "111", "solution('period')"),
    "markup.ipynb": (period("=1+1<script>", DEF + "return '<script>'"), "'=1+1<script>", "101", ""),
    "old.ipynb": (
        typed("", {BLANK_CRACK: CRACK}, RELEASED / "01-rng.ipynb"),
        *("old", "001", "No name"),
    ),
    "../../escape.ipynb": (b"", "escape", "000", "the file is empty"),
    "cut.ipynb": (typed()[:900], "cut", "000", "the notebook is damaged"),
    "odd.ipynb": (json.dumps({"cells": [7]}).encode(), "odd", "000", "damaged"),
    "big.ipynb": (b" " * 20_000_001, "big", "000", "over the limit of 20 MB"),
    "scan.pdf": (b"%PDF-1.7", "scan", "000", "it is a PDF"),
    "notes.txt": (b"Sorry!", "notes", "000", "it is not a notebook"),
    "other.ipynb": (
        typed("W", {}, NOTEBOOKS / "homework/04-bridge.ipynb"),
        *("W", "000", "wrong notebook, with bug_hcp"),
    ),
}
CLUTTER = ["__MACOSX/._ada.ipynb", "by email/.ipynb_checkpoints/ada-checkpoint.ipynb"]


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "a" / "b"
    folder.mkdir(parents=True)
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, (data, *_) in (CLASS | dict.fromkeys(CLUTTER, [typed()])).items():
            archive.writestr(name, data)
    before = (folder / "class.zip").read_bytes()
    command = ["-m", "tools.mark", SHEET, "class.zip", "--out", "out", "--seconds", "80"]
    run = subprocess.run([sys.executable, *command], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert (folder / "class.zip").read_bytes() == before
    return SimpleNamespace(out=folder / "out", rows=rows(folder / "out"), run=run)


@pytest.mark.parametrize("file", CLASS)
def test_each_hand_in_gets_the_mark_that_a_teacher_would_give(marked, file):
    _, student, marks, note = CLASS[file]
    *row, notes = marked.rows[file].values()
    assert row == [file, student, *marks, str(marks.count("1"))], notes
    assert note in notes if note else not notes


def test_the_table_has_a_row_for_each_file_and_opens_in_excel(marked):
    assert set(marked.rows) == set(CLASS)
    heading = b"\xef\xbb\xbffile,student,bug_lcg,period,crack_lcg,total,notes\r\n"
    assert (marked.out / "marks.csv").read_bytes().startswith(heading)
    everything = {path.name for path in marked.out.parents[2].rglob("*") if path.suffix != ".html"}
    assert everything == {"a", "b", "class.zip", "out", "marks.csv", "feedback"}


def test_each_student_has_one_page_with_their_code_and_verdicts_as_text(marked):
    pages = {path.name: path.read_text("utf-8") for path in marked.out.glob("feedback/*")}
    assert len(pages) == len(CLASS) - 1 and not any("<script" in page for page in pages.values())
    ada = pages["ada-lovelace-feedback.html"]
    assert PERIOD in ada and "ada.ipynb: 3 of 3" in ada and "ada (1).ipynb: 2 of 3" in ada
    assert "return &#x27;&lt;script&gt;&#x27;" in pages["1-1-script-feedback.html"]
    assert "stopped in the loop on line 2" in pages["e-feedback.html"]
    assert "Your answer crashed Python" in pages["c-feedback.html"]
    assert sys.platform != "linux" or "MemoryError" in pages["h-feedback.html"]


def test_it_warns_shows_progress_and_ends_with_what_to_teach_again(marked):
    assert "no sandbox" in marked.run.stderr and f"{len(CLASS)}/{len(CLASS)}" in marked.run.stderr
    run = [marks for _, _, marks, _ in CLASS.values()][:-7]
    solved = sum(marks[1] == "1" for marks in run)
    assert f"period     {solved} of {len(run)}" in marked.run.stdout
    assert "period: A cell has a syntax error" in marked.run.stdout.split("commonest mistakes")[1]
