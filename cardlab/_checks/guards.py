"""What the assignments' functions refuse, kept here so that they show only their steps."""

from collections.abc import Callable
from functools import wraps

import numpy as np

from .._notation.card_lists import Cards, parse_cards
from . import Checked, R, brief, check_size, guard, optional_seed, whole


def _sequence(x0: int, n: int, m: int) -> Checked:
    """Python ints, which never overflow as NumPy's do."""
    x0, n, m = whole("The seed x0", x0), whole("The count n", n), whole("The modulus m", m, 2)
    check_size(n, 36 + m.bit_length() // 7, "numbers")
    return {"x0": x0, "n": n, "m": m}


@guard
def lcg_seq(x0: int, n: int, a: int, c: int, m: int) -> Checked:
    return _sequence(x0, n, m) | {"a": whole("a", a), "c": whole("c", c)}


@guard
def bbs_seq(x0: int, n: int, m: int) -> Checked:
    return _sequence(x0, n, m)


@guard
def score_hand(hand: Cards) -> Checked:
    cards = parse_cards(hand)
    if len(cards) not in (2, 3):
        raise ValueError(f"A baccarat hand has 2 or 3 cards, but {brief(cards)} has {len(cards)}.")
    return {"hand": cards}


def baccarat_game(play: Callable[[Cards], R]) -> Callable[[Cards], R]:
    """Only playing the game shows whether a short deck is enough."""

    @wraps(play)
    def check_then_call(deck: Cards) -> R:
        if isinstance(deck, set | frozenset):
            raise TypeError(f"{brief(deck)} does not hold cards in an order. Give a list.")
        try:
            return play(deck)
        except IndexError:
            message = "The deck ran out before the game ended. Six cards are always enough."
            raise ValueError(message) from None

    return check_then_call


@guard
def deal(seed: int | None) -> Checked:
    return {"seed": optional_seed(seed)}


@guard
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
