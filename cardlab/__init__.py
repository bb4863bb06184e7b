"""The finished code of the cardlab lessons: random numbers, shuffles, baccarat and bridge."""

import sys

from ._checks.shuffle_guards import WeakSeedWarning
from ._notation import chararray
from ._notation.card_lists import parse_cards
from ._notation.chararray import CharArray
from .baccarat import Game, baccarat_game, play_baccarat, score_hand
from .bridge import HAND1, HAND2, deal, make_deck, parse_deal, score
from .cards import Card, new_deck
from .pbn import read_pbn, write_pbn
from .rng import bbs_seq, lcg_seq
from .shuffles import permute, shuffle

sys.modules["cardlab._chararray"] = chararray  # where deals pickled by version 1.0 look for it

__all__ = [
    "HAND1",
    "HAND2",
    "Card",
    "CharArray",
    "Game",
    "WeakSeedWarning",
    "baccarat_game",
    "bbs_seq",
    "deal",
    "lcg_seq",
    "make_deck",
    "new_deck",
    "parse_cards",
    "parse_deal",
    "permute",
    "play_baccarat",
    "read_pbn",
    "score",
    "score_hand",
    "shuffle",
    "write_pbn",
]
