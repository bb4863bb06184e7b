import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import Card, new_deck, parse_cards, score_hand

RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"]
NAMES = [rank + suit for suit in "SHDC" for rank in RANKS]


def test_samples():
    assert repr([Card(6), Card(15), Card(31)]) == "[8S, QH, 9D]"
    assert Card("QH") == Card(15) == Card(np.int8(15))
    assert (Card(4).rank, Card(4).suit) == ("10", "S")
    assert [repr(card) for card in new_deck()] == NAMES


def test_cards_are_values_and_each_deck_is_new():
    with pytest.raises(AttributeError):
        Card(0).rank = "K"
    assert (
        len({Card(0), Card("as"), copy.deepcopy(Card(0)), pickle.loads(pickle.dumps(Card(0)))}) == 1
    )
    new_deck().clear()
    assert len(new_deck()) == 52


@pytest.mark.parametrize(
    "form",
    [
        "10S QH 8D", "ts qh 8d", "10♠ Q♥ 8♦", "10♤ Q♡ 8♢", "10♠️ Q♥️ 8♦️", "S10 HQ D8", "♠T ♥Q ♦8",
        "10S\u00a0QH\u202f8D", "10S,QH, 8D,", "10S\r\nQH\n8D\n", "[10S, QH, 8D]", "TsQh8d",
        "['10S', 'QH', '8D']", '["10S", "QH", "8D"]', '"[10S, QH, 8D]"', "“10S” ‘QH’ 8D",
        "{10S, QH, 8D}",
        "10 ♠ Q ♥ 8 ♦", ["10S", "qh", "♦8"], ("10S QH", Card(32)), np.array(["10S", "QH", "8D"]),
    ],
)  # fmt: skip
def test_ordinary_forms(form):
    assert parse_cards(form) == [Card(4), Card(15), Card(32)]
    assert score_hand(form) == 8


@pytest.mark.parametrize(
    ("call", "value", "cause"),
    [
        (Card, 52, "52.*0 to 51"), (Card, -1, "-1"), (Card, True, "bool"), (Card, 1.0, "float"),
        (Card, "", "0 cards"), (Card, "AS KS", "2 cards"), (Card, "7", "ambiguous"),
        (parse_cards, "1S", "'1S' is not a card"), (parse_cards, "11H", "not a card"),
        (parse_cards, "AS K", "'K' has no suit"), (parse_cards, "AS H", "no rank"),
        (parse_cards, "1 0S", "ambiguous"), (parse_cards, "ASH2", "not a card"),
        (score_hand, [7, 8], "7.*ambiguous"), (score_hand, "7 8", "ambiguous"),
        (parse_cards, None, "None is not a card"),
    ],
)  # fmt: skip
def test_bad_input_names_the_cause(call, value, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call(value)


@given(st.lists(st.integers(0, 51)), st.sampled_from([" ", ",", ", ", "\n", "\xa0"]), st.data())
def test_every_spelling_round_trips(numbers, gap, data):
    words = []
    for number in numbers:
        rank = data.draw(st.sampled_from([RANKS[number % 13], "AKQJT98765432"[number % 13]]))
        suit = data.draw(st.sampled_from(["SHDC", "♠♥♦♣", "♤♡♢♧"]))[number // 13]
        suit += data.draw(st.sampled_from(["", "\ufe0f"]))
        words.append(data.draw(st.sampled_from([rank + suit, suit + rank, (rank + suit).lower()])))
    assert [repr(card) for card in parse_cards(gap.join(words))] == [NAMES[n] for n in numbers]


@given(st.text() | st.text("AKT1079shdc♠ ,[]'"))
def test_any_text_gives_cards_or_a_value_error(text):
    try:
        cards = parse_cards(text)
    except ValueError as error:
        assert "such as" in str(error)
    else:
        assert set(map(repr, cards)) <= set(NAMES)
