"""Reading and writing files in Portable Bridge Notation (PBN)."""

import codecs
import os
import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from .._checks import brief, check_size
from .._notation.card_text import RANKS, Hands
from .._notation.chararray import CharArray
from .._notation.deals import IncompleteDeal, check_is_not_lin, read_hands, read_pbn_deal
from .._notation.pbn_tags import DEAL_TAG, deal_tags
from ..bridge import lay_out
from .files import replace_file

MAX_FILE_BYTES = 20_000_000
_LIMIT = f"the limit of {MAX_FILE_BYTES // 10**6} MB for a PBN file"
_BYTES_PER_DEAL = 700  # in memory


def read_pbn(path: str | os.PathLike[str]) -> list[CharArray]:
    """The file's deals, in order. One warning lists any that can't be completed."""
    text, remarks = _read_text(_file(path)), list[str]()
    tags = list(deal_tags(text, remarks))
    if not tags:
        check_is_not_lin(text)
        raise ValueError(f'{path} has no Deal tag. A PBN file has lines like [Deal "N:…"].')
    check_size(len(tags), _BYTES_PER_DEAL, "deals")
    deals, left_out = [], []
    latest: CharArray | IncompleteDeal | None = None
    for number, (line, value) in enumerate(tags, 1):
        if value != "#":
            latest = _read_tag(line, value)
        if latest is None:
            raise ValueError(f"Line {line}: # repeats the deal before, but this is the first.")
        if isinstance(latest, IncompleteDeal):
            left_out.append(f"deal {number} (line {line}): {latest.why}")
        else:
            deals.append(latest.copy())
    if left_out or remarks:
        heading = f"Read {len(deals)} of the {len(tags)} deals in {path}:"
        if left_out:
            heading = f"Left out {len(left_out)} of the {len(tags)} deals in {path}:"
        warnings.warn("\n  ".join([heading, *left_out, *remarks]), stacklevel=2)
    return deals


def _read_tag(line: int, value: str) -> CharArray | IncompleteDeal:
    try:
        return lay_out(read_pbn_deal(value))
    except IncompleteDeal as error:
        return error
    except ValueError as error:
        raise ValueError(f"Line {line}: {error}") from None


def _file(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f'The path, which comes last, is {brief(path)}. Give one like "deals.pbn".')
    if DEAL_TAG.search(str(path)) and '"' in str(path):
        raise ValueError(f"{brief(path)} is PBN text, not a file's name. Use parse_deal for text.")
    return Path(path)


def _read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(f"{path} is over {_LIMIT}. Split it into smaller files.")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data[:2]:  # UTF-16 with no byte-order mark
        return data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:  # Latin-1, which the standard asks for, as Windows extends it
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def write_pbn(deals: Iterable[ArrayLike], path: str | os.PathLike[str]) -> None:
    """Save the deals as boards 1, 2, 3 … in PBN 2.1. A failed write leaves the old file alone."""
    target = _file(path)
    if isinstance(deals, str) or (isinstance(deals, np.ndarray) and deals.ndim == 2):
        deals = [deals]
    if not isinstance(deals, Iterable):
        raise TypeError(f"{brief(deals)} is not a list of deals. Try write_pbn([deal()], path).")
    data, number = bytearray(b"% PBN 2.1\r\n% EXPORT\r\n"), 0
    for number, deal in enumerate(deals, 1):
        try:
            data += _board(number, read_hands(deal)).encode("ascii")
        except (TypeError, ValueError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"Deal {number}: {error}") from None
        if len(data) > MAX_FILE_BYTES:  # read_pbn could not open it again
            raise ValueError(f"More than {number - 1:,} deals would pass {_LIMIT}. Write fewer.")
    if number == 0:
        raise ValueError("There are no deals to write. Give a list of one or more.")
    replace_file(target, data)


def _board(number: int, hands: Hands) -> str:
    """The standard's 15 required tags, with the dealer and vulnerability of that board number.

    An empty value means that the tag does not apply: nobody has played the board.
    """
    round_, dealer = divmod(number - 1, 4)
    clockwise = " ".join(_hand(hand) for hand in hands[dealer:] + hands[:dealer])
    tags = {
        **{"Event": "?", "Site": "?", "Date": "????.??.??"},
        "Board": number,
        **dict.fromkeys(["West", "North", "East", "South"], ""),
        "Dealer": "NESW"[dealer],
        "Vulnerable": ["None", "NS", "EW", "All"][(round_ + dealer) % 4],
        "Deal": f"{'NESW'[dealer]}:{clockwise}",
        **dict.fromkeys(["Scoring", "Declarer", "Contract", "Result"], ""),
    }
    return "".join(f'[{name} "{value}"]\r\n' for name, value in tags.items()) + "\r\n"


def _hand(cards: list[int]) -> str:
    holdings = [""] * 4
    for card in sorted(cards):
        holdings[card // 13] += RANKS[card % 13]
    return ".".join(holdings)
