"""The sort-by-key shuffle of a new deck, for millions of consecutive seeds."""

import math
import warnings
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .._input.arguments import check_size, short_repr, whole_number
from ..cards import Cards, parse_cards
from ..rng import BBS_MODULUS as M
from ..rng import BBS_PRIMES
from ._bulk import BLOCK, blocks
from .fairness import Counts, tally

_SIEVE_DEPTH = 12  # cards compared for every seed, before the few survivors are shuffled in full
_BYTES_PER_SEED = 40


def clock_counts(start: int, stop: int, *, discard: int = 0, progress: bool = False) -> Counts:
    """position_counts(shuffle, range(start, stop)), but fast, and able to discard early keys."""
    start, stop = _span(start, stop)
    discard = whole_number("discard", discard, 0, 1000)
    counts = np.zeros((52, 52), dtype=np.int64)
    for first, length in blocks(start, stop, progress, size=4096):
        tally(counts, _decks(first, np.arange(length), discard))
    return counts


def find_seeds(cards: Cards, start: int, stop: int, *, progress: bool = False) -> list[int]:
    """Every seed in range(start, stop) for which shuffle(new_deck(), seed) begins with cards."""
    top = [card.number for card in parse_cards(cards)]
    if not top or len(set(top)) < len(top):
        cause = "names a card twice" if top else "names no card"
        raise ValueError(
            f'{short_repr(cards)} {cause}. Give the top cards of a deck, such as "4S 10C".'
        )
    start, stop = _span(start, stop)
    check_size((stop - start) // min(math.perm(52, len(top)), M), _BYTES_PER_SEED, "seeds")

    seen = top[:_SIEVE_DEPTH]
    unseen = [card for card in range(1, 52) if card not in top][: _SIEVE_DEPTH - len(seen)]
    in_order = [*pairwise(seen), *((seen[-1], card) for card in unseen)]
    tables = [_key_table(prime, seen + unseen) for prime in BBS_PRIMES]
    found: list[int] = []
    for first, length in blocks(start, stop, progress):
        keys = {card: _keys(tables, card, first, length) for card in seen + unseen}
        possible = np.ones(length, dtype=bool)
        for above, below in in_order:
            possible &= keys[above] <= keys[below]
        if (offsets := np.flatnonzero(possible)).size:
            fits = (_decks(first, offsets)[:, : len(top)] == top).all(axis=1)
            found += [first + offset for offset in offsets[fits].tolist()]
            check_size(len(found), _BYTES_PER_SEED, "seeds")
    return found


def _span(start: int, stop: int) -> tuple[int, int]:
    start, stop = whole_number("start", start), whole_number("stop", stop)
    if start > stop:
        message = f"start {short_repr(start)} is after stop {short_repr(stop)}: no seed is tried."
        warnings.warn(f"{message} Are they the wrong way round?", stacklevel=3)
        return start, start
    return start, stop


KeyTable = dict[int, NDArray[np.uint32]]


def _key_table(prime: int, cards: list[int]) -> KeyTable:
    """One prime's share of each card's key, for seeds 0, 1, 2 …

    By the Chinese remainder theorem a key is the sum of two shares, each of which depends only on
    the seed modulo one prime. So a block's keys are two slices added, with no squaring.
    """
    other = M // prime
    weight = other * pow(other, -1, prime)  # 1 modulo this prime, 0 modulo the other
    table, x = {}, np.arange(prime, dtype=np.uint64)
    for card in range(max(cards) + 1):
        if card in cards:
            table[card] = np.resize((x * weight % M).astype(np.uint32), prime + BLOCK)
        x = x * x % prime
    return table


def _keys(tables: list[KeyTable], card: int, first: int, length: int) -> NDArray[np.uint32]:
    """That card's key for each of length seeds from first."""
    if card == 0:  # the seed itself; anything from M up sorts last
        return np.arange(length, dtype=np.uint32) + np.uint32(min(first, M))
    p, q = (table[card][first % prime :][:length] for table, prime in zip(tables, BBS_PRIMES))
    total = p + q
    return np.minimum(total, total - np.uint32(M), out=total)  # below M, subtracting wraps round


def _decks(first: int, offsets: NDArray[np.intp], discard: int = 0) -> NDArray[np.int64]:
    """The shuffled card numbers for the seeds first + offsets, one deck to a row."""
    keys = np.empty((discard + 52, len(offsets)), dtype=np.int64)
    keys[0] = offsets + min(first, M)
    x = (offsets.astype(np.int64) + first % M) % M
    for row in keys[1:]:
        square = x * x
        x = np.subtract(square, square // M * M, out=row)  # NumPy's // is much faster than its %
    # With the card number in a key's low bits, equal keys keep their order, as in a stable sort.
    tagged = np.ascontiguousarray(keys[discard:].T) * 64 + np.arange(52)
    tagged.sort(axis=1)
    return tagged & 63
