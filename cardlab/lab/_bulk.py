"""What the bulk experiments share: work in blocks, and exactly fair draws."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

# Small enough to stay in the processor's cache and to be interrupted promptly.
# A seed's simulated games and deals depend on this number, so it must never change.
BLOCK = 65_536

Draws = NDArray[np.unsignedinteger[Any]]


def blocks(start: int, stop: int, progress: bool, size: int = BLOCK) -> Iterator[tuple[int, int]]:
    """The first number and the length of each block of range(start, stop)."""
    with tqdm(total=stop - start, unit_scale=True) if progress else nullcontext() as bar:
        for first in range(start, stop, size):
            length = min(size, stop - first)
            yield first, length
            if bar is not None:
                bar.update(length)


def falling_draws(source: np.random.PCG64, size: int, count: int) -> Iterator[Draws]:
    """count fair draws below size, then count below size - 1, and so on. The size is even."""
    for left in range(size - 1, 0, -2):
        if size * size < 65_536:  # One random number serves twice, as quotient and remainder.
            both = _draw_below(source, (left + 1) * left, count)
            quotient = both // np.uint16(left)
            yield quotient.astype(np.uint8)
            yield (both - quotient * np.uint16(left)).astype(np.uint8)
        else:
            yield _draw_below(source, left + 1, count)
            yield _draw_below(source, left, count)


def _draw_below(source: np.random.PCG64, limit: int, count: int) -> NDArray[np.uint16]:
    """count numbers, each equally likely to be any of range(limit), for a limit of 2 to 65,535.

    Only the raw stream is used, split little-endian, because NumPy promises that it will not
    change. Words that overshoot the last whole share are drawn again, so nothing is favoured.
    """
    words = source.random_raw((count + 3) // 4).astype("<u8", copy=False).view("<u2")[:count]
    draws: NDArray[np.uint16] = words // np.uint16(65_536 // limit)
    again = np.flatnonzero(draws >= limit)
    if again.size:
        draws[again] = _draw_below(source, limit, again.size)
    return draws
