"""Deals written as people write them: each seat's name, then its cards, among any other words.

Every likely reading of the text after each name is tried. That is safe, because a misreading
will not put each of the 52 cards in exactly one hand of 13.
"""

import re
from collections.abc import Iterator
from itertools import groupby, product

from .arguments import short_repr
from .card_text import RANK_LETTERS, SEATS, SUITS, Hands, card_number, tidy

_NAME = re.compile(rf"\b({'|'.join(SEATS)})(?:['’]S)?\b", re.IGNORECASE)
_LETTER = re.compile(r"(?<![\w.♠-♧\ufe0e\ufe0f])(?<!\w['’])([NESW])(?!\w)", re.IGNORECASE)
_SPELLED_OUT = re.compile(r"\b(?:(SPADE|HEART|DIAMOND|CLUB)S?|ACE|KING|QUEEN|JACK|TEN)\b")
_OF_CARDS = re.compile(f"(?:10|[{RANK_LETTERS}{SUITS}.-])+")
_MOST_CHARACTERS, _MOST_LABELS = 20_000, 60


def named_hands(text: str) -> Hands | None:
    """The deal, if the text gives each seat a hand after its name."""
    for parts in filter(all, _labellings(text)):  # those that name all four seats
        deals: list[Hands] = [[]]
        for pieces in parts:  # Add one seat at a time.
            readings = (hand for part in pieces for hand in _readings(part))
            full = {frozenset(hand) for hand in readings if len(hand) == 13}
            deals = [
                [*deal, sorted(hand)]
                for deal, hand in product(deals, full)
                if len(hand.difference(*deal)) == 13
            ]
        if len(deals) > 1:
            raise ValueError(f"{short_repr(text)} holds more than one deal. Give one.")
        if deals:
            return deals[0]
    return None


def nearest_hands(text: str) -> Hands | None:
    """For text that is no deal: raises its fault, or gives hands of 13 that share a card."""
    parts = max(_labellings(text), key=lambda parts: sum(map(bool, parts)))
    nearest = [
        min(((hand, part) for part in seat or [""] for hand in _readings(part)), key=_off_by)
        for seat in parts
    ]
    lacking = [seat.title() for seat, (hand, _) in zip(SEATS, nearest) if len(hand) < 7]
    whole = [word for word in _words(text[:_MOST_CHARACTERS]) if _OF_CARDS.fullmatch(word)]
    is_whole_deck = any(len(set(cards)) == 52 for cards in _cards(whole))
    is_pbn = text.count(".") >= 12 and len(lacking) > 1
    if lacking and not is_pbn and (is_whole_deck or len(lacking) < 3 and not all(parts)):
        raise ValueError(
            f"No hand comes straight after the name {' or '.join(lacking)}. Give the hands one "
            "after another, each after its seat's name: cardlab does not read hands side by side."
        )
    if not all(parts):
        return None
    for seat, (hand, part) in zip(SEATS, nearest):
        if len(hand) != 13:
            shown = short_repr(" ".join(part.split()).lstrip(": "))
            raise ValueError(
                f"{seat.title()} has {len(hand)} cards that can be read, in {shown}. "
                "Each hand must have 13, written like ♠AK2 ♥Q10 or AS KS 2S QH 10H."
            )
    return [hand for hand, _ in nearest]


def _off_by(reading: tuple[list[int], str]) -> int:
    return abs(len(reading[0]) - 13)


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


def _readings(part: str) -> Iterator[list[int]]:
    """The cards in each unbroken run of words, and in all the runs together."""
    groups = groupby(_words(part), lambda word: bool(_OF_CARDS.fullmatch(word)))
    runs = [list(words) for of_cards, words in groups if of_cards]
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
        ways += [zip(SUITS, four)] * (len(four) == 4)
    for holdings in ways:
        yield [
            card_number(rank, suit)
            for suit, ranks in holdings
            for rank in ranks.replace("10", "T")
            if rank in RANK_LETTERS
        ]
