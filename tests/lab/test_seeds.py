import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlab import new_deck, shuffle
from cardlab.lab import clock_counts, find_seeds, position_counts
from cardlab.lab.fairness import NOISE_LIMIT, bias_score
from tests import samples
from tests.samples import M

pytestmark = pytest.mark.filterwarnings("ignore::cardlab.WeakSeedWarning")
YEAR_2011 = 1293840000, 1325376000
starts = st.sampled_from([0, 44700, M - 100, 2 * M - 50, 2**32 - 99, 10**30]) | st.integers(0, M)


@pytest.mark.parametrize(
    ("cards", "seed"),
    [
        ("6C 9C 8C 8D 2S", 1320200521),
        ("QD 10C 5S KS QS 2C", 1320200525),
        (samples.DECK, 1320186201),
    ],
)
def test_the_samples_seeds_are_recovered(cards, seed):
    assert find_seeds(cards, *YEAR_2011) == [seed]


@settings(max_examples=60)
@given(starts, st.integers(0, 199), st.sampled_from([1, 1, 2, 3, 13, 52]))
def test_the_search_agrees_with_shuffle(start, pick, known):
    tops = {seed: shuffle(new_deck(), seed)[:known] for seed in range(start, start + 200)}
    cards = tops[start + pick]
    assert find_seeds(cards, start, start + 200) == [s for s in tops if tops[s] == cards]


def test_the_search_across_blocks_and_the_modulus():
    seeds = range(M - 70_000, M + 500)
    tops = [repr(shuffle(new_deck(), seed)[0]) for seed in seeds]
    for card in ("AS", "KS", "2C"):
        assert find_seeds(card, seeds.start, seeds.stop) == [
            s for s, t in zip(seeds, tops) if t == card
        ]


@settings(max_examples=20)
@given(starts)
def test_clock_counts_agree_with_shuffle(start):
    assert (
        clock_counts(start, start + 200) == position_counts(shuffle, range(start, start + 200))
    ).all()


def test_discarding_keys():
    def mended(items, seed):
        return sorted(items, key=lambda card: pow(seed, 2 ** (card + 2), M))

    seeds = range(1320173001, 1320173301)
    assert (
        clock_counts(seeds.start, seeds.stop, discard=2) == position_counts(mended, seeds)
    ).all()


@pytest.mark.parametrize(("start", "mean"), [(1320173001, 33.56), (1798156800, 45.7)])
def test_the_ace_of_spades_is_biased_until_the_mend(start, mean):
    counts = clock_counts(start, start + 86_400)
    assert round(np.average(range(52), weights=counts[0]), 2) == mean
    assert not counts[0, :6].any() and bias_score(counts) > NOISE_LIMIT
    assert bias_score(clock_counts(start, start + 86_400, discard=2)) < NOISE_LIMIT


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("", 0, 9), "no card"),
        (("AS AS", 0, 9), "twice"),
        (("AS", -1, 9), "-1"),
        (("AS", 0, M), "300 MB"),
    ],
)
def test_bad_searches(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        find_seeds(*arguments)
