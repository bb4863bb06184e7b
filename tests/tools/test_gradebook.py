"""What Canvas and Moodle will import. docs/marking.md gives their rules, with sources."""

import csv
import io

import pytest

from tests.tools.handins import SHEET, typed, zipped
from tools.command import Refused
from tools.mark import main
from tools.marking import gradebook
from tools.marking.exports import read_export
from tools.marking.identity import owner_of
from tools.marking.marked import Marked
from tools.marking.students import by_student

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Homework 1 (81),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Lee, Kim",4711,s1,klee,A,4.00,,80.00
"Lee, Kim",4712,s2,klee2,B,,,
"Müller, Zoë",4713,s3,zm,A,EX,7.50,75.00
"Ruiz, José",4714,s4,jr,A,1.00,2.00,20.00
"""
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)
Participant 11,Kim Lee,Submitted,,100.00,Yes,-
Participant 12,Kim Lee,Submitted,50.00,100.00,Yes,"Monday, 5 October 2026, 9:00 AM"
Participant 13,Zoë Müller,No submission,,100.00,Yes,-
"""
GERMAN = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert
Teilnehmer/in11;Kim Lee;Abgegeben;;7,5;Ja;-
"""


def table(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def filled_in(tmp_path, data, totals, column=None):
    """The rows to import, and who was left out. totals has each path's typed name and total."""
    (tmp_path / "export.csv").write_bytes(data)
    export = read_export(tmp_path / "export.csv", column)
    files = [
        Marked(path, owner_of(path, "01-rng"), name, total=total)
        for path, (name, total) in totals.items()
    ]
    left_out = gradebook.fill_in(export, by_student(files), 3)
    return table(gradebook.to_bytes(export).decode("utf-8")), left_out


