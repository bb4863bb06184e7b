"""Explorers for the lesson on baccarat."""

import numpy as np

from .._input.arguments import whole_number
from ..baccarat import VALUES, baccarat_game
from ..cards import Card, new_deck, parse_cards
from ..lab.odds import Outcomes, simulate_baccarat
from ..views.baccarat import LAST_STEP, show_game, show_hand
from ..views.cards import SYMBOLS
from ..views.charts import plot_estimate
from .controls import SeedBox, named_slider, slider
from .panel import Explorer, Shown
from .shuffles import shuffled


def explore_hand() -> Explorer:
    """Pick two or three cards and see what they are worth. Its value is the hand."""

    def draw(**picked: Card | str) -> Shown:
        hand = parse_cards(picked.values())
        return Shown(hand, show_hand(hand))

    def cards(suit: str) -> list[tuple[str, Card | str]]:
        """Suits don't matter, so each slider has its own, and no card can come twice."""
        return [(rank + SYMBOLS[suit], Card(rank + suit)) for rank in VALUES]

    return Explorer(
        draw,
        150,
        first=named_slider("First card", cards("S"), Card("7S")),
        second=named_slider("Second card", cards("H"), Card("QH")),
        third=named_slider("Third card", [("none", ""), *cards("D")], Card("8D")),
    )


def explore_game(seed: int = 1320200523) -> Explorer:
    """The game that play_baccarat(seed) plays, card by card. Its value is the finished Game."""

    def draw(seed: int, step: int) -> Shown:
        deck, note = shuffled(new_deck(), seed)
        game = baccarat_game(deck)
        return Shown(game, show_game(game, step), note)

    return Explorer(draw, 210, seed=SeedBox(seed), step=slider("Move", range(LAST_STEP + 1), 4))


def explore_odds(seed: int = 1, *, games: int = 100) -> Explorer:
    """The banker's share as simulated games pile up. Its value is the three counts."""

    def draw(seed: int, games: int) -> Shown:
        stops = [n for step in range(41) if (n := round(100 * 10 ** (step / 10))) <= games]
        batches = [
            simulate_baccarat(size, seed=100 * seed + i)
            for i, size in enumerate(np.diff([0, *stops]))
        ]
        player, banker, tie = np.cumsum(batches, axis=0).T
        counts = Outcomes(int(player[-1]), int(banker[-1]), int(tie[-1]))
        return Shown(counts, plot_estimate(stops, (banker + tie).tolist()))

    sizes = [10**power for power in range(2, 7)]
    if whole_number("games", games) not in sizes:
        raise ValueError(f"The slider can't start at {games:,} games. Choose from {sizes}.")
    how_many = slider("Games", sizes, games, on_release=True)
    return Explorer(draw, 335, slow=True, seed=SeedBox(seed), games=how_many)
