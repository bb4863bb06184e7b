"""Mark a class: run each hand-in afresh, and write marks.csv and a feedback page for each student.

This runs students' code with your rights, and is no sandbox. Use an account, container or
virtual machine that holds nothing of value: see "Setting and marking" in docs/teaching.md.
"""

import argparse
import asyncio
import os
import signal
import sys
from pathlib import Path

from tqdm import tqdm

from cardlab.pbn.files import replace_file
from cardlab.views.picture import printable

from .command import Refused
from .marking import report
from .marking.handins import HandIn, hand_ins
from .marking.kernel import Limits
from .marking.marked import Marked, mark_one
from .marking.plan import Sheet
from .private import check_not_published, keep_from_git

_STOPS = (signal.SIGINT, signal.SIGTERM)


def mark(sheet_path: Path, source: Path, out: Path, limits: Limits, replace: bool) -> str:
    """Nothing is written until every hand-in is marked. Returns the summary."""
    sheet, table, feedback = Sheet.read(sheet_path), out / "marks.csv", out / "feedback"
    check_not_published(out)
    for earlier in (table, feedback):
        if earlier.exists() and not replace:
            raise Refused(f"{earlier} may hold your edits. Add --replace, or change --out.")
    with hand_ins(source, without=out) as files:
        for path in (source, table, feedback):
            keep_from_git(path)
        out.mkdir(parents=True, exist_ok=True)
        print(str(__doc__).partition("\n\n")[2], file=sys.stderr)
        everyone = asyncio.run(_mark_all(sheet, files, limits))
    pages = report.pages(sheet, report.by_student(everyone))
    feedback.mkdir(exist_ok=True)
    for old in feedback.glob("*.html"):
        if old.name not in pages and old.read_bytes().startswith(report.PAGE_START.encode()):
            old.unlink()
    for name, page in pages.items():
        replace_file(feedback / name, page)
    replace_file(table, report.spreadsheet(sheet, everyone))
    return (
        f"Wrote {table}, and {len(pages)} pages in {feedback}.\n{report.summary(sheet, everyone)}"
    )


async def _mark_all(sheet: Sheet, files: list[HandIn], limits: Limits) -> list[Marked]:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    free_core = asyncio.Semaphore(cores or 1)

    async def one(file: HandIn) -> Marked:
        async with free_core:
            marked = await mark_one(sheet, file, limits)
        bar.update()
        return marked

    def stop(*_: object) -> None:
        """Only once, so that a second Ctrl+C can't cut short the ending of the kernels."""
        for task in tasks:
            if not task.cancelling():
                task.get_loop().call_soon_threadsafe(task.cancel)

    tasks = [asyncio.create_task(one(file)) for file in files]
    earlier = [signal.signal(number, stop) for number in _STOPS]
    try:
        with tqdm(total=len(files), unit="file") as bar:
            return await asyncio.gather(*tasks)
    finally:
        stop()
        await asyncio.gather(*tasks, return_exceptions=True)
        for number, handler in zip(_STOPS, earlier):
            signal.signal(number, handler)


def _positive(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 1 or more")
    return int(text)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python3 run.py mark", description=__doc__)
    add = parser.add_argument
    add("sheet", metavar="SHEET", type=Path, help="the notebook that was set")
    add("handed_in", metavar="HANDED_IN", type=Path, help="a folder or a zip")
    add("--out", metavar="FOLDER", type=Path, required=True)
    add("--replace", action="store_true", help="write over an earlier marks.csv")
    add("--seconds", type=_positive, default=240, help="for each notebook (240)")
    add("--memory", metavar="MB", type=_positive, default=2000, help="for each notebook (2000)")
    options = parser.parse_args(arguments)
    limits = Limits(options.seconds, options.memory)
    try:
        summary = mark(options.sheet, options.handed_in, options.out, limits, options.replace)
    except (Refused, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except (KeyboardInterrupt, asyncio.CancelledError):
        print("Stopped. No marks were written.", file=sys.stderr)
        return 130
    print(printable(summary))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
