"""Marks many hand-ins at once, on as many cores as the system's limits allow."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

from tqdm import tqdm

from .handins import HandIn
from .job import NotebookLimits
from .marked import Marked, mark_one
from .sheet import Sheet

_STOPPING_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_OPEN_FILES_A_WORKER = 8
_OPEN_FILES_OF_OUR_OWN = 16


def mark_all(files: list[HandIn], sheet: Sheet, limits: NotebookLimits) -> list[Marked]:
    """A Python file that a notebook imports is part of that hand-in, and gets no mark."""
    stop = Event()

    earlier = {number: signal.signal(number, _interrupt_once) for number in _STOPPING_SIGNALS}
    pool = ThreadPoolExecutor(worker_count())
    try:
        futures = [pool.submit(mark_one, file, files, sheet, limits, stop) for file in files]
        for future in tqdm(as_completed(futures), total=len(files), unit="file"):
            future.result()  # A fault in the sheet stops everything at once.
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for number, handler in earlier.items():
            signal.signal(number, handler)
    everyone = [future.result() for future in futures]
    helpers = {path for marked in everyone for path in marked.helpers}
    return [marked for marked in everyone if marked.path not in helpers]


def _interrupt_once(*_: object) -> None:
    """A second Ctrl+C must not cut short the ending of the workers."""
    for number in _STOPPING_SIGNALS:
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt


def worker_count() -> int:
    count = os.cpu_count() or 1
    if sys.platform == "linux":
        count = len(os.sched_getaffinity(0))
    if sys.platform != "win32":
        import resource

        open_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        if open_files != resource.RLIM_INFINITY:
            count = min(count, (open_files - _OPEN_FILES_OF_OUR_OWN) // _OPEN_FILES_A_WORKER)
    return max(count, 1)