def with_separator(text, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(table(text))
    return out.getvalue()


AS_SAVED = {
    "as exported": lambda text: text.encode("utf-8-sig"),
    "Excel, semicolons": lambda text: with_separator(text, ";").encode("cp1252"),
    "Excel, Unicode text": lambda text: with_separator(text, "\t").encode("utf-16"),
    "a title and empty rows": lambda text: f"Autumn,,,\n\n{text},,,\n\n".encode(),
}


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_canvas_gets_its_own_file_back_with_only_the_marks_changed(save, tmp_path):
    totals = {
        "leekim_4711_1_01-rng.ipynb": ("Kim Lee", 1),
        "leekim_4711_2_01-rng-1.ipynb": ("Kim Lee", 2),
        "leekim_LATE_4712_3_01-rng.ipynb": ("Kim Lee", 0),
        "ruizjose_4714_4_scan.pdf": ("", None),
        "gone_9_5_01-rng.ipynb": ("Al Gone", 3),
    }
    rows, left_out = filled_in(tmp_path, save(CANVAS), totals, "homework 1")
    expected = table(CANVAS)
    expected[3][6], expected[4][6] = "6.67", "0.00"
    assert rows == expected
    assert left_out == [
        "ruizjose_4714_4_scan.pdf has no total",
        "gone_9_5_01-rng.ipynb matches nobody",
    ]


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_moodle_gets_its_worksheet_back_with_only_the_grades_changed(save, tmp_path):
    totals = {
        "Kim Lee_11_assignsubmission_file/01-rng.ipynb": ("", 3),
        "Participant_12_assignsubmission_file_01-rng.ipynb": ("", 1),
        "Team A_13_assignsubmission_file/01-rng.ipynb": ("", 3),
    }
    rows, left_out = filled_in(tmp_path, save(MOODLE), totals)
    expected = table(MOODLE)
    expected[1][3], expected[2][3] = "100.00", "33.33"
    assert rows == expected and len(left_out) == 1 and left_out[0].startswith("Team A")


def test_a_number_that_only_looks_like_an_id_gives_nobody_else_the_mark(tmp_path):
    totals = {
        "zm_4714_20261013_x.ipynb": ("Zoë Müller", 0),
        "jr_2026_10_12.ipynb": ("José Ruiz", 3),
    }
    rows, left_out = filled_in(tmp_path, CANVAS.encode(), totals, "Homework 1")
    assert [row[6] for row in rows[3:]] == ["", "", "0.00", "10.00"] and not left_out


def test_students_are_told_apart_unless_they_are_surely_one():
    def pages(**typed_names):
        owners = {path: owner_of(f"{path}.ipynb", "sheet") for path in typed_names}
        return len(by_student([Marked(path, owners[path], typed_names[path]) for path in owners]))

    assert pages(**{"01-rng": "Alex", "01-rng (1)": "Alex"}) == 2
    assert pages(**{"alex": "Alex", "alex (1)": "alex"}) == 1
    assert pages(hw_1_20261012_ada="Ada", hw_1_20261013_bo="Bo") == 2
    assert pages(**{"शर्माप्रिया_4_902_a": "", "शर्माप्रिया_4_902_a (1)": ""}) == 1


def test_a_worksheet_in_another_language(tmp_path):
    totals = {"Kim Lee_11_assignsubmission_file_/a.ipynb": ("", 2)}
    rows, _ = filled_in(tmp_path, GERMAN.encode(), totals)
    assert rows[0][1] == "Vollständiger Name" and rows[1][3:5] == ["5.00", "7,5"]


def test_with_no_id_only_a_name_that_is_one_students_is_matched(tmp_path):
    totals = {"a.ipynb": ("zoë MÜLLER", 3), "b.ipynb": ("Kim Lee", 3)}
    totals |= {"c.ipynb": ("José Ruiz", 3), "d.ipynb": ("José Ruiz", 0)}
    rows, left_out = filled_in(tmp_path, CANVAS.encode(), totals, "Homework 1 (81)")
    assert [row[6] for row in rows[3:]] == ["", "", "10.00", "2.00"]
    assert [line[0] for line in left_out] == ["b", "c", "d"]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (CANVAS, None, r"Give --column(?s:.*)Quiz \(70\)\n  Homework 1 \(81\)$"),
        (CANVAS, "Homework 2", "Give --column"),
        (CANVAS.replace("10.00", ""), "Homework 1", "no Points Possible for Homework 1"),
        (MOODLE.replace("100.00", "Pass"), None, "no Maximum Grade"),
        ("name,mark\nKim,1\n", None, "not a CSV export from Canvas"),
        (MOODLE.partition("\n")[2], None, "header right above"),
        (MOODLE.replace("\n", "\n,,,-\n", 1), None, "header right above"),
        ("", None, "not a CSV export from Canvas"),
    ],
)
def test_a_file_that_will_not_do_is_refused_with_the_cause(text, column, cause, tmp_path):
    with pytest.raises(Refused, match=cause):
        filled_in(tmp_path, text.encode(), {}, column)


def test_from_the_zip_to_the_gradebook(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"leekim_4712_3_01-rng.ipynb": typed(), "who_1_2_01-rng.ipynb": typed()}
    (tmp_path / "in.zip").write_bytes(zipped(files))
    (tmp_path / "export.csv").write_text(CANVAS, "utf-8")
    options = ["--out", "out", "--gradebook", "export.csv", "--column", "Quiz"]
    assert main([str(SHEET), "in.zip", *options]) == 0
    written = (tmp_path / "out/gradebook.csv").read_bytes()
    assert written.startswith(b"Student,ID,") and b'"Lee, Kim",4712,s2,klee2,B,5.00,,' in written
    assert "who_1_2_01-rng.ipynb matches nobody" in capsys.readouterr().out


def test_a_pdf_beside_a_notebook_does_not_keep_its_mark_out(tmp_path):
    totals = {"Zoë Müller.ipynb": ("", 3), "Zoë Müller.pdf": ("", None)}
    rows, left_out = filled_in(tmp_path, MOODLE.encode(), totals)
    assert rows[3][3] == "100.00" and left_out == ["Zoë Müller.pdf has no total"]


@pytest.mark.parametrize("path", ["kim.lee/hw1.ipynb", "kim.lee.zip/hw1.ipynb", "kim.lee.ipynb"])
def test_a_short_surname_is_not_taken_for_a_files_ending(path):
    assert owner_of(path, "01-rng").name == "kim.lee"
