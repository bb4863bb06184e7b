"""Each lesson from top to bottom on one core. Needs Linux."""

import os
import tempfile
import time
from statistics import median

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tests.lessons import HOMEWORK, NAMES, cells

PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def table():
    yield "Lesson", "Seconds", "Against the imports alone", "Kernel's peak MB"
    if not hasattr(os, "sched_setaffinity"):
        yield "needs Linux", "", "", ""
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # the kernel inherits this
    imports = "import numpy, ipywidgets\nfrom matplotlib.figure import Figure"
    sources = {"The imports alone": [imports]}
    sources |= {name: [c["source"] for c in cells(name, "code")] for name in NAMES + HOMEWORK}
    rounds = [{name: run(code) for name, code in sources.items()} for _ in range(3)]
    os.sched_setaffinity(0, cores)
    seconds = {name: median(results[name][0] for results in rounds) for name in sources}
    for name, time_taken in seconds.items():
        ratio, peak = time_taken / seconds["The imports alone"], rounds[-1][name][1]
        yield name.removesuffix(".ipynb"), f"{time_taken:.1f}", f"{ratio:.1f}×", f"{peak:.0f}"


def run(sources):
    """The seconds and the peak megabytes of a notebook with these cells."""
    notebook = new_notebook(cells=[new_code_cell(source) for source in [*sources, PEAK]])
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
        elapsed = time.perf_counter() - start
    return elapsed, int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
