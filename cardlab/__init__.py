"""The finished code of the cardlab lessons: random numbers, shuffles, baccarat and bridge."""

import sys

from ._input import hands as _hands
from ._input.chararray import CharArray
from ._input.guards import WeakSeedWarning
from ._old_paths import answer_to
from .baccarat import Game, baccarat_game, play_baccarat, score_hand
from .bridge import HAND1, HAND2, deal, make_deck, parse_deal, score
from .cards import Card, new_deck, parse_cards
from .pbn import read_pbn, write_pbn
from .rng import bbs_seq, lcg_seq
from .shuffles import permute, shuffle

answer_to(_hands, "cardlab._deal_notation", "cardlab._notation.deals")
answer_to(
    sys.modules[__name__],
    *("cardlab._chararray", "cardlab._checks", "cardlab._checks.shuffle_guards"),
    *("cardlab._notation", "cardlab._notation.card_lists", "cardlab._notation.chararray"),
)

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
