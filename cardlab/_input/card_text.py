"""Cards as people type them, read into card numbers (0 to 51, in the order of a new deck)."""

import re

from .arguments import short_repr, whole_number

SUITS = "SHDC"  # spades, hearts, diamonds, clubs
RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"]
RANK_LETTERS = "".join(RANKS).replace("10", "T")  # one character for each
SEATS = ("NORTH", "EAST", "SOUTH", "WEST")
Hands = list[list[int]]  # the card numbers of each seat

_TIDY = str.maketrans(
    "♠♥♦♣♤♡♢♧❤" + "‐‑‒–—−" + "“”„‘’",
    "SHDCSHDCH" + "------" + '"""' + "''",
    "\ufe0e\ufe0f\ufeff\u200b",  # emoji selectors, the byte-order mark, a space of no width
)
_RANK, _SUIT = f"(?:10|[{RANK_LETTERS}])", f"[{SUITS}]"
_CARDS = re.compile(f"(?:{_RANK}{_SUIT})+|(?:{_SUIT}{_RANK})+")
_SPACED_OUT = re.compile(f"(?:{_RANK} {_SUIT} )+|(?:{_SUIT} {_RANK} )+")
_WORD = re.compile(r"""[^\s,;\[\](){}'"“”„‘’]+""")
_MOST_CHARACTERS = 2_000_000
HOW_TO_WRITE = "Write a rank (A K Q J 10 9 … 2) and a suit (S H D C), such as QH or 10S."


def tidy(text: str) -> str:
    """The text in capitals, with letters for suit symbols and plain dashes and quotes."""
    return text.translate(_TIDY).replace("…", "...").upper()


def card_number(rank: str, suit: str) -> int:
    """The card's place in a new deck."""
    return 13 * SUITS.index(suit) + RANK_LETTERS.index(rank)


def card_name(number: int) -> str:
    return RANKS[number % 13] + SUITS[number // 13]


def read_cards(text: str) -> list[int]:
    """The numbers of the cards that the text names."""
    if len(text) > _MOST_CHARACTERS:
        raise ValueError(
            f"{short_repr(text)} is over the limit of {_MOST_CHARACTERS:,} characters."
        )
    words = [word for word in _WORD.findall(text) if tidy(word)]
    if _SPACED_OUT.fullmatch(tidy(" ".join(words)) + " "):  # A ♠ K ♥
        words = ["".join(words)]
    return [number for word in words for number in _read_word(word)]


def place_in_deck(card: object) -> int:
    """The number of the one card that is given by its number, by text or as a Card."""
    if isinstance(card, str):
        numbers = read_cards(card)
        if len(numbers) != 1:
            raise ValueError(
                f"{short_repr(card)} names {len(numbers)} cards, not one. {HOW_TO_WRITE}"
            )
        return numbers[0]
    return whole_number("The card number", getattr(card, "number", card), 0, 51)


def names_cards(text: str) -> bool:
    """True if the text is a list of two or more cards."""
    try:
        return len(read_cards(text)) >= 2
    except ValueError:
        return False


def _read_word(word: str) -> list[int]:
    """One card, or several with nothing between them."""
    clean = tidy(word)
    if not _CARDS.fullmatch(clean):
        if clean.isdigit():
            cause = "is ambiguous: it could be a rank or a place in the deck"
        elif re.fullmatch(_RANK, clean):
            cause = "has no suit"
        elif re.fullmatch(_SUIT, clean):
            cause = "has no rank"
        else:
            cause = "is not a card"
        raise ValueError(f"{short_repr(word)} {cause}. {HOW_TO_WRITE}")
    ranks = re.findall(_RANK, clean.replace("10", "T"))
    return [card_number(rank, suit) for rank, suit in zip(ranks, re.findall(_SUIT, clean))]
