"""Two ways to shuffle: by sorting on random keys, and by swapping."""

import random
import time
import warnings
from collections.abc import Iterable
from typing import TypeVar

from ._checks import brief, new_list, optional_seed, whole
from .rng import BBS_MODULUS, bbs_seq

T = TypeVar("T")

GOOD_SEED = 1320173001


class WeakSeedWarning(UserWarning):
    """The seed gives a shuffle that is plainly not random."""


def shuffle(a: Iterable[T], seed: int | None = None) -> list[T]:
    """A new list of the items of a, sorted by keys from bbs_seq."""
    items = new_list(a)
    seed = int(time.time()) if seed is None else whole("seed", seed)
    n = len(items)  # 1. Count the items.
    pairs = []  # 2. Start an empty list of pairs.
    keys = bbs_seq(seed, n)  # 3. Get a key for each item.
    _warn_if_weak(keys)
    for i in range(n):  # 4. Pair each key with its item.
        pairs.append((keys[i], items[i]))
    pairs.sort(key=lambda pair: pair[0])  # 5. Sort by the key alone.
    shuffled = [item for key, item in pairs]  # 6. Collect the items.
    return shuffled  # 7. Return them.


def permute(a: Iterable[T], seed: int | None = None) -> list[T]:
    """A new list of the items of a, in a fair random order (the Fisher–Yates shuffle)."""
    items = new_list(a)
    for i, j in enumerate(swap_partners(len(items), seed)):
        items[i], items[j] = items[j], items[i]
    return items


def swap_partners(n: int, seed: int | None) -> list[int]:
    """For each position but the last, the position it swaps with: itself or a later one."""
    generator = random.Random(optional_seed(seed))
    return [i + int(generator.random() * (n - i)) for i in range(n - 1)]


def _warn_if_weak(keys: list[int]) -> None:
    """Say so if these keys, of which the seed is the first, make a poor shuffle."""
    if len(keys) < 2:
        return
    if len(set(keys)) < len(keys):
        why = "its keys repeat, and items with equal keys stay in their old order"
    elif keys[0] < BBS_MODULUS / 100:
        why = "it is the first item's key, and so small that this item stays at or near the top"
    elif keys[0] >= BBS_MODULUS:
        why = "it is the first item's key, and so large that this item always goes to the bottom"
    else:
        return
    message = f"Seed {brief(keys[0])} is weak: {why}. Try seed {GOOD_SEED}, or use permute."
    warnings.warn(message, WeakSeedWarning, stacklevel=3)
