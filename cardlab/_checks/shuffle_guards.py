"""What the two shuffles refuse, and the warning about a weak seed."""

import time
import warnings
from collections.abc import Iterable, Sized
from typing import Any

from .._notation.card_text import names_cards
from .._notation.chararray import CharArray
from ..rng import BBS_MODULUS, bbs_seq
from . import MAX_BYTES, Checked, brief, check_size, count_items, guard, listed, optional_seed

GOOD_SEED = 1320173001


class WeakSeedWarning(UserWarning):
    """The seed gives a shuffle that is plainly not random."""


@guard
def permute(a: Iterable[Any], seed: int | None) -> Checked:
    return {"a": _items(a, bytes_each=60), "seed": optional_seed(seed)}


@guard
def shuffle(a: Iterable[Any], seed: int | None) -> Checked:
    """The message leaves the seed out, so that Python shows it once in a loop over many."""
    items, seed = _items(a, bytes_each=200), optional_seed(seed)
    if why := _weakness(int(time.time()) if seed is None else seed, len(items)):
        message = f"This seed is weak: {why}. Try seed {GOOD_SEED}, or use permute."
        warnings.warn(message, WeakSeedWarning, stacklevel=3)
    return {"a": items, "seed": seed}


def _items(a: Iterable[Any], bytes_each: int) -> list[Any]:
    """A list of the items, unless shuffling them can't be what was meant."""
    if isinstance(a, set | frozenset) or not isinstance(a, Iterable):
        raise TypeError(
            f"{brief(a)} does not hold items in an order. Give a list: new_deck(), say."
        )
    if isinstance(a, str) and names_cards(a):
        raise TypeError(f"{brief(a)} is text, so its letters would be shuffled. Use parse_cards.")
    if isinstance(a, CharArray) and a.ndim > 1:
        raise TypeError(f"Only the {len(a)} rows of this array would be shuffled. Use deal().")
    if isinstance(a, Sized):
        check_size(count_items(a, 1) if isinstance(a, range) else len(a), bytes_each, "items")
    return a if type(a) is list else listed("a", a, MAX_BYTES // bytes_each)


def _weakness(seed: int, n: int) -> str:
    if n < 2:
        return ""
    keys = bbs_seq(seed, n)
    if keys[-1] in keys[:-1]:  # once one key has come twice, so has every later one
        return "its keys repeat, and items with equal keys stay in their old order"
    if seed < BBS_MODULUS / 100:
        return "it is the first item's key, and so small that this item stays at or near the top"
    if seed >= BBS_MODULUS:
        return "it is the first item's key, and so large that this item always goes to the bottom"
    return ""
