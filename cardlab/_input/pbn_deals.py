"""Deals in Portable Bridge Notation: bare, or in the Deal tag of one board."""

import re

from .arguments import short_repr
from .card_text import SEATS, SUITS, Hands, tidy
from .hands import IncompleteDeal, check_no_repeats, check_thirteen, checked_card, completed
from .pbn_tags import deal_tags

FIRST_SEAT = re.compile(rf"\s*({'|'.join(SEATS)}|[NESW])\s*:", re.IGNORECASE)


def read_board(text: str) -> Hands:
    values = [value for _, value in deal_tags(text, [])]
    if not values and len(text.strip().splitlines()) == 1:
        # A box drops the line ends that close comments.
        values = [value for _, value in deal_tags(re.sub("[%;]", " ", text), [])]
    if len(values) != 1:
        raise ValueError(
            f"The text has {len(values)} Deal tags outside comments. "
            "Give one, or read a whole file with read_pbn."
        )
    return read_pbn_deal(values[0])


def read_pbn_deal(value: str) -> Hands:
    """The hands of a PBN deal: a seat, a colon, and four hands clockwise from that seat."""
    text = tidy(value)
    first = FIRST_SEAT.match(text)
    words = text[first.end() if first else 0 :].replace(",", " ").split()
    if words in ([], ["?"], ["-"]):
        raise IncompleteDeal("it gives no cards")
    if not first:
        raise ValueError(
            f"{short_repr(value)} names no seat first. Whose hand is first? "
            "Begin with N:, E:, S: or W:."
        )
    if len(words) <= 2:
        words += ["-"] * (4 - len(words))
    if len(words) != 4:
        raise ValueError(
            f"{short_repr(value)} has {len(words)} hands, not 4. "
            "Put spaces only between hands, and write - for an unknown hand."
        )
    start = "NESW".index(first[1][0])
    hands = [_read_pbn_hand(name, words[(seat - start) % 4]) for seat, name in enumerate(SEATS)]
    check_no_repeats(hands)
    sizes = [len(hand) for hand in hands if hand]
    if sizes and max(sizes) < 13 and max(sizes) - min(sizes) <= 1:  # a trick may be under way
        raise IncompleteDeal("it is an end position, with fewer than 13 cards in each hand")
    for name, hand in zip(SEATS, hands):
        if hand:
            check_thirteen(name, len(hand))
    if len(sizes) < 3:
        raise IncompleteDeal(f"{4 - len(sizes)} hands are unknown")
    return completed(hands)


def _read_pbn_hand(seat: str, word: str) -> list[int]:
    """Spades.hearts.diamonds.clubs, each perhaps after its letter. Empty if the hand is unknown."""
    if word in ("-", "?"):
        return []
    holdings = word.replace("10", "T").split(".")
    if len(holdings) != 4:
        raise ValueError(
            f"{seat.title()}'s hand {short_repr(word)} needs 4 suits, not {len(holdings)}. "
            "Write spades.hearts.diamonds.clubs, with all three dots even if a suit is empty."
        )
    return [
        checked_card(seat, rank, suit)
        for suit, holding in zip(SUITS, holdings)
        if holding.removeprefix(suit) != "-"
        for rank in holding.removeprefix(suit)
    ]
