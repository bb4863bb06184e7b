"""Explorers for the lesson on bridge."""

from .._input.card_text import SEATS
from ..bridge import HAND1, HAND2, count_hands, deal, parse_deal
from ..lab.hands import point_counts
from ..views.bridge import show_deal
from ..views.charts import plot_bars
from .controls import SeedBox, choice, on_use, text_box
from .panel import Explorer, Shown

_FIXED = {"HAND1": HAND1, "HAND2": HAND2}


def explore_deal(seed: int = 1) -> Explorer:
    """A seeded, fixed or pasted deal round the table. Its value is the 2×56 deal."""

    def draw(source: str, seed: int, text: str, mode: int) -> Shown:
        if source == "the seed":
            hands = deal(seed)
        elif source in _FIXED:
            hands = _FIXED[source]
        elif text.strip():
            hands = parse_deal(text)
        else:
            raise ValueError("There is no deal in the box yet. Paste one there and press Enter.")
        return Shown(hands, show_deal(hands, mode=mode))

    source = choice("Deal from", ["the seed", *_FIXED, "the box"])
    seeds = SeedBox(seed)
    box = text_box("Your deal", "", 640, "Paste what deal() or score() printed, or a PBN deal")

    def drop_bad_seed(change: object) -> None:
        """A bad entry left in the seed's box would block every other source."""
        if (chosen := source.value) != "the seed":
            seeds.set(seeds.last_good)
            source.value = chosen

    source.observe(drop_bad_seed, "value")
    on_use(seeds.box, lambda: setattr(source, "value", "the seed"))
    on_use(box, lambda: setattr(source, "value", "the box"))
    return Explorer(draw, 350, source=source, seed=seeds, mode=choice("Mode", [0, 1]), text=box)


def explore_points(seed: int = 1) -> Explorer:
    """Where one seat of deal(seed) stands among all hands. Its value is the deal."""
    counts = point_counts()
    every = sum(counts.values())
    percent = {points: 100 * hands / every for points, hands in counts.items()}

    def draw(seed: int, seat: str) -> Shown:
        hands = deal(seed)
        mine = int(count_hands(hands)[2][SEATS.index(seat.upper())])
        weaker = sum(share for points, share in percent.items() if points < mine)
        title = f"{seat}'s {mine} points beat {weaker:.1f}% of all hands"
        return Shown(hands, plot_bars(percent, title, "Points", "Hands (%)", mark=mine))

    seats = [seat.title() for seat in SEATS]
    return Explorer(draw, 335, seed=SeedBox(seed), seat=choice("Seat", seats))
