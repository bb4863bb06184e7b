"""Playing cards, and a deck of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Number

from ._checks import brief, whole
from ._notation import HOW_TO_WRITE, card_name, read_cards


@dataclass(frozen=True, init=False, repr=False)
class Card:
    """One card, named by its place in a new deck, Card(15), or by text, Card("QH")."""

    number: int

    def __init__(self, i: "int | str | Card") -> None:
        if isinstance(i, str | Card):
            numbers = read_cards(str(i))
            if len(numbers) != 1:
                raise ValueError(f"{brief(i)} names {len(numbers)} cards, not one. {HOW_TO_WRITE}")
            i = numbers[0]
        object.__setattr__(self, "number", whole("The card number", i, 0, 51))

    @property
    def rank(self) -> str:
        """One of A K Q J 10 9 8 7 6 5 4 3 2."""
        return card_name(self.number)[:-1]

    @property
    def suit(self) -> str:
        """One of S H D C: spades, hearts, diamonds, clubs."""
        return card_name(self.number)[-1]

    def __repr__(self) -> str:
        return card_name(self.number)


Cards = str | Iterable[Card | str]  # "7S QH", ["7S", "QH"] or [Card(7), Card(15)]

_DECK = tuple(Card(i) for i in range(52))


def new_deck() -> list[Card]:
    """All 52 cards in order, with the ace of spades on top, at position 0."""
    return list(_DECK)


def parse_cards(text: Cards) -> list[Card]:
    """The cards named by text such as "7S QH 8D", or by a list of names or cards."""
    items = [text] if isinstance(text, str | bytes) or not isinstance(text, Iterable) else text
    cards = []
    for item in items:
        if isinstance(item, Card):
            cards.append(item)
        elif isinstance(item, str):
            cards.extend(_DECK[number] for number in read_cards(item))
        else:
            cause = "is not a card"
            if isinstance(item, Number):
                cause = "is ambiguous: a bare number could be a rank or a place in the deck"
            raise TypeError(
                f'{brief(item)} {cause}. Write cards as "7S QH" or [Card(7), Card(15)].'
            )
    return cards
