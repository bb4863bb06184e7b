"""Experiments, exact or in bulk: numbers in, numbers out."""

from .deals import deal_many
from .fairness import position_counts, riffle_distance
from .hands import pattern_counts, point_counts
from .odds import baccarat_odds, simulate_baccarat
from .periods import bbs_period, lcg_period
from .seeds import clock_counts, find_seeds

__all__ = [
    "baccarat_odds",
    "bbs_period",
    "clock_counts",
    "deal_many",
    "find_seeds",
    "lcg_period",
    "pattern_counts",
    "point_counts",
    "position_counts",
    "riffle_distance",
    "simulate_baccarat",
]
