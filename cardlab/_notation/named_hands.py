"""Deals written as people write them: each seat's name, then its cards."""

import re
from collections.abc import Iterator

from .card_text import card_number, read_cards, tidy

_NAME = re.compile(r"\b(NORTH|EAST|SOUTH|WEST)\b", re.IGNORECASE)
_LETTER = re.compile(r"(?<![\w.♠-♧\ufe0e\ufe0f])([NESW])(?![\w.♠-♧])", re.IGNORECASE)
_POINTS = re.compile(r"\d+ HIGH \+ \d+ SHORT = \d+|\(?\b\d+ ?(?:HCP|POINTS|PTS)\b\)?")
_HOLDING = re.compile(r"([SHDC])[\s:=]*+((?:(?:10|[AKQJT2-9])[\s,]*+)++|VOID|-*+)[\s,;./|]*+")


def labellings(text: str) -> Iterator[dict[str, str]]:
    """Each way to cut the text into four seats' parts, by the first letter of the seat.

    There can be several, because a lone S may be South or spades.
    """
    labels = list(_NAME.finditer(text)) or list(_LETTER.finditer(text))
    others = [label for label in labels if label[1][0].upper() != "S"]
    if sorted(label[1][0].upper() for label in others) != ["E", "N", "W"] or len(labels) > 20:
        return
    for south in (label for label in labels if label not in others):
        chosen = sorted([*others, south], key=lambda label: label.start())
        ends = [label.start() for label in chosen[1:]] + [len(text)]
        yield {one[1][0].upper(): text[one.end() : end] for one, end in zip(chosen, ends)}


def read_hand(part: str) -> list[int]:
    """Cards one by one, suit by suit, or as PBN's four holdings. Raises ValueError if none fits."""
    text = _POINTS.sub("", tidy(part)).strip().strip(":=;,|\"' \t\r\n\xa0")
    if re.fullmatch(r"([AKQJT\d-]*\.){3}[AKQJT\d-]*", text):
        text = "".join(map(str.__add__, "SHDC", text.split(".")))
    holdings = list(_HOLDING.finditer(text))
    if sum(len(holding[0]) for holding in holdings) != len(text):
        return read_cards(text.rstrip("."))
    return [
        card_number(rank, holding[1])
        for holding in holdings
        for rank in re.findall("[AKQJT2-9]", holding[2].replace("10", "T"))
    ]
