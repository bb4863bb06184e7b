"""Exact counts over all 635,013,559,600 bridge hands."""

from collections import Counter
from itertools import product
from math import comb, prod

import numpy as np

from ..bridge import HONOUR_POINTS, SHORT_SUIT_POINTS


def point_counts(*, distribution: bool = True) -> dict[int, int]:
    """How many hands have each number of points; high-card points alone without distribution."""
    suit: Counter[tuple[int, int]] = Counter()  # (cards, points): ways to hold that in one suit
    for held, low_cards in product(product([0, 1], repeat=4), range(10)):
        length = sum(held) + low_cards
        points = np.dot(held, HONOUR_POINTS) + (SHORT_SUIT_POINTS[length] if distribution else 0)
        suit[length, int(points)] += comb(9, low_cards)
    hands = Counter({(0, 0): 1})
    for _ in range(4):  # Add one suit at a time.
        so_far, hands = hands, Counter()
        for ((cards, total), ways), ((length, worth), more) in product(
            so_far.items(), suit.items()
        ):
            if cards + length <= 13:
                hands[cards + length, total + worth] += ways * more
    return {total: ways for (cards, total), ways in sorted(hands.items()) if cards == 13}


def pattern_counts() -> dict[tuple[int, ...], int]:
    """How many hands have each pattern of suit lengths, such as (4, 4, 3, 2); commonest first."""
    counts: Counter[tuple[int, ...]] = Counter()
    for lengths in product(range(14), repeat=4):
        if sum(lengths) == 13:
            counts[tuple(sorted(lengths, reverse=True))] += prod(comb(13, n) for n in lengths)
    return dict(counts.most_common())
