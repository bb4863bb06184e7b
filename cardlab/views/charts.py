"""Charts of counts and chances."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ._figure import finish, new_figure
from .picture import BLUE, INK, ORANGE, Picture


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
    keys, heights = list(bars), [float(height) for height in bars.values()]
    if not keys or (mark is not None and mark not in keys):
        raise ValueError(f"Can't draw bars for {keys} and mark {mark!r}. Give keys, and mark one.")
    numeric = all(isinstance(key, int | np.integer) for key in keys)
    crowded = not numeric and sum(len(str(key)) + 1 for key in keys) > 72
    x = keys if numeric else list(range(len(keys)))
    figure = new_figure()
    axes = figure.add_axes((0.1, 0.29, 0.88, 0.57) if crowded else (0.1, 0.18, 0.88, 0.68))
    axes.spines[["top", "right"]].set_visible(False)
    # One stepped outline, with gaps, draws much faster than a rectangle for each bar.
    order = np.argsort(x)
    edges = np.add.outer(np.take(x, order), [-0.4, 0.4]).ravel()
    steps = np.insert(np.take(heights, order), range(1, len(keys)), 0)
    axes.stairs(steps, edges, fill=True, color=BLUE, label="exact" if dots else None)
    numbers = f"{ylabel} by {xlabel}: {_listed(bars)}."
    if dots:
        axes.plot(x, [dots.get(key, 0) for key in keys], "o", c=ORANGE, mec="w", label="sample")
        numbers += f" Sample: {_listed({key: dots.get(key, 0) for key in keys})}."
    elif len(keys) <= 12:
        for place, height in zip(x, heights):
            axes.annotate(_short(height), (place, height), ha="center", va="bottom")
    if fair is not None:
        axes.axhline(fair, color=INK, linestyle="--", label=f"fair: {_short(fair)}")
    if mark is not None:
        axes.axvline(x[keys.index(mark)], color=INK, linewidth=2, label=f"this one: {mark}")
    if not numeric or len(keys) <= 15:
        axes.set_xticks(x, map(str, keys), rotation=90 * crowded, parse_math=False)
    axes.margins(x=0.02, y=0.15 if fair is None else 0.35)
    axes.set_xlabel(xlabel, parse_math=False)
    axes.set_ylabel(ylabel, parse_math=False)
    if axes.get_legend_handles_labels()[0]:
        axes.legend(loc="upper right", frameon=False, borderaxespad=0)
    return finish(figure, title, numbers)


def _short(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{round(number, 3):.3g}"


def _listed(values: Mapping[Any, Any]) -> str:
    return ", ".join(f"{key}: {float(value):.5g}" for key, value in values.items())


def plot_estimate(games: Sequence[int], wins: Sequence[int]) -> Picture:
    """The banker's share of the wins so far, in a band of two standard errors."""
    share = 100 * np.divide(wins, games)
    error = 2 * np.sqrt(share * (100 - share) / games)
    figure = new_figure()
    axes = figure.add_axes((0.1, 0.18, 0.84, 0.68), xscale="log", xlim=(100, 10**6), ylim=(40, 70))
    axes.fill_between(
        games, share - error, share + error, color=BLUE, alpha=0.2, label="error band"
    )
    axes.plot(games, share, color=BLUE, marker="o", markevery=[-1], label="estimate")
    axes.axhline(50, color=INK, linestyle="--", label="an even game")
    ticks = [10**power for power in range(2, 7)]
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.minorticks_off()
    axes.set(xlabel="Games played (each mark is ten times the last)", ylabel="Banker's wins (%)")
    axes.legend(loc="upper right", ncols=3, frameon=False)
    finding = f"After {games[-1]:,} games the banker has won {share[-1]:.1f}% ± {error[-1]:.1f}"
    return finish(figure, finding, f"The band began at ± {error[0]:.1f}; wins: {wins[-1]:,}.")
