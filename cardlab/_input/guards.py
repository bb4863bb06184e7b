"""What the assignments' functions refuse or warn of, kept here so that they show only their steps.

A guard returns the arguments in the form that the steps expect. show_source leaves its line out.
"""

import warnings
from collections.abc import Callable, Iterable, Sequence, Sized
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from .arguments import (
    MAX_BYTES,
    as_list,
    check_size,
    count_items,
    optional_seed,
    short_repr,
    whole_number,
)
from .card_lists import card_list
from .card_text import names_cards
from .chararray import CharArray

D = TypeVar("D")
T = TypeVar("T")

GOOD_SEED = 1320173001
_LIST_OR_TUPLE = (list, tuple)
_RAN_OUT = "The deck ran out before the game ended. Six cards are always enough."


class WeakSeedWarning(UserWarning):
    """The seed gives a shuffle that is plainly not random."""

    __module__ = "cardlab"  # the name that a pickle stores


def sequence(x0: int, n: int, m: int) -> tuple[int, int, int]:
    """Python ints, which never overflow as NumPy's do."""
    x0 = whole_number("The seed x0", x0)
    n = whole_number("The count n", n)
    m = whole_number("The modulus m", m, 2)
    check_size(n, 36 + m.bit_length() // 7, "numbers")
    return x0, n, m


def multiplier_and_increment(a: int, c: int) -> tuple[int, int]:
    return whole_number("a", a), whole_number("c", c)


def seed(given: int | None) -> int | None:
    return optional_seed(given)


def items_to_shuffle(a: Iterable[T], bytes_each: int) -> list[T]:
    """A list of the items, unless shuffling them can't be what was meant."""
    if type(a) is list:
        check_size(len(a), bytes_each, "items")
        return a
    if isinstance(a, set | frozenset) or not isinstance(a, Iterable):
        raise TypeError(
            f"{short_repr(a)} does not hold items in an order. Give a list: new_deck(), say."
        )
    if isinstance(a, str) and names_cards(a):
        raise TypeError(
            f"{short_repr(a)} is text, so its letters would be shuffled. Use parse_cards."
        )
    if isinstance(a, CharArray) and a.ndim > 1:
        raise TypeError(f"Only the {len(a)} rows of this array would be shuffled. Use deal().")
    if isinstance(a, range):  # it may be too long for len
        check_size(count_items(a), bytes_each, "items")
    elif isinstance(a, Sized):
        check_size(len(a), bytes_each, "items")
    return as_list("a", a, MAX_BYTES // bytes_each)


def warn_of_weak_seed(keys: list[int], modulus: int) -> None:
    """The message leaves the seed out, so that Python shows it once in a loop over many."""
    if len(keys) < 2:
        return
    if keys.count(keys[-1]) > 1:  # once one key has come twice, so has every later one
        why = "its keys repeat, and items with equal keys stay in their old order"
    elif 100 * keys[0] < modulus:
        why = "it is the first item's key, and so small that this item stays at or near the top"
    elif keys[0] >= modulus:
        why = "it is the first item's key, and so large that this item always goes to the bottom"
    else:
        return
    message = f"This seed is weak: {why}. Try seed {GOOD_SEED}, or use permute."
    warnings.warn(message, WeakSeedWarning, stacklevel=3)


def baccarat_hand(hand: Any, deck: Sequence[T]) -> Sequence[T]:
    # The usual case comes first and is quick, since students score hands in loops.
    if type(hand) in _LIST_OR_TUPLE and 2 <= len(hand) <= 3:
        if type(hand[0]) is type(hand[1]) is type(hand[-1]) is type(deck[0]):
            return hand
    cards = card_list(hand, deck)
    if len(cards) not in (2, 3):
        raise ValueError(
            f"A baccarat hand has 2 or 3 cards, but {short_repr(cards)} has {len(cards)}."
        )
    return cards


def cards_in_order(cards: Any, deck: Sequence[T]) -> list[T]:
    if type(cards) is not list and isinstance(cards, set | frozenset):
        raise TypeError(f"{short_repr(cards)} does not hold cards in an order. Give a list.")
    cards = card_list(cards, deck)
    if len(cards) < 4:
        raise ValueError(_RAN_OUT)
    return cards


def explain_short_deck(play: Callable[[D], T]) -> Callable[[D], T]:
    """A decorator, because only playing the game shows whether a short deck is enough."""

    @wraps(play)
    def play_or_explain(deck: D) -> T:
        try:
            return play(deck)
        except IndexError:
            raise ValueError(_RAN_OUT) from None

    return play_or_explain


def deal_to_score(hands: object, mode: int, seed: int | None) -> None:
    if isinstance(hands, int | np.integer):
        raise TypeError(
            f"The first argument of score is a deal, not the number {short_repr(hands)}. "
            "To choose a layout write score(mode=1), and to choose a deal write score(seed=1)."
        )
    if hands is not None and seed is not None:
        raise ValueError(
            f"score was given both hands and seed={short_repr(seed)}. "
            "A seed is for dealing new hands, so give one or the other."
        )
    whole_number("mode", mode, 0, 1)
