import dataclasses

import pytest

from cardlab import Card, baccarat_game, parse_cards, play_baccarat, score_hand
from tests import samples


@pytest.mark.parametrize(
    ("hand", "value"),
    [("7S QH 8D", 5), ([Card(6), Card(15), Card(31)], 7), ("AS AS", 2), ("10S JS KS", 0)],
)
def test_hand_values(hand, value):
    assert score_hand(hand) == value


@pytest.mark.parametrize("hand", ["", "AS", "AS 2S 3S 4S"])
def test_a_hand_has_two_or_three_cards(hand):
    with pytest.raises(ValueError, match="2 or 3 cards"):
        score_hand(hand)


@pytest.mark.parametrize("seed", samples.GAMES)
def test_sample_games(seed, capsys):
    assert play_baccarat(seed=seed) is None
    assert capsys.readouterr().out == samples.GAMES[seed]


def test_games_in_a_loop_differ(capsys):
    for _ in range(10):
        play_baccarat()
    assert len(set(capsys.readouterr().out.splitlines()[::3])) > 5


@pytest.mark.parametrize(
    ("deck", "player", "banker", "winner"),
    [
        ("6S KS 6H KH", "6S KS", "6H KH", "banker"),  # both stand on 6, and a tie is the banker's
        ("5S KS 5H KH 2D AD", "5S KS 2D", "5H KH AD", "player"),  # both draw on 5
        ("8S KS 2H KH 7D", "8S KS", "2H KH 7D", "banker"),  # no naturals
    ],
)
def test_stacked_decks(deck, player, banker, winner):
    cards = parse_cards(deck)
    game = baccarat_game(cards)
    assert (list(game.player), list(game.banker)) == (parse_cards(player), parse_cards(banker))
    assert game.winner == winner and cards == parse_cards(deck)
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.winner = "nobody"


def test_a_deck_that_runs_out():
    with pytest.raises(ValueError, match="ran out"):
        baccarat_game("AS 2S 3S 4S")
