"""Playing cards, and a deck of them."""

from dataclasses import dataclass

from ._notation.card_text import place_in_deck

RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"]
SUITS = ["S", "H", "D", "C"]  # spades, hearts, diamonds, clubs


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
        return self.rank + self.suit


DECK = tuple(Card(i) for i in range(52))


def new_deck() -> list[Card]:
    """All 52 cards in order, with the ace of spades on top, at position 0."""
    return list(DECK)
