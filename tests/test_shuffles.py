import itertools
import random
import warnings
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import WeakSeedWarning, deal, new_deck, permute, shuffle
from tests import samples
from tests.samples import M


def test_sample():
    assert repr(shuffle(new_deck(), seed=1320186201)) == samples.DECK


def test_the_clock_in_whole_seconds_is_the_default_seed(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1320186201.9)
    assert repr(shuffle(new_deck())) == samples.DECK


@pytest.mark.filterwarnings("ignore::cardlab.WeakSeedWarning")
@pytest.mark.parametrize("shuffler", [shuffle, permute])
@given(items=st.lists(st.integers()), seed=st.integers(0, 2**80))
def test_a_shuffle_is_a_permutation_in_a_new_list(shuffler, items, seed):
    before = items.copy()
    result = shuffler(items, seed)
    assert sorted(result) == sorted(before) and items == before and result is not items


@pytest.mark.parametrize(
    ("seed", "why", "place"),
    [
        (0, "repeat", 0),
        (1, "repeat", 0),
        (42, "top", 0),
        (123456, "top", 0),
        (9876543210, "bottom", 51),
    ],
)
def test_weak_seeds_warn_and_still_follow_the_steps(seed, why, place):
    with pytest.warns(WeakSeedWarning, match=f"weak.*{why}.*1320173001.*permute"):
        deck = shuffle(new_deck(), seed)
    assert repr(deck[place]) == "AS"
    assert (deck == new_deck()) == (seed < 2)


@pytest.mark.parametrize(
    ("n", "seed", "weak"),
    [(2, 20065914, True), (2, 20065915, False), (2, M - 1, False), (2, M, True), (1, 0, False)],
)
def test_the_edges_of_weakness(n, seed, weak):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        shuffle(range(n), seed)
    assert len(caught) == weak


def test_a_loop_warns_once_for_each_cause():
    with warnings.catch_warnings(record=True, action="default") as caught:
        for seed in [*range(1000), *range(M + 2, M + 100)]:
            shuffle(new_deck(), seed)
    assert len(caught) == 3 and {warning.filename for warning in caught} == {__file__}


def test_permute_is_pinned():
    # Random(42) gives 0.639, 0.025, 0.275, 0.223, so positions 0 to 3 swap with 3, 1, 2, 3.
    assert permute("ABCDE", 42) == permute("ABCDE", np.int64(42)) == list("DBCAE")


def test_permute_gives_each_order_for_exactly_one_run_of_choices(monkeypatch):
    """Four items have 4 × 3 × 2 equally likely runs, so this is what makes it fair."""
    orders = []
    for draws in itertools.product([0.1, 0.3, 0.6, 0.9], [0.1, 0.5, 0.9], [0.2, 0.8]):
        generator = SimpleNamespace(random=iter(draws).__next__)
        monkeypatch.setattr(random, "Random", lambda seed, generator=generator: generator)
        orders.append(tuple(permute("ABCD", 1)))
    assert orders[0] == tuple("ABCD") and orders[-1] == tuple("DABC")  # worked by hand
    assert sorted(orders) == list(itertools.permutations("ABCD"))


def test_no_global_random_state_is_touched():
    before = random.getstate(), np.random.get_state()[1].tolist()
    assert permute(new_deck()) != permute(new_deck())
    assert str(deal()) != str(deal())
    assert before == (random.getstate(), np.random.get_state()[1].tolist())


@pytest.mark.parametrize("shuffler", [shuffle, permute])
@pytest.mark.parametrize(
    ("a", "seed", "cause"),
    [
        (52, 1, "52"),
        ("7S QH", 1, "parse_cards"),
        (deal(1), 1, "rows"),
        ({1}, 1, "order"),
        ([], -1, "-1"),
        ([], 0.5, "float"),
        (range(10**9), 1, "300 MB"),
    ],
)
def test_bad_arguments(shuffler, a, seed, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        shuffler(a, seed)
