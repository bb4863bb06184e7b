"""Time and memory at one size, and at ten times that size."""

import tempfile
import tracemalloc
from pathlib import Path

from cardlab import permute, read_pbn
from cardlab.lab import clock_counts, position_counts
from tests.benchmarks.speed import START, YEAR, deals, games, search, seconds
from tests.samples import HAND1_PBN


def megabytes(job, n):
    """The memory that the result keeps, and the peak on top of that."""
    tracemalloc.start()
    result = job(n)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return kept / 1e6, (peak - kept) / 1e6


def table():
    yield "Job", "Size", "Seconds", "At 10×", "Working MB", "At 10×", "Result MB", "At 10×"
    with tempfile.TemporaryDirectory() as folder:
        for n in (100, 2000, 20_000):
            Path(folder, str(n)).write_text(f'[Board "1"]\n[Deal "{HAND1_PBN}"]\n\n' * n)
        for name, job, n in [
            ("deal_many", deals, 200_000),
            ("simulate_baccarat", games, 10**7),
            ("find_seeds", search, YEAR),
            ("clock_counts", lambda n: clock_counts(START, START + n), 100_000),
            ("position_counts", lambda n: position_counts(permute, range(n)), 5000),
            ("read_pbn", lambda n: read_pbn(Path(folder, str(n))), 2000),
        ]:
            times = [f"{seconds(job, size, 5):.3f}" for size in (n, 10 * n)]
            kept, working = zip(*(megabytes(job, size) for size in (n, 10 * n)))
            yield f"`{name}`", f"{n:,}", *times, *(f"{mb:.1f}" for mb in working + kept)
