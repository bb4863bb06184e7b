"""Playing cards, and a deck of them."""

from collections.abc import Iterable
from dataclasses import dataclass

from ._input.card_lists import card_list
from ._input.card_text import RANKS, SUITS, card_name, place_in_deck


@dataclass(frozen=True, init=False, repr=False)
class Card:
    """One card, named by its place in a new deck, Card(15), or by text, Card("QH")."""

    number: int

    def __init__(self, i: "int | str | Card") -> None:
        object.__setattr__(self, "number", place_in_deck(i))  # set once: a card can't change

    @property
    def suit(self) -> str:
        """A new deck has 13 cards of one suit, then 13 of the next."""
        return SUITS[self.number // 13]

    @property
    def rank(self) -> str:
        """The ranks start again in each suit."""
        return RANKS[self.number % 13]

    def __repr__(self) -> str:
        return card_name(self.number)


DECK = tuple(Card(i) for i in range(52))
Cards = str | Iterable[Card | str]  # "7S QH", ["7S", "QH"] or [Card(7), Card(15)]


def new_deck() -> list[Card]:
    """All 52 cards in order, with the ace of spades on top, at position 0."""
    return list(DECK)


def parse_cards(text: Cards) -> list[Card]:
    """The cards named by text such as "7S QH 8D", or by a list of names or cards."""
    return card_list(text, DECK)
