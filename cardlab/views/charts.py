"""Charts of counts and chances."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from .._input.arguments import as_list, short_repr
from ._figure import Backdrop, new_figure
from .picture import BLUE, INK, ORANGE, Picture

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes


def plot_bars(
    bars: Mapping[Any, Any],
    title: str,
    xlabel: str,
    ylabel: str,
    *,
    dots: Mapping[Any, Any] | None = None,
    fair: float | None = None,
    mark: object = None,
) -> Picture:
    """A bar for each key. Dots show a sample beside exact bars; fair is a level; mark is a key."""
    from matplotlib.collections import PolyCollection
    from matplotlib.ticker import MaxNLocator

    for given in (bars, dots or {}):
        if not isinstance(given, Mapping):
            raise TypeError(
                f"{short_repr(given)} can't be drawn. Give a dict from label to height."
            )
    bars = {**bars, **{key: 0 for key in dots or {} if key not in bars}}
    keys = as_list("bars", bars, 100_000)
    heights = [_drawn_height(value) for value in bars.values()]
    title, xlabel, ylabel = str(title), str(xlabel), str(ylabel)
    if not keys or (mark is not None and mark not in keys):
        raise ValueError(
            f"Can't mark {short_repr(mark)} among {short_repr(keys)}. Give bars, and mark one."
        )
    numeric = all(isinstance(key, int | np.integer) for key in keys)
    x = keys if numeric else list(range(len(keys)))
    sample = {key: dots.get(key, 0) for key in keys} if dots else {}
    tallest = max(*heights, *map(_drawn_height, sample.values()), _drawn_height(fair or 0))
    tallest *= 1.1 if fair is None else 1.3  # room for the labels and the legend
    low, *_, high = MaxNLocator(6).tick_values(min(*heights, 0), tallest or 1)
    names = () if numeric and len(keys) > 15 else tuple(map(str, keys))

    def draw(axes: Axes) -> Iterator[Artist]:
        corners = [
            [(at - 0.4, 0), (at - 0.4, top), (at + 0.4, top), (at + 0.4, 0)]
            for at, top in zip(x, heights)
        ]
        exact = PolyCollection(corners, facecolor=BLUE, label="exact" if dots else "")
        yield axes.add_collection(exact, autolim=False)
        if dots:
            yield from axes.plot(x, list(sample.values()), "o", c=ORANGE, mec="w", label="sample")
        elif len(keys) <= 12:
            for at, top, value in zip(x, heights, bars.values()):
                yield axes.text(at, top, _short(float(value)), ha="center", va="bottom")
        if fair is not None:
            yield axes.axhline(fair, color=INK, linestyle="--", label=f"fair: {_short(fair)}")
        if mark is not None:
            at = x[keys.index(mark)]
            yield axes.axvline(at, color=INK, linewidth=2)
            yield axes.text(at, high, f" {mark}", va="top", weight="bold", parse_math=False)
        if dots or fair is not None:
            yield axes.legend(loc="upper right", frameon=False, borderaxespad=0)

    numbers = f"{ylabel} by {xlabel}: {_listed(bars)}."
    numbers += f" Sample: {_listed(sample)}." if dots else ""
    return _bar_backdrop(tuple(x), names, xlabel, ylabel, low, high).picture(title, numbers, draw)


def _drawn_height(value: Any) -> float:
    """NaN and infinity get no bar. The label and the text still give them."""
    try:
        height = float(value)
    except OverflowError:
        raise ValueError(f"{short_repr(value)} is too large to draw. Plot its logarithm.") from None
    return height if np.isfinite(height) else 0


@lru_cache(maxsize=6)
def _bar_backdrop(
    x: tuple[int, ...], names: tuple[str, ...], xlabel: str, ylabel: str, low: float, high: float
) -> Backdrop:
    crowded = sum(len(name) + 1 for name in names) > 72
    figure = new_figure()
    axes = figure.add_axes((0.1, 0.29, 0.88, 0.57) if crowded else (0.1, 0.18, 0.88, 0.68))
    axes.spines[["top", "right"]].set_visible(False)
    if names:
        step = 1 if len(names) <= 52 else 1 + len(names) // 36  # more labels would overlap
        axes.set_xticks(x[::step], names[::step], rotation=90 * crowded, parse_math=False)
    axes.set(xlim=(min(x) - 0.7, max(x) + 0.7), ylim=(low, high))
    axes.set_xlabel(xlabel, parse_math=False)
    axes.set_ylabel(ylabel, parse_math=False)
    return Backdrop(figure)


def _short(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{round(number, 3):.3g}"


def _listed(values: Mapping[Any, Any]) -> str:
    return ", ".join(f"{key}: {float(value):.5g}" for key, value in values.items())


def plot_estimate(games: Sequence[int], wins: Sequence[int]) -> Picture:
    """The banker's share of the wins so far, in a band of two standard errors."""
    share = 100 * np.divide(wins, games)
    error = 2 * np.sqrt(share * (100 - share) / games)
    figure = new_figure()
    axes = figure.add_axes((0.1, 0.18, 0.84, 0.68), xscale="log", xlim=(80, 1.3e6), ylim=(30, 80))
    axes.fill_between(
        games, share - error, share + error, color=BLUE, alpha=0.2, label="error band"
    )
    axes.plot(games, share, color=BLUE, marker="o", markevery=[-1], label="estimate")
    axes.errorbar(games[-1], share[-1], error[-1], color=BLUE, capsize=4)
    axes.axhline(50, color=INK, linestyle="--", label="an even game")
    ticks = [10**power for power in range(2, 7)]
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.minorticks_off()
    axes.set(xlabel="Games played (each mark is ten times the last)", ylabel="Banker's wins (%)")
    axes.legend(loc="upper right", ncols=3, frameon=False)
    finding = f"After {games[-1]:,} games the banker has won {share[-1]:.1f}% ± {error[-1]:.1f}"
    return Backdrop(figure).picture(
        finding, f"The band began at ± {error[0]:.1f}; wins: {wins[-1]:,}."
    )
