"""A page for each student, and a zip of the pages that Canvas or Moodle can hand out."""

import io
import zipfile

from cardtutor.checker import Reason, Result

from ..templates import render
from .sheet import Sheet
from .students import Student

PAGE_START = b'<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="cardlab">\n'
# In a notebook these tell the student what to do next. On a page it is too late for that.
_WORDING: dict[Reason | None, str] = {
    Reason.SOLVED: "Right.",
    Reason.BLANK: "Not attempted.",
}


def page(student: Student, sheet: Sheet) -> bytes:
    html = render("feedback.html", student=student, sheet=sheet, wording=_wording)
    return PAGE_START + html.encode(errors="replace")


def _wording(verdict: Result) -> str:
    return _WORDING.get(verdict.reason, f"{verdict.status.capitalize()}. {verdict.feedback}")


def upload_name(student: Student) -> str | None:
    """Both systems find the student from the start of the name that they gave the hand-in."""
    owner = student.best.owner
    if owner.system == "Moodle":  # It splits the name at underscores.
        return f"{owner.name.replace('_', ' ')}_{owner.id}_assignsubmission_file_feedback.html"
    is_a_file = owner.own_path not in ("text.html", "link.html")  # Canvas takes no reply to those.
    if owner.system == "Canvas" and is_a_file:
        return f"{owner.prefix}feedback.html"
    return None


def zipped(pages: dict[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in pages.items():
            archive.writestr(name, content)
    return data.getvalue()
