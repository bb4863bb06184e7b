"""Marking a class, beside a plain loop of jupyter execute over the same files."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.tools.handins import BLANK_PERIOD, SHEET, SOLVED, rows, typed

WRONG = "def my_period(x0, a, c, m):\n    return len(set(lcg_seq(x0, m + 1, a, c, m)))"


def table():
    yield "Job", "Notebooks", "Seconds", "Peak MB, kernels included", "Against the loop"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ours = {size: mark(folder / str(size), size) for size in (12, 120)}
        start = time.perf_counter()
        for file in sorted(folder.glob("120/in/*")):
            execute = [Path(sys.executable).with_name("jupyter"), "execute", file]
            subprocess.run(execute, check=True, capture_output=True)
        loop = time.perf_counter() - start
    for size, (seconds, peak) in ours.items():
        ratio = f"{loop / seconds:.1f}×" if size == 120 else ""
        yield "`mark`", str(size), f"{seconds:.0f}", f"{peak / 1e6:.0f}", ratio
    yield "`jupyter execute` loop", "120", f"{loop:.0f}", "", ""


def mark(folder, size):
    """The seconds and peak bytes for a class in which every third student has one mistake."""
    (folder / "in").mkdir(parents=True)
    for i in range(size):
        changes = SOLVED if i % 3 else SOLVED | {BLANK_PERIOD: WRONG}
        (folder / f"in/{i}.ipynb").write_bytes(typed(f"Student {i}", changes))
    command = [sys.executable, "-m", "tools.mark", SHEET, "in", "--out", "out"]
    start, peak = time.perf_counter(), 0
    run = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while run.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [run, *run.children()]))
        time.sleep(0.2)
    seconds = time.perf_counter() - start
    assert sum(int(row["total"]) for row in rows(folder / "out").values()) == size * 8 // 3
    return seconds, peak
