"""How fair is a shuffle? Counted over many seeds, or worked out exactly for riffles."""

import math
import warnings
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from .._input.arguments import check_size, short_repr, whole_number
from .._input.guards import WeakSeedWarning

Counts = NDArray[np.int64]
Shuffler = Callable[[list[int], int], Any]

NOISE_LIMIT = 4  # standard deviations; a fair shuffle passes it about once in 30,000 tries
LEAST_EXPECTED = 5  # in each bin: with fewer, finding no bias means little


def position_counts(
    shuffler: Shuffler, seeds: Iterable[int], n: int = 52, *, progress: bool = False
) -> Counts:
    """How often shuffler(items, seed) puts each card at each position: [card, position]."""
    n = whole_number("The number of cards n", n, 1)
    check_size(n * n, 8, "counts")
    if not callable(shuffler):
        raise TypeError(
            f"{short_repr(shuffler)} is not a function. Give its bare name, as in shuffle."
        )
    if not isinstance(seeds, Iterable):
        raise TypeError(f"seeds is {short_repr(seeds)}, not a collection. Try range(10_000).")
    counts = np.zeros((n, n), dtype=np.int64)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", WeakSeedWarning)
        orders = (_order(shuffler, seed, n) for seed in (tqdm(seeds) if progress else seeds))
        while batch := list(islice(orders, 1 + 50_000 // n)):
            tally(counts, np.array(batch, dtype=np.intp))
    return counts


def _order(shuffler: Shuffler, seed: int, n: int) -> list[int]:
    cards = list(range(n))
    result = shuffler(cards.copy(), whole_number("seed", seed))
    try:
        order = list(result)
        if sorted(order) == cards:
            return order
    except (TypeError, ValueError):
        pass
    raise ValueError(
        f"With seed {short_repr(seed)} the shuffler returned {short_repr(result)}, which is not a "
        f"rearrangement of its {n} items. It must return a list that has each of them once."
    )


def tally(counts: Counts, orders: NDArray[Any]) -> None:
    """Add decks, one to a row, to the counts."""
    np.add.at(counts.reshape(-1), (orders * len(counts) + np.arange(len(counts))).ravel(), 1)


def bias_score(counts: Counts) -> float:
    """How far the counts are from fair, in standard deviations of a fair shuffle's noise."""
    n = len(counts)
    # Every row and column has a fixed total, which makes Pearson's sum too large by n / (n - 1).
    return misfit(counts, counts.mean(), (n - 1) ** 2, (n - 1) / n) if n > 1 else 0.0


def misfit(counts: NDArray[Any], expected: Any, freedom: int, scale: float = 1) -> float:
    """Pearson's chi-square, put on the normal scale by Wilson and Hilferty's cube root."""
    chi_square = scale * float(((counts - expected) ** 2 / expected).sum())
    variance = 2 / (9 * freedom)
    return (math.cbrt(chi_square / freedom) - 1 + variance) / math.sqrt(variance)


def riffle_distance(riffles: int, n: int = 52) -> Fraction:
    """The total variation distance from fair after that many riffles (Bayer and Diaconis)."""
    riffles, n = (
        whole_number("riffles", riffles, 0, 1000),
        whole_number("The number of cards n", n, 1, 520),
    )
    orders = [1]  # orders[r]: how many orders have r + 1 rising runs (the Eulerian numbers)
    for size in range(2, n + 1):
        pairs = enumerate(zip([*orders, 0], [0, *orders]))
        orders = [(r + 1) * same + (size - r) * fewer for r, (same, fewer) in pairs]
    packets, every_order = 2**riffles, math.factorial(n)
    every_way = packets**n
    ways = math.comb(packets + n - 1, n)  # to reach one given order with r + 1 rising runs
    excess = 0
    for r, count in enumerate(orders):
        excess += count * max(ways * every_order - every_way, 0)
        ways = ways * (packets - r - 1) // (packets + n - r - 1)
    return Fraction(excess, every_way * every_order)
