import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import factorial

import numpy as np
import pytest

from cardlab import permute, shuffle
from cardlab.lab import position_counts, riffle_distance
from cardlab.lab.fairness import NOISE_LIMIT, bias_score


def swap_with_any(items, seed):
    generator = random.Random(seed)
    for i in range(len(items)):
        j = generator.randrange(len(items))
        items[i], items[j] = items[j], items[i]
    return items


def test_counts_are_card_by_position_and_each_call_gets_a_fresh_list():
    def cut(items, seed):
        items.append(items.pop(0))
        return np.array(items)

    assert position_counts(cut, [5, 6], 3).tolist() == [[0, 0, 2], [2, 0, 0], [0, 2, 0]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("shuffler", "fair"), [(permute, True), (swap_with_any, False), (shuffle, False)]
)
@pytest.mark.parametrize("n", [3, 52])
def test_bias_is_told_from_noise(shuffler, fair, n):
    assert (bias_score(position_counts(shuffler, range(5000), n)) < NOISE_LIMIT) == fair


def test_the_bias_score_is_in_standard_deviations():
    scores = [
        bias_score(position_counts(permute, range(i, i + 100), 5)) for i in range(0, 30_000, 100)
    ]
    assert abs(np.mean(scores)) < 0.2 and 0.85 < np.std(scores) < 1.15


@pytest.mark.parametrize("result", [None, [0, 1], [0, 1, 1], [0, 1, 3], "abc", [(0, 0), 1, 2]])
def test_a_result_that_is_no_rearrangement(result):
    with pytest.raises(ValueError, match="seed 7.*not a rearrangement"):
        position_counts(lambda items, seed: result, [7], 3)


def test_published_riffle_distances():
    published = [1, 1, 1, 1, 0.9237, 0.6135, 0.3341, 0.1672, 0.0854, 0.0429, 0.0215, 0.0108]
    assert [round(float(riffle_distance(k)), 4) for k in range(1, 13)] == published


@pytest.mark.parametrize(("riffles", "n"), [(0, 3), (1, 1), (1, 4), (2, 4), (3, 3), (2, 5)])
def test_riffles_agree_with_listing_every_way(riffles, n):
    labels = product(
        range(2**riffles), repeat=n
    )  # undoing riffles is a stable sort on random labels
    ways = Counter(tuple(sorted(range(n), key=label.__getitem__)) for label in labels)
    fair = Fraction(1, factorial(n))
    gaps = [abs(Fraction(ways[order], ways.total()) - fair) for order in permutations(range(n))]
    assert riffle_distance(riffles, n) == sum(gaps) / 2
