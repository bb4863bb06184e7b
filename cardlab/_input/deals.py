"""Bridge deals as people type and save them, read into four hands of card numbers."""

import re
from collections import Counter

import numpy as np

from .arguments import count_items, short_repr
from .card_text import RANK_LETTERS, SEATS, SUITS, Hands, card_name, card_number, tidy
from .chararray import TEN_HINT, CharArray
from .named_hands import named_hands, nearest_hands
from .pbn_tags import DEAL_TAG, deal_tags

_SEAT = re.compile("|".join(SEATS))
_FIRST_SEAT = re.compile(rf"\s*({_SEAT.pattern}|[NESW])\s*:")
_FORMS = (
    "Give the two rows that deal() prints, or a PBN deal such as "
    "N:Q982.AQT93.T93.4 AKJ65.742.8.J987 .K865.AKJ54.KQT3 T743.J.Q762.A652"
)


class IncompleteDeal(ValueError):
    """A deal that is possible as far as it goes, but does not place all 52 cards."""

    def __init__(self, why: str) -> None:
        super().__init__(f"The deal can't be completed: {why}. Give three or four full hands.")
        self.why = why


def read_hands(deal: object) -> Hands:
    """The hands of a deal given as text, as rows of text or as a 2×56 character array."""
    if isinstance(deal, list | tuple) and all(isinstance(row, str) for row in deal):
        deal = "\n".join(deal)
    if not isinstance(deal, str):
        if count_items(deal) > 10_000 and not isinstance(deal, np.ndarray):
            raise ValueError(
                f"{short_repr(deal)} is not one deal. From a batch, give deals[0], say."
            )
        return _read_array(CharArray(deal))
    if DEAL_TAG.search(deal):
        return _read_board(deal)
    text = deal.strip().strip("\"'“”‘’")
    if hands := named_hands(text):
        return hands
    check_is_not_lin(text)
    try:
        return read_pbn_deal(text) if "." in text or ":" in text else _read_rows(text)
    except ValueError as error:
        fault = error
    has_row_of_suits = re.search(rf"(?:[{SUITS}]\s*){{10}}", tidy(text))
    if not has_row_of_suits and (hands := nearest_hands(text)):
        _check_no_repeats(hands)
    raise fault


def _read_board(text: str) -> Hands:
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


def check_is_not_lin(text: str) -> None:
    if re.search(r"\bmd(\||%7C)|bridgebase\.com|tinyurl\.bridgebase|\.lin$", text, re.IGNORECASE):
        raise ValueError(
            f"{short_repr(text)} is a BBO link or LIN text, which cardlab does not read. "
            "Export the deal as PBN, or type each seat's name and then its cards."
        )


def read_pbn_deal(value: str) -> Hands:
    """The hands of a PBN deal: a seat, a colon, and four hands clockwise from that seat."""
    text = tidy(value)
    first = _FIRST_SEAT.match(text)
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
    _check_no_repeats(hands)
    sizes = [len(hand) for hand in hands if hand]
    if sizes and max(sizes) < 13 and max(sizes) - min(sizes) <= 1:  # a trick may be under way
        raise IncompleteDeal("it is an end position, with fewer than 13 cards in each hand")
    for name, hand in zip(SEATS, hands):
        if hand:
            _check_thirteen(name, len(hand))
    if len(sizes) < 3:
        raise IncompleteDeal(f"{4 - len(sizes)} hands are unknown")
    return [hand or sorted(set(range(52)).difference(*hands)) for hand in hands]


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
        _card(seat, rank, suit)
        for suit, holding in zip(SUITS, holdings)
        if holding.removeprefix(suit) != "-"
        for rank in holding.removeprefix(suit)
    ]


