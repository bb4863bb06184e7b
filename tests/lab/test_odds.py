import math
import random
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from cardlab import Card, baccarat_game
from cardlab.baccarat import VALUES
from cardlab.lab import baccarat_odds, odds, simulate_baccarat


@pytest.mark.parametrize(
    ("rules", "decks", "draws"),
    [
        ("simple", 1, [6521431488, 6521431488, 1615271424]),
        ("casino", 8, [2230518282592256, 2292252566437888, 475627426473216]),
    ],
)
def test_reference_counts(rules, decks, draws):
    assert list(baccarat_odds(rules, decks=decks)) == [Fraction(n, sum(draws)) for n in draws]


def test_published_house_edges():
    player, banker, tie = baccarat_odds("casino", decks=8)
    edges = [player - banker * Fraction(95, 100), banker - player, 1 - 9 * tie]
    assert [round(float(100 * edge), 4) for edge in edges] == [1.0579, 1.2351, 14.3596]


def test_the_bulk_table_agrees_with_the_plain_game():
    ranks, table = list(VALUES), odds._outcomes_by_rank("simple").reshape([13] * 6)
    generator = random.Random(1)
    every_total = [(p, 12, 12, b, x, y) for p, b, x, y in product(range(10), repeat=4)]
    for case in every_total + [tuple(generator.choices(range(13), k=6)) for _ in range(3000)]:
        game = baccarat_game([Card(ranks[i] + "S") for i in case])
        p, b = game.player_value, game.banker_value
        assert table[case] == [p > b, b > p, p == b].index(True)


@pytest.mark.parametrize("rules", ["simple", "casino"])
@pytest.mark.parametrize("decks", [1, 4, 5, 8, 100])
def test_simulations_agree_with_the_exact_count(rules, decks):
    n = 4_000_001
    counts, chances = (
        simulate_baccarat(n, rules, decks=decks, seed=1),
        baccarat_odds(rules, decks=decks),
    )
    assert sum(counts) == n and sum(chances) == 1
    for count, p in zip(counts, chances):
        assert abs(count - n * p) < 4 * math.sqrt(n * p * (1 - p))


def test_every_order_of_six_cards_is_equally_likely():
    places = odds._six_places(np.random.PCG64(1), 6, 144_000)
    counts = Counter(map(tuple, np.array(places).T.tolist()))
    assert len(counts) == 720 and all(len(set(order)) == 6 for order in counts)
    assert sum((n - 200) ** 2 / 200 for n in counts.values()) < 719 + 4 * math.sqrt(2 * 719)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rules": "vegas"}, "vegas.*casino"),
        ({"decks": 0}, "1 to 100"),
        ({"decks": 101}, "101"),
        ({"n": 1e6}, "float"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        simulate_baccarat(**{"n": 1, **arguments})
