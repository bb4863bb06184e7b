"""What each of the assignments' functions refuses, kept here so that they show only their steps.

A guard takes its function's arguments, and returns them by name in the form that the steps expect.
"""

import time
import warnings
from collections.abc import Iterable, Sized
from typing import Any

import numpy as np

from ._chararray import CharArray
from ._checks import MAX_BYTES, brief, check_size, listed, optional_seed, whole
from ._notation import names_cards
from ._parse import Cards, parse_cards

Checked = dict[str, Any]

GOOD_SEED = 1320173001


class WeakSeedWarning(UserWarning):
    """The seed gives a shuffle that is plainly not random."""


def bbs(x0: int, n: int, m: int) -> Checked:
    """Python ints, which never overflow as NumPy's do."""
    x0, n, m = whole("The seed x0", x0), whole("The count n", n), whole("The modulus m", m, 2)
    check_size(n, 36 + m.bit_length() // 7, "numbers")
    return {"x0": x0, "n": n, "m": m}


def lcg(x0: int, n: int, a: int, c: int, m: int) -> Checked:
    return bbs(x0, n, m) | {"a": whole("a", a), "c": whole("c", c)}


def permute(a: Iterable[Any], seed: int | None) -> Checked:
    return {"a": _items(a, bytes_each=60), "seed": optional_seed(seed)}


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
        check_size(len(a), bytes_each, "items")
    return a if type(a) is list else listed("a", a, MAX_BYTES // bytes_each)


def shuffle(a: Iterable[Any], seed: int | None) -> Checked:
    """The message leaves the seed out, so that Python shows it once in a loop over many."""
    checked: Checked = {"a": _items(a, bytes_each=200), "seed": optional_seed(seed)}
    first_key = int(time.time()) if seed is None else checked["seed"]
    if why := _weakness(first_key, len(checked["a"])):
        message = f"This seed is weak: {why}. Try seed {GOOD_SEED}, or use permute."
        warnings.warn(message, WeakSeedWarning, stacklevel=3)
    return checked


def _weakness(seed: int, n: int) -> str:
    from .rng import BBS_MODULUS, bbs_seq  # here, because rng imports this module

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


def score_hand(hand: Cards) -> Checked:
    cards = parse_cards(hand)
    if len(cards) not in (2, 3):
        raise ValueError(f"A baccarat hand has 2 or 3 cards, but {brief(cards)} has {len(cards)}.")
    return {"hand": cards}


def baccarat_game(deck: Cards) -> Checked:
    from .baccarat import STAND_ON, score_hand  # here, because baccarat imports this module

    if isinstance(deck, set | frozenset):
        raise TypeError(f"{brief(deck)} does not hold cards in an order. Give a list.")
    cards = parse_cards(deck)
    hands = [cards[:2], cards[2:4]] if len(cards) in (4, 5) else []
    if len(cards) < 4 + sum(score_hand(hand) < STAND_ON for hand in hands):
        raise ValueError("The deck ran out before the game ended. Six cards are always enough.")
    return {"deck": cards}


def deal(seed: int | None) -> Checked:
    return {"seed": optional_seed(seed)}


def score(hands: object, mode: int, *, seed: int | None) -> Checked:
    if isinstance(hands, int | np.integer):
        raise TypeError(
            f"The first argument of score is a deal, not the number {brief(hands)}. "
            "To choose a layout write score(mode=1), and to choose a deal write score(seed=1)."
        )
    if hands is not None and seed is not None:
        raise ValueError(
            f"score was given both hands and seed={brief(seed)}. "
            "A seed is for dealing new hands, so give one or the other."
        )
    return {"hands": hands, "mode": whole("mode", mode, 0, 1), "seed": seed}
