"""A simple game of baccarat between a player and a banker."""

from dataclasses import dataclass
from typing import Literal

from ._checks import brief
from .cards import Card, Cards, new_deck, parse_cards
from .shuffles import permute, shuffle

VALUES = {
    "A": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9,
    "10": 0, "J": 0, "Q": 0, "K": 0,
}  # fmt: skip
STAND_ON = 6  # A hand worth less than this takes a third card.


def score_hand(hand: Cards) -> int:
    """The value of two or three cards: the last digit of their total."""
    cards = parse_cards(hand)
    if len(cards) not in (2, 3):
        raise ValueError(f"A baccarat hand has 2 or 3 cards, but {brief(cards)} has {len(cards)}.")
    total = sum(VALUES[card.rank] for card in cards)
    return total % 10


@dataclass(frozen=True)
class Game:
    """A finished game: each hand in the order dealt, its value, and who won."""

    player: tuple[Card, ...]
    banker: tuple[Card, ...]
    player_value: int
    banker_value: int
    winner: Literal["player", "banker"]


def baccarat_game(deck: Cards) -> Game:
    """Play one game from the top of the deck, which is left as it was."""
    cards = parse_cards(deck)
    player, banker = [], []  # 2. Start two empty hands.
    player += [_take(cards), _take(cards)]  # 3. Two cards each, the player's first.
    banker += [_take(cards), _take(cards)]
    if score_hand(player) < STAND_ON:  # 4. The player may draw.
        player.append(_take(cards))
    if score_hand(banker) < STAND_ON:  # 5. The banker may draw.
        banker.append(_take(cards))
    p, b = score_hand(player), score_hand(banker)  # 6. A tie goes to the banker.
    return Game(tuple(player), tuple(banker), p, b, winner="player" if p > b else "banker")


def play_baccarat(seed: int | None = None) -> None:
    """Shuffle, play one game, and print both hands and the winner."""
    # 1. Shuffle. With no seed, shuffle would read the clock and repeat a game for a whole second.
    deck = permute(new_deck()) if seed is None else shuffle(new_deck(), seed)
    game = baccarat_game(deck)
    print(f"The value of the player's hand is {game.player_value}:", *game.player)
    print(f"The value of the banker's hand is {game.banker_value}:", *game.banker)
    print(f"The {game.winner} wins.")


def _take(cards: list[Card]) -> Card:
    """Remove the top card and return it."""
    if not cards:
        raise ValueError("The deck ran out before the game ended. Six cards are always enough.")
    return cards.pop(0)
