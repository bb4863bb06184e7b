"""Each lesson from top to bottom on one core. Needs Linux."""

import os
import tempfile
import time

import nbformat
from nbclient import NotebookClient

from tests.lessons import NAMES, NOTEBOOKS

PEAK = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def table():
    yield "Lesson", "Seconds (limit 20)", "Kernel's peak MB (limit 350)"
    if not hasattr(os, "sched_setaffinity"):
        yield "needs Linux", "", ""
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # the kernel inherits this
    for name in NAMES:
        notebook = nbformat.read(NOTEBOOKS / name, as_version=4)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
            elapsed = time.perf_counter() - start
        peak = int(notebook.cells[-1].outputs[0].text) * 1024 / 1e6
        yield name.removesuffix(".ipynb"), f"{elapsed:.1f}", f"{peak:.0f}"
    os.sched_setaffinity(0, cores)
