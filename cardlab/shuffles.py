"""Two ways to shuffle: by sorting on random keys, and by swapping."""

import random
import time
import warnings
from collections.abc import Iterable, Sized
from typing import TypeVar

from ._chararray import CharArray
from ._checks import brief, check_size, optional_seed, whole
from ._notation import names_cards
from .rng import BBS_MODULUS, bbs_seq

T = TypeVar("T")

GOOD_SEED = 1320173001


class WeakSeedWarning(UserWarning):
    """The seed gives a shuffle that is plainly not random."""


def shuffle(a: Iterable[T], seed: int | None = None) -> list[T]:
    """A new list of the items of a, sorted by keys from bbs_seq."""
    items = _new_list(a)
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
    items = _new_list(a)
    for i, j in enumerate(swap_partners(len(items), seed)):
        items[i], items[j] = items[j], items[i]
    return items


def swap_partners(n: int, seed: int | None) -> list[int]:
    """For each position but the last, the position it swaps with: itself or a later one."""
    generator = random.Random(optional_seed(seed))
    return [i + int(generator.random() * (n - i)) for i in range(n - 1)]


def _new_list(a: Iterable[T]) -> list[T]:
    """A new list of the items, unless shuffling them can't be what was meant."""
    if isinstance(a, set | frozenset) or not isinstance(a, Iterable):
        raise TypeError(
            f"{brief(a)} does not hold items in an order. Give a list: new_deck(), say."
        )
    if isinstance(a, str) and names_cards(a):
        raise TypeError(f"{brief(a)} is text, so its letters would be shuffled. Use parse_cards.")
    if isinstance(a, CharArray) and a.ndim > 1:
        raise TypeError(f"Only the {len(a)} rows of this array would be shuffled. Use deal().")
    if isinstance(a, Sized):
        check_size(len(a), 40, "items")
    return list(a)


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
