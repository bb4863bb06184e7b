import ast
import inspect

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import HAND1, HAND2, CharArray, bridge, deal, make_deck, score
from tests import plain, samples

seeds = st.integers(0, 2**130)


def test_samples():
    assert repr(score(HAND1, 0)) == samples.HAND1_MODE0
    assert repr(score(HAND1, 1)) == samples.HAND1_MODE1
    assert str(score(HAND2, 1)) == samples.HAND2_MODE1
    assert (score(HAND1).shape, score(HAND1, 1).shape) == ((4, 56), (4, 2, 19))
    assert str(make_deck()) == "AKQJT98765432" * 4 + "\n" + "".join(s * 13 for s in "SHDC")


@given(seeds)
def test_a_deal_is_the_sort_by_key_shuffle_with_each_hand_sorted(seed):
    keys = np.random.PCG64(seed).random_raw(52).tolist()
    order = sorted(range(52), key=keys.__getitem__)
    deck = [(rank, suit) for suit in plain.SUITS for rank in plain.RANKS]
    hands = plain.hands_of(deal(seed))
    assert hands == [[deck[n] for n in sorted(order[i : i + 13])] for i in range(0, 52, 13)]
    assert len({card for hand in hands for card in hand}) == 52
    assert sum(map(plain.hcp, hands)) == 40
    assert deal(seed).shape == (2, 56) and (deal(seed)[:, 13::14] == " ").all()


@given(seeds)
def test_both_modes_agree_with_a_plain_count(seed):
    expected = [str(plain.points(hand)) for hand in plain.hands_of(deal(seed))]
    assert str(score(seed=seed)[3]).split() == expected
    assert str(score(deal(seed), 1)[:, 1, :5]).split() == expected


def test_a_students_unsorted_array_is_sorted_and_left_alone():
    mine = np.array(HAND1)
    mine[:, :13] = mine[:, 12::-1]
    before = mine.copy()
    assert str(score(mine)) == str(score(mine.tolist())) == samples.HAND1_MODE0
    assert str(score(mine.astype("S1"))) == str(score(mine.astype(object))) == samples.HAND1_MODE0
    assert (mine == before).all()


def changed(row, column, character, dtype="U1"):
    hands = np.array(HAND1, dtype=dtype)
    hands[row, column] = character
    return hands


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: score(1), "mode=1"),
        (lambda: score(HAND1, seed=0), "both"),
        (lambda: score(HAND1, 2), "mode is 2"),
        (lambda: score(HAND1[:, :55]), r"\(2, 55\).*\(2, 56\)"),
        (lambda: score(changed(0, 0, "A")), "AS more than once and lacks QS"),
        (lambda: score(changed(0, 6, "10")), 'cut "10" short.*"T"'),
        (lambda: score(changed(0, 6, "10", "U2")), '"T"'),
        (lambda: score(changed(1, 0, "X")), "'X'"),
        (lambda: score(changed(1, 0, "")), "not a card"),
        (lambda: score(changed(1, 13, "S")), "Column 13"),
        (lambda: score(np.zeros((2, 56))), "characters"),
        (lambda: deal(-1), "-1"),
        (lambda: deal(1.0), "float"),
        (lambda: HAND1.__setitem__((0, 0), "A"), "read-only"),
        (lambda: HAND2[0].sort(), "read-only"),
    ],
)
def test_bad_input_names_the_cause(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()


def test_the_model_answer_has_no_loop():
    nodes = ast.walk(ast.parse(inspect.getsource(bridge)))
    assert not [n for n in nodes if isinstance(n, ast.For | ast.While | ast.comprehension)]


def test_char_arrays_show_as_in_apl():
    array = CharArray([["A", "B", " "], ["C", " ", " "]])
    assert [repr(array), str(array.T), str(array[0])] == ["AB\nC", "AC\nB\n", "AB"]
    assert str(array.reshape(2, 1, 3)) == "AB\n\nC"
    for result in (array == "A", array < "B", array.argsort(), np.argsort(array), array != array):
        assert type(result) is np.ndarray
    with pytest.raises(ValueError, match="'AB' is more than one character"):
        CharArray(["AB"])
