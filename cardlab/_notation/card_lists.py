"""A list of cards, from whatever a caller gave."""

from collections.abc import Iterable
from numbers import Number

from .._checks import brief, listed
from ..cards import DECK, Card
from .card_text import read_cards

Cards = str | Iterable[Card | str]  # "7S QH", ["7S", "QH"] or [Card(7), Card(15)]


def parse_cards(text: Cards) -> list[Card]:
    """The cards named by text such as "7S QH 8D", or by a list of names or cards."""
    items = [text] if isinstance(text, str | bytes) or not isinstance(text, Iterable) else text
    cards = []
    for item in listed("The list of cards", items, 1_000_000):
        if isinstance(item, Card):
            cards.append(item)
        elif isinstance(item, str):
            cards.extend(DECK[number] for number in read_cards(item))
        else:
            cause = "is not a card"
            if isinstance(item, Number):
                cause = "is ambiguous: a bare number could be a rank or a place in the deck"
            raise TypeError(
                f'{brief(item)} {cause}. Write cards as "7S QH" or [Card(7), Card(15)].'
            )
    return cards
