from collections import Counter

import numpy as np
import pytest

from cardlab import CharArray, parse_deal, permute
from cardlab.lab import deal_many, pattern_counts, point_counts
from tests import plain
from tests.lab.test_fairness import swap_with_any

HANDS = 635013559600


@pytest.fixture(scope="module")
def deals():
    return deal_many(200_000, seed=1)


def test_bulk_figures_agree_with_a_plain_count(deals):
    for i in [*range(200), *range(65_530, 65_540), -1]:
        hands = plain.hands_of(deals[i])
        assert type(deals[i]) is CharArray and str(parse_deal(deals[i])) == str(deals[i])
        assert deals.hcp[i].tolist() == [plain.hcp(hand) for hand in hands]
        assert deals.points[i].tolist() == [plain.points(hand) for hand in hands]
        assert deals.lengths[i].tolist() == [plain.lengths(hand) for hand in hands]
    assert {array.dtype for array in (deals.hcp, deals.points, deals.lengths)} == {
        np.dtype("int32")
    }


@pytest.mark.parametrize("seat", range(4))
def test_every_seat_agrees_with_the_exact_counts(deals, seat):
    patterns = map(tuple, np.sort(deals.lengths[:, seat])[:, ::-1].tolist())
    for seen, exact in [
        (Counter(deals.hcp[:, seat].tolist()), point_counts(distribution=False)),
        (Counter(deals.points[:, seat].tolist()), point_counts()),
        (Counter(patterns), pattern_counts()),
    ]:
        for key, hands in exact.items():
            expected = len(deals) * hands / HANDS
            assert abs(seen[key] - expected) < 4.5 * expected**0.5 + 3


def seats_are_fair(many_hands):
    counts = Counter((seat, c) for hands in many_hands for seat, h in enumerate(hands) for c in h)
    expected = counts.total() / 208
    return sum((n - expected) ** 2 / expected for n in counts.values()) < 156 + 5 * 18


def test_no_card_favours_a_seat_by_a_test_that_swap_with_any_fails(deals):
    assert seats_are_fair(plain.hands_of(hands) for hands in deals[:4000])
    for shuffler, fair in [(permute, True), (swap_with_any, False)]:
        decks = (np.reshape(shuffler(list(range(52)), seed), (4, 13)) for seed in range(4000))
        assert seats_are_fair(decks) == fair


def test_a_mask_gives_a_smaller_batch(deals):
    mask = deals.hcp[:, 0] >= 25
    strong = deals[mask]
    assert len(strong) == mask.sum() > 0 and (strong.points == deals.points[mask]).all()
    assert str(strong[0]) == str(deals[mask.argmax()])
    assert len(deals[mask & ~mask]) == len(deal_many(0)) == len(deals[[]]) == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda deals: deal_many(2_000_001), "300 MB.*2,000,000"),
        (lambda deals: deals[200_000], "no deal 200000"),
        (lambda deals: deals[deals.hcp > 3], "one True or False"),
        (lambda deals: deals[0, 1], "number, slice or mask"),
        (lambda deals: deals[1.5], "number, slice or mask"),
    ],
)
def test_bad_requests(deals, call, cause):
    with pytest.raises((IndexError, TypeError, ValueError), match=cause):
        call(deals)
