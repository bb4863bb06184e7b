"""Mark a class: run each hand-in afresh, and write marks.csv and a feedback page for each student.

This runs students' code with your rights, and is no sandbox. Use an account, container or
virtual machine that holds nothing of value: see docs/marking.md.
"""

import argparse
import sys
from pathlib import Path

from cardlab.pbn.files import replace_file
from cardlab.views.picture import printable

from .command import Refused, exit_status
from .marking import feedback, gradebook, table
from .marking.exports import Export, read_export
from .marking.handins import hand_ins
from .marking.job import NotebookLimits
from .marking.output import Output
from .marking.pool import mark_all
from .marking.sheet import Sheet, read_sheet
from .marking.students import Student, by_student
from .private import keep_from_git

_WARNING = "This runs students' code with your rights, and is no sandbox: see docs/marking.md."


def mark(options: argparse.Namespace) -> None:
    """Nothing is written until every hand-in is marked."""
    sheet = read_sheet(options.sheet)
    output = Output(options.out)
    output.check_is_free(options.replace)
    export = None
    paths_to_skip = [*output.paths, sheet.path]
    if options.gradebook:
        export = read_export(options.gradebook, options.column)
        paths_to_skip.append(options.gradebook)
        keep_from_git(options.gradebook)
    elif options.column:
        raise Refused("--column picks a column of the file that --gradebook names. Give both.")
    with hand_ins(options.handed_in, sheet.path.stem, paths_to_skip) as files:
        keep_from_git(options.handed_in)
        output.prepare()
        print(_WARNING, file=sys.stderr)
        everyone = mark_all(files, sheet, NotebookLimits(options.seconds, options.memory))
    students = by_student(everyone)
    lines = write_marks(students, sheet, output)
    if export:
        lines += write_gradebook(export, students, sheet, output)
    elif output.gradebook.exists():
        lines.append(f"Take care: {output.gradebook} is from an earlier marking.")
    for line in lines + table.summary(sheet, everyone):
        print(printable(table.without_control_characters(line)))


def write_marks(students: list[Student], sheet: Sheet, output: Output) -> list[str]:
    """Returns what to tell the teacher, as write_gradebook does."""
    replace_file(output.table, table.marks_csv(sheet, students))
    pages = {student.page: feedback.page(student, sheet) for student in students}
    output.write_pages(pages)
    lines = [f"Wrote {output.table}, and {len(pages)} pages in {output.pages}."]
    to_upload = {}
    for student in students:
        if name := feedback.upload_name(student):
            to_upload[name] = pages[student.page]
    if to_upload:
        replace_file(output.zip, feedback.zipped(to_upload))
        lines.append(f"Wrote {output.zip}, with {len(to_upload)} pages named for a bulk upload.")
    elif output.zip.exists():
        lines.append(f"Take care: {output.zip} is from an earlier marking.")
    return lines


def write_gradebook(
    export: Export, students: list[Student], sheet: Sheet, output: Output
) -> list[str]:
    left_out = gradebook.fill_in(export, students, len(sheet.exercises))
    replace_file(output.gradebook, gradebook.to_bytes(export))
    title = export.rows[0][export.column]
    filled_in = len(students) - len(left_out)
    lines = [f"Wrote {output.gradebook}: {filled_in} marks out of {export.points:g}, in {title}."]
    return lines + [f"  Not in it: {line}." for line in left_out]


def positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 1 or more")
    return int(text)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python3 run.py mark", description=__doc__)
    add = parser.add_argument
    add("sheet", metavar="SHEET", type=Path, help="the notebook that was set")
    add("handed_in", metavar="HANDED_IN", type=Path, help="a folder or a zip")
    add("--out", metavar="FOLDER", type=Path, required=True)
    add("--gradebook", metavar="FILE", type=Path, help="Canvas's export, or Moodle's worksheet")
    add("--column", metavar="NAME", help="the assignment, if Canvas's export has several")
    add("--replace", action="store_true", help="write over an earlier marking")
    add("--seconds", type=positive_number, default=240, help="for each notebook (240)")
    add("--memory", metavar="MB", type=positive_number, default=2000, help="for each (2000)")
    options = parser.parse_args(arguments)
    return exit_status(lambda: mark(options), "No marks were written.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