def _read_rows(text: str) -> Hands:
    """What deal or score prints. Ranks and suits share no character, so spacing hardly matters."""
    clean = tidy(text)
    names = _SEAT.findall(clean)
    before, *sections = _SEAT.split(clean)
    if not names:
        names, body = list(SEATS), clean
    elif sorted(names) != sorted(SEATS) or before.strip():
        raise ValueError(
            f"{short_repr(text)} does not begin with a seat and name each once. {_FORMS}"
        )
    elif not "".join(sections[:3]).strip():  # mode 0: the points come last
        body = sections[3].rstrip().rstrip("0123456789 \t\r\n\xa0")
    else:  # mode 1: each seat has its ranks, its points, then its suits
        body = " ".join(_without_points(name, part) for name, part in zip(names, sections))
    body = body.replace("10", "T")
    if stray := re.search(rf"[^\s1{RANK_LETTERS}{SUITS}]|\A\s*\Z", body):
        cause = f"{stray[0]!r} is no rank or suit" if stray[0].strip() else "it has no cards"
        raise ValueError(f"{short_repr(text)} is not a deal: {cause}. {_FORMS}")
    ranks = _four_rows(names, re.findall(f"[1{RANK_LETTERS}]+", body), "ranks")
    suits = _four_rows(names, re.findall(f"[{SUITS}]+", body), "suits")
    return _pair_up([ranks[seat] for seat in SEATS], [suits[seat] for seat in SEATS])


def _without_points(seat: str, section: str) -> str:
    """One plane of mode 1, less the number that stands between its ranks and its suits."""
    words = re.findall(rf"[{SUITS}]+|[^\s{SUITS}]+", section)
    ranks = [word for word in words if word[0] not in SUITS]
    suits = "".join(word for word in words if word[0] in SUITS)
    if len(ranks) > 1 and ranks[-1].isdigit() and len(ranks[-1]) <= 2:
        ranks.pop()
    row = "".join(ranks).replace("10", "T")
    _check_thirteen(seat, len(row), "ranks")
    _check_thirteen(seat, len(suits), "suits")
    return f"{row} {suits}"


def _four_rows(seats: list[str], words: list[str], things: str) -> dict[str, str]:
    """Each seat's 13 ranks, or its 13 suits."""
    if len(words) == 4:  # the blanks between the hands have survived, so they count
        for seat, word in zip(seats, words):
            _check_thirteen(seat, len(word), things)
    row = "".join(words)
    if len(row) != 52:
        raise ValueError(f"The deal has {len(row)} {things}, not 52. {_FORMS}")
    return {seat: row[13 * i : 13 * i + 13] for i, seat in enumerate(seats)}


def _read_array(array: CharArray) -> Hands:
    if array.shape in [(4, 56), (4, 2, 19)]:  # what score returns
        return _read_rows(str(array))
    if array.shape != (2, 56):
        raise ValueError(
            f"The deal has shape {array.shape}. It must be (2, 56): ranks over suits, "
            "with each hand of 13 cards followed by one blank column."
        )
    rows = ["".join(tidy(character)[:1] or " " for character in row) for row in array.tolist()]
    for column in range(13, 56, 14):
        if found := (rows[0][column] + rows[1][column]).strip():
            raise ValueError(f"Column {column} holds {found!r}. It ends a hand, so must be blank.")
    ranks, suits = ([row[i : i + 13] for i in range(0, 56, 14)] for row in rows)
    return _pair_up(ranks, suits)


def _pair_up(ranks: list[str], suits: list[str]) -> Hands:
    hands = [
        [_card(seat, rank, suit) for rank, suit in zip(rank_row, suit_row)]
        for seat, rank_row, suit_row in zip(SEATS, ranks, suits)
    ]
    _check_no_repeats(hands)
    return hands


def _card(seat: str, rank: str, suit: str) -> int:
    if rank == "1":
        raise ValueError(f"{seat.title()} has the rank '1'. Did NumPy cut \"10\" short? {TEN_HINT}")
    if rank not in RANK_LETTERS or suit not in SUITS:
        raise ValueError(
            f"{seat.title()} has rank {rank!r} in suit {suit!r}, which is not a card. "
            f"The ranks are {RANK_LETTERS}, and the suits run {SUITS}."
        )
    return card_number(rank, suit)


def _check_thirteen(seat: str, count: int, things: str = "cards") -> None:
    if count != 13:
        raise ValueError(f"{seat.title()} has {count} {things}. Each hand must have 13.")


def _check_no_repeats(hands: Hands) -> None:
    counts = Counter(card for hand in hands for card in hand)
    if len(counts) < counts.total():
        repeated = ", ".join(card_name(card) for card in sorted(counts) if counts[card] > 1)
        missing = ", ".join(card_name(card) for card in range(52) if card not in counts)
        lack = f" and lacks {missing}" if missing and all(hands) else ""
        raise ValueError(f"The deal has {repeated} more than once{lack}. Give each card once.")
