"""The spreadsheet, the feedback pages and the summary."""

import csv
import io
import re
import unicodedata
from collections import Counter
from html import escape

from cardlab.exercises.result import Result

from .marked import Marked, questions
from .plan import Sheet

PAGE_START = '<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="cardlab">\n'
_STYLE = """<meta name="viewport" content="width=device-width">
<style>
body { font: 17px/1.4 sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }
pre { background: #f5f5f5; padding: 8px 12px; border-radius: 6px; overflow: auto; font-size: 14px }
blockquote { white-space: pre-wrap; margin: 0; padding-left: 1em; border-left: 3px solid #bbb }
</style>
"""


def by_student(everyone: list[Marked]) -> list[list[Marked]]:
    """Each student's files together. Where there are several, each gets a note of the others."""
    groups: dict[str, list[Marked]] = {}
    for marked in everyone:
        groups.setdefault(marked.student.casefold(), []).append(marked)
    for group in groups.values():
        for marked in group if len(group) > 1 else []:
            others = ", ".join([other.file for other in group if other is not marked][:5])
            marked.notes.append(f"The same student also handed in {others}.")
    return list(groups.values())


def spreadsheet(sheet: Sheet, everyone: list[Marked]) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark."""
    rows: list[list[str | int]] = [
        ["file", "student", *sheet.exercises, "total", *questions(sheet), "notes"]
    ]
    for marked in everyone:
        marks = [marked.mark(name) for name in sheet.exercises]
        written = [marked.written.get(title, "") for title in questions(sheet)]
        rows.append([marked.file, marked.student, *marks, sum(marks), *written])
        rows[-1].append(" ".join(marked.notes))
    table = io.StringIO()
    csv.writer(table).writerows([map(_as_text, row) for row in rows])
    return table.getvalue().encode("utf-8-sig", "replace")


def _as_text(value: str | int) -> str | int:
    """An apostrophe keeps a spreadsheet from taking text for a formula."""
    if isinstance(value, int):
        return value
    text = _harmless(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _harmless(text: str) -> str:
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def pages(sheet: Sheet, students: list[list[Marked]]) -> dict[str, bytes]:
    """One page for each student, by a file name that is safe on any system."""
    made: dict[str, bytes] = {}
    for files in students:
        name = escape(files[0].student)
        heading = f"<title>{name}</title>\n<h1>{name}</h1>\n"
        page = PAGE_START + _STYLE + heading + "".join(_section(sheet, one) for one in files)
        words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", files[0].student.casefold()))
        stem = "-".join(words)[:50] or "student"
        names = (f"{stem}{f'-{i}' * (i > 1)}-feedback.html" for i in range(1, len(made) + 2))
        made[next(name for name in names if name not in made)] = page.encode(errors="replace")
    return made


def _section(sheet: Sheet, marked: Marked) -> str:
    total = sum(map(marked.mark, sheet.exercises))
    parts = [f"<h2>{escape(marked.file)}: {total} of {len(sheet.exercises)}</h2>"]
    parts += [f"<p>{escape(note)}</p>" for note in marked.notes]
    for title, code in marked.code.items():
        verdict = Result(*marked.verdicts[title])._repr_html_() if title in marked.verdicts else ""
        if code or verdict:
            parts += [
                f"<h3>{escape(title)}</h3>",
                f"<pre>{escape(code)}</pre>" * bool(code),
                verdict,
            ]
    for words in marked.written.values():
        parts += [
            "<h3>In your words</h3>",
            f"<blockquote>{escape(words or '(nothing)')}</blockquote>",
        ]
    return "\n".join(parts) + "\n"


def summary(sheet: Sheet, everyone: list[Marked]) -> str:
    """How many solved each exercise, and the mistakes to teach again."""
    judged = [marked for marked in everyone if marked.verdicts]
    width = max(map(len, sheet.exercises))
    lines = [f"Marked {len(judged)} of {len(everyone)} files. Solved:"]
    for name in sheet.exercises:
        lines.append(f"  {name:<{width}}  {sum(m.mark(name) for m in judged)} of {len(judged)}")
    mistakes = Counter(
        (name, _in_general(feedback))
        for marked in judged
        for name, (status, feedback) in marked.verdicts.items()
        if status == "wrong"
    )
    lines += ["The commonest mistakes:"] * bool(mistakes)
    for (name, mistake), count in mistakes.most_common(10):
        lines.append(f"  {count:>3}  {name}: {_harmless(mistake)[:160]}")
    return "\n".join(lines)


def _in_general(feedback: str) -> str:
    """A verdict's first line without its places, so that the same mistake counts together."""
    first = feedback.partition("\n")[0]
    return re.sub(
        r"\b(Line|Cell) \d+", lambda m: f"A {m[1].lower()}", re.sub(r" on line \d+", "", first)
    )
