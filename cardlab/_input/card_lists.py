"""A list of cards, from whatever a caller gave."""

from collections.abc import Iterable, Sequence
from numbers import Number
from operator import countOf
from typing import Any, TypeVar

from .arguments import as_list, short_repr
from .card_text import read_cards

C = TypeVar("C")


def card_list(given: Any, deck: Sequence[C]) -> list[C]:
    """A new list of the cards given, by name or as cards. The deck has one for each number."""
    card_type = type(deck[0])
    if type(given) is list and len(given) <= len(deck):  # the usual case, quickly
        if countOf(map(type, given), card_type) == len(given):
            return given.copy()
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        given = [given]
    cards = []
    for item in as_list("The list of cards", given, 1_000_000):
        if isinstance(item, card_type):
            cards.append(item)
        elif isinstance(item, str):
            cards.extend(deck[number] for number in read_cards(item))
        else:
            cause = "is not a card"
            if isinstance(item, Number):
                cause = "is ambiguous: a bare number could be a rank or a place in the deck"
            raise TypeError(
                f'{short_repr(item)} {cause}. Write cards as "7S QH" or [Card(7), Card(15)].'
            )
    return cards
