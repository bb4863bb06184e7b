"""Deals written as people write them: each seat's name, then its cards, among any other words.

Every likely reading of the text after each name is tried. That is safe, because a misreading
will not put each of the 52 cards in exactly one hand of 13.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import groupby, product

from .arguments import short_repr
from .card_text import RANK_LETTERS, SEATS, SUITS, Hands, card_number, tidy
from .hands import IncompleteDeal, check_no_repeats, completed

_NAME = re.compile(rf"\b({'|'.join(SEATS)})(?:['’]S)?\b", re.IGNORECASE)
_LETTER = re.compile(r"(?<![\w.♠-♧\ufe0e\ufe0f])(?<!\w['’])([NESW])(?!\w)", re.IGNORECASE)
_SPELLED_OUT = re.compile(r"\b(?:(SPADE|HEART|DIAMOND|CLUB)S?|ACE|KING|QUEEN|JACK|TEN)\b")
_OF_CARDS = re.compile(f"(?:10|[{RANK_LETTERS}{SUITS}.-])+")
_STRAY = re.compile(f"1?[^{RANK_LETTERS}{SUITS}.-]")  # such as X, or 1O with a letter O
_NAMES_SIDE_BY_SIDE = re.compile(r"\b(?:WEST|W):?\s+(?:EAST|E)\b", re.IGNORECASE)
_RANK_LIKE = re.compile(r"[AKQJT\d]")
_A_HAND = 7  # cards; fewer may be a lead, or a heading that only looks like cards
_MOST_CHARACTERS, _MOST_LABELS = 20_000, 60


def seats_labelled(text: str) -> bool:
    return any(any(parts) for parts in _labellings(text))


def read_named_hands(text: str) -> Hands:
    """Four hands, or three, in which case the fourth seat has the remaining cards."""
    for parts in _labellings(text):
        deals = _possible_deals(parts)
        if len(deals) > 1:
            raise ValueError(f"{short_repr(text)} holds more than one deal. Give one.")
        if deals:
            return deals[0]
    parts = max(_labellings(text), key=_seats_with_a_hand)
    if not any(parts):
        raise ValueError(f"{short_repr(text)} names no seat. Put North, say, before each hand.")
    return _three_hands_or_fault(text[:_MOST_CHARACTERS], parts)


def _possible_deals(parts: list[set[str]]) -> list[Hands]:
    deals: list[Hands] = [[]]
    for pieces in parts:  # Add one seat at a time.
        pairs = product(deals, _full_hands(pieces))
        deals = [[*deal, sorted(hand)] for deal, hand in pairs if len(hand.difference(*deal)) == 13]
    return deals


def _full_hands(pieces: set[str]) -> set[frozenset[int]]:
    readings = (hand for piece in pieces for hand in _readings(piece))
    return {frozenset(hand) for hand in readings if len(hand) == 13}


def _nearest(pieces: set[str]) -> tuple[list[int], str]:
    """The reading that comes nearest to 13 different cards, and the piece that it is of."""

    def distance(reading: tuple[list[int], str]) -> tuple[int, int, int]:
        hand, piece = reading
        return abs(len(hand) - 13), -len(set(hand)), -len(piece)

    readings = [(hand, piece) for piece in sorted(pieces) for hand in _readings(piece)]
    return min(readings, key=distance, default=([], ""))


def _seats_with_a_hand(parts: list[set[str]]) -> tuple[int, int]:
    """And, to settle a tie, how many are named at all."""
    return sum(len(_nearest(pieces)[0]) >= _A_HAND for pieces in parts), sum(map(bool, parts))


def _three_hands_or_fault(text: str, parts: list[set[str]]) -> Hands:
    nearest = [_nearest(pieces) for pieces in parts]
    hands = [hand for hand, _ in nearest]
    lacking = [seat.title() for seat, hand in zip(SEATS, hands) if len(hand) < _A_HAND]
    if lacking:
        _check_names(text, parts, lacking)
    for seat, (hand, piece) in zip(SEATS, nearest):
        if len(hand) != 13:
            _check_hand(seat.title(), hand, piece)
    check_no_repeats(hands)
    if len(lacking) > 1:
        raise IncompleteDeal(f"it gives no hand for {' or '.join(lacking)}")
    if _hands_in(text) > 3:
        raise ValueError(f"One hand has no seat's name, and {lacking[0]} has no hand. Name it.")
    return completed(hands)


def _check_names(text: str, parts: list[set[str]], lacking: list[str]) -> None:
    """Why some seats have no hand, if it is the fault of the names."""
    if _NAMES_SIDE_BY_SIDE.search(text):
        raise ValueError(
            "Two seats are named side by side, as in a diagram, which cardlab does not read. "
            "Give the hands one after another, each after its seat's name."
        )
    for word in re.findall(r"[^\W\d]{3,}", text):
        if not _NAME.fullmatch(word) and not _OF_CARDS.fullmatch(word.upper()):
            for seat in get_close_matches(word.title(), lacking, 1, cutoff=0.7):
                raise ValueError(f"{short_repr(word)} is not the name of a seat. Is it {seat}?")
    for seat, pieces in zip(SEATS, parts):
        if sum(bool(_full_hands({piece})) for piece in pieces) > 1 and _hands_in(text) > 1:
            raise ValueError(
                f"{seat.title()} is named twice, and {' or '.join(lacking)} has no hand. "
                "Name each seat once."
            )


def _hands_in(text: str) -> int:
    """How many separate runs of words look like a hand."""
    runs = _runs(_NAME.sub(" X ", text))
    return sum(any(len(cards) >= _A_HAND for cards in _cards(run)) for run in runs)


def _check_hand(seat: str, hand: list[int], piece: str) -> None:
    """A character is blamed only if the hand has 13 cards once it is a rank, or is taken out."""
    words = _words(piece)
    for place, word in enumerate(words):
        strays = _STRAY.findall(word.replace("10", "T"))
        for stand_in in ("2", "") if len(strays) == 1 else ():
            mended = _STRAY.sub(stand_in, word.replace("10", "T"))
            readings = _readings(" ".join([*words[:place], mended, *words[place + 1 :]]))
            if any(len(cards) == 13 for cards in readings):
                raise ValueError(
                    f"{seat} has {strays[0][-1]!r} in {short_repr(word)}, and that is no rank or "
                    f"suit. The ranks are {RANK_LETTERS}, and a ten may be 10."
                )
    shown = short_repr(" ".join(piece.split()).lstrip(": "))
    if hand or len(_RANK_LIKE.findall(piece)) >= 13:  # Otherwise the name is only a heading's.
        raise ValueError(
            f"{seat} has {len(hand)} cards that can be read, in {shown}. "
            "Each hand must have 13, written like ♠AK2 ♥Q10 or AS KS 2S QH 10H."
        )


def _labellings(text: str) -> Iterator[list[set[str]]]:
    """By names, then by letters: for each seat, the pieces of text that may hold its hand."""
    text = text[:_MOST_CHARACTERS]
    for pattern in (_NAME, _LETTER):
        labels = list(pattern.finditer(text))[:_MOST_LABELS]
        unsure = [label for label in labels if label[1].upper() == "S"]  # South, or spades
        parts: list[set[str]] = [set() for _ in SEATS]
        for south in [None, *unsure]:
            chosen = [label for label in labels if label is south or label not in unsure]
            for label, end in zip(chosen, [*(one.start() for one in chosen[1:]), None]):
                parts["NESW".index(label[1][0].upper())].add(text[label.end() : end])
        yield parts


def _words(text: str) -> list[str]:
    text = re.sub(r"\b(?:VOID|NONE)\b", "-", _SPELLED_OUT.sub(lambda word: word[0][0], tidy(text)))
    words = re.findall(r"[\w.-]+", text.replace("/", "."))
    return [word for word in words if word not in ("HAS", "HAD", "OF")]


def _runs(text: str) -> list[list[str]]:
    """Each unbroken run of words that may be cards."""
    groups = groupby(_words(text), lambda word: bool(_OF_CARDS.fullmatch(word)))
    return [list(words) for of_cards, words in groups if of_cards]


def _readings(part: str) -> Iterator[list[int]]:
    """The cards in each run, and in all the runs together."""
    runs = _runs(part)
    for run in [sum(runs, []), *runs]:
        # A number or a dash at either end may be a hand's points, or mark an item of a list.
        is_mark = [not word.strip("0123456789.-") for word in run] or [False]
        for start, cut in product({0, is_mark[0]}, {0, is_mark[-1]}):
            yield from _cards(run[start : len(run) - cut])


def _cards(words: list[str]) -> Iterator[list[int]]:
    """With each suit before its ranks, or after them, or as four holdings in the usual order."""
    text = "".join(words)
    suits, between = re.findall(f"[{SUITS}]", text), re.split(f"[{SUITS}]", text)
    ways = [zip(suits, between[1:]), zip(suits, between)]
    for four in () if suits else (words, text.split("."), text.removesuffix(".").split(".")):
        if len(four) == 4:
            ways.append(zip(SUITS, four))
    for holdings in ways:
        yield [
            card_number(rank, suit)
            for suit, ranks in holdings
            for rank in ranks.replace("10", "T")
            if rank in RANK_LETTERS
        ]
