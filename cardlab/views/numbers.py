"""Pictures that ask whether a generator's numbers look random."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise, product
from typing import TYPE_CHECKING, Any

import numpy as np

from .._input.arguments import as_list, short_repr, whole_number
from ..lab.fairness import LEAST_EXPECTED, NOISE_LIMIT, misfit
from ..rng import BBS_MODULUS
from ._figure import Backdrop, new_figure
from .picture import BLUE, GREY, Picture

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

_BINS, _FIRST = 10, 40
_MOST = 2_500_000  # numbers, each of which takes about 120 bytes to draw


def _fractions(numbers: list[Any], m: int) -> np.ndarray:
    """Each number's place from 0 to 1. Fractions, such as random() gives, are there already."""
    m = whole_number("The modulus m", m, 2)
    if len(numbers) < 100:
        raise ValueError(
            f"{short_repr(numbers)} has {len(numbers)} numbers. A picture needs 100 or more."
        )
    if not all(type(x) is int or (hasattr(x, "__float__") and math.isfinite(x)) for x in numbers):
        raise ValueError(
            f"{short_repr(numbers)} can't be drawn. Give ints, or fractions from 0 to 1."
        )
    if all(0 <= x <= 1 for x in numbers) and any(x % 1 for x in numbers):
        return np.array(numbers, dtype=float)
    return np.fromiter((x % m / m for x in numbers), float)


def plot_numbers(numbers: Sequence[int], m: int = BBS_MODULUS) -> Picture:
    """The sequence, its histogram and its successive pairs, as fractions of the modulus."""
    numbers = as_list("numbers", numbers, _MOST)
    x, different = _fractions(numbers, m), len(set(numbers))
    counts, edges = np.histogram(x, _BINS, (0, 1))
    if different < len(x) and _has_one_successor_each(numbers):
        finding = f"The sequence repeats: only {different:,} different among {len(x):,} numbers"
    elif counts[0] == len(x):
        finding = f"All {len(x):,} numbers are under a tenth of m. Is m = {short_repr(m)} right?"
    else:
        even = _is_even(counts, m if all(number % 1 == 0 for number in numbers) else math.inf)
        finding = f"{len(x):,}{' different' * (different == len(x))} numbers, "
        finding += "spread evenly" if even else "spread unevenly"

    def draw(order: Axes, spread: Axes, pairs: Axes) -> Iterator[Artist]:
        yield from order.plot(x[:_FIRST], ".-", color=BLUE, linewidth=0.7, clip_on=False)
        yield spread.stairs(100 * counts / len(x), edges, fill=True, color=BLUE)
        size = 3 if different > 100 else 12
        yield from pairs.plot(x[:-1], x[1:], ".", color=BLUE, ms=size, mew=0, clip_on=False)

    backdrop = _numbers_backdrop(20 if counts.max() <= len(x) / 5 else 100)
    return backdrop.picture(finding, f"Histogram: {counts.tolist()}; last: {numbers[-1]}.", draw)


def _is_even(counts: np.ndarray, m: float) -> bool:
    """A small modulus gives some bins more of its values than others, and some none."""
    values = np.histogram(np.arange(m) / m, _BINS, (0, 1))[0] if m < 10**5 else np.ones(_BINS)
    seen, shares = counts[values > 0], values[values > 0] / values.sum()
    return misfit(seen, counts.sum() * shares, len(seen) - 1) < NOISE_LIMIT


def _has_one_successor_each(numbers: Sequence[int]) -> bool:
    successor = dict(pairwise(numbers))
    return all(successor[x] == following for x, following in pairwise(numbers))


@cache
def _numbers_backdrop(top_share: int) -> Backdrop:
    figure = new_figure()
    for left, title, xlabel, ylabel, right, top in [
        (0.09, f"The first {_FIRST}", "Place in the sequence", "x ÷ m", _FIRST, 1),
        (0.425, "Histogram", "x ÷ m", "Share (%)", 1, top_share),
        (0.76, "Successive pairs", "x ÷ m", "Next x ÷ m", 1, 1),
    ]:
        axes = figure.add_axes((left, 0.18, 0.22, 0.6), xlim=(0, right), ylim=(0, top))
        axes.set(xlabel=xlabel, ylabel=ylabel, xticks=[0, right], yticks=[0, top / 2, top])
        axes.set_title(title, fontsize=10)
    return Backdrop(figure)


def plot_cube(numbers: Sequence[int], m: int, angle: float) -> Picture:
    """Each three successive numbers as a point in a cube, turned by that many degrees."""
    x = _fractions(as_list("numbers", numbers, _MOST), m) - 0.5
    turn, tilt = np.radians([float(angle), 18])
    right = [np.cos(turn), -np.sin(turn), 0]
    up = [-np.sin(tilt) * np.sin(turn), -np.sin(tilt) * np.cos(turn), np.cos(tilt)]
    camera = np.array([right, up])
    across, height = camera @ [x[:-2], x[1:-1], x[2:]]
    corners = combinations(product([-0.5, 0.5], repeat=3), 2)
    edges = [[a, b, [np.nan] * 3] for a, b in corners if np.abs(np.subtract(a, b)).sum() == 1]

    def draw(axes: Axes) -> Iterator[Artist]:
        yield from axes.plot(*camera @ np.reshape(edges, (-1, 3)).T, color=GREY, linewidth=0.8)
        yield from axes.plot(across, height, ".", color=BLUE, markersize=2.5, markeredgewidth=0)

    points = np.unique(across + 1j * height)  # far quicker than np.unique along an axis
    middle = np.histogram2d(points.real, points.imag, (30, 4), [(-0.3, 0.3)] * 2)[0]
    is_bare = middle < middle.mean() / 4
    bare, stripes = is_bare.mean(), np.diff(is_bare, axis=0).sum() / 8
    verdict = "the points fall into planes" if stripes >= 2 else "the points leave much of it bare"
    verdict = verdict if bare > 0.3 else "the cube looks evenly filled"
    if middle.mean() < LEAST_EXPECTED:  # chance alone would leave much of it bare
        verdict = "too few different points to judge"
    finding = f"Turned {angle}°: {verdict}"
    return _cube_backdrop().picture(finding, f"{bare:.0%} of the middle is bare.", draw)


@cache
def _cube_backdrop() -> Backdrop:
    figure = new_figure()
    axes = figure.add_axes((0, 0, 1, 0.9), xlim=(-1.94, 1.94), ylim=(-0.72, 0.72))
    axes.set_axis_off()
    key = "Each dot is three\nnumbers in a row:\n\n1st: width\n2nd: depth\n3rd: height"
    axes.text(1, 0, key, va="center")
    return Backdrop(figure)
