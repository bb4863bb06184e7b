"""Pictures that ask whether a generator's numbers look random."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from .._checks import brief, whole
from ..lab.fairness import NOISE_LIMIT, standard_score
from ..rng import BBS_MODULUS
from ._figure import finish, new_figure
from .picture import BLUE, GREY, Picture

_BINS, _FIRST = 10, 40


def _fractions(numbers: Sequence[int], m: int) -> np.ndarray:
    m = whole("The modulus m", m, 2)
    if len(numbers) < 100:
        raise ValueError(
            f"{brief(numbers)} has {len(numbers)} numbers. A picture needs 100 or more."
        )
    return np.array([x % m / m for x in numbers])


class NumbersPlot:
    """plot_numbers on one figure that is kept, which makes a redraw much quicker."""

    def __init__(self) -> None:
        self.figure = new_figure()
        order, self.spread, pairs = (
            self.figure.add_axes((left, 0.17, 0.225, 0.6), ylim=(0, 1))
            for left in (0.08, 0.42, 0.755)
        )
        order.set(xlim=(0, _FIRST), xlabel="Place in the sequence", ylabel="x ÷ m")
        self.spread.set(xlim=(0, 1), xlabel="x ÷ m", ylabel="Share (%)")
        pairs.set(xlim=(0, 1), xlabel="x ÷ m", ylabel="Next x ÷ m", xticks=[0, 1], yticks=[0, 1])
        order.set(xticks=[0, _FIRST], yticks=[0, 1])
        self.spread.set(xticks=[0, 1])
        titles = [f"The first {_FIRST}", "Histogram", "Successive pairs"]
        for axes, title in zip(self.figure.axes, titles):
            axes.set_title(title, fontsize=10, y=1)
        (self.line,) = order.plot([], [], ".-", color=BLUE, linewidth=0.7, clip_on=False)
        self.bars = self.spread.stairs(
            [0] * _BINS, np.linspace(0, 1, _BINS + 1), fill=True, fc=BLUE
        )
        (self.dots,) = pairs.plot([], [], ".", color=BLUE, markeredgewidth=0, clip_on=False)

    def __call__(self, numbers: Sequence[int], m: int) -> Picture:
        x = _fractions(numbers, m)
        counts, different = np.histogram(x, _BINS, (0, 1))[0], len(set(numbers))
        self.line.set_data(range(_FIRST), x[:_FIRST])
        self.bars.set_data(100 * counts / len(x))
        top = 20 if counts.max() <= len(x) / 5 else 100
        self.spread.set(ylim=(0, top), yticks=[0, top // 2, top])
        self.dots.set_data(x[:-1], x[1:])
        self.dots.set_markersize(3 if different > 100 else 12)
        chi_square = ((counts - counts.mean()) ** 2).sum() / counts.mean()
        if different < len(x):
            finding = f"The sequence repeats: only {different:,} different among {len(x):,} numbers"
        else:
            even = standard_score(chi_square, _BINS - 1) < NOISE_LIMIT
            finding = f"{len(x):,} different numbers, spread {'evenly' if even else 'unevenly'}"
        return finish(self.figure, finding, f"Histogram: {counts.tolist()}; last: {numbers[-1]}.")


def plot_numbers(numbers: Sequence[int], m: int = BBS_MODULUS) -> Picture:
    """The sequence, its histogram and its successive pairs, as fractions of the modulus."""
    return NumbersPlot()(numbers, m)


def plot_cube(numbers: Sequence[int], m: int, angle: float) -> Picture:
    """Each three successive numbers as a point in a cube, turned by that many degrees."""
    x = _fractions(numbers, m) - 0.5
    turn, tilt = np.radians([angle, 18])
    right = [np.cos(turn), -np.sin(turn), 0]
    up = [-np.sin(tilt) * np.sin(turn), -np.sin(tilt) * np.cos(turn), np.cos(tilt)]
    camera = np.array([right, up])
    across, height = camera @ [x[:-2], x[1:-1], x[2:]]
    figure = new_figure()
    axes = figure.add_axes((0, 0, 1, 0.9), xlim=(-1.94, 1.94), ylim=(-0.72, 0.72))
    axes.set_axis_off()
    for ends in combinations(product([-0.5, 0.5], repeat=3), 2):
        if np.abs(np.subtract(*ends)).sum() == 1:
            axes.plot(*camera @ np.transpose(ends), color=GREY, linewidth=0.8)
    axes.plot(across, height, ".", color=BLUE, markersize=2, markeredgewidth=0)
    key = "Each dot is three\nnumbers in a row:\n\n1st: width\n2nd: depth\n3rd: height"
    axes.text(1, 0, key, va="center")
    middle = np.histogram2d(across, height, (30, 4), [(-0.3, 0.3)] * 2)[0]
    empty = (middle < middle.mean() / 4).mean()
    verdict = (
        "the points fall into separate planes" if empty > 0.3 else "the cube looks evenly filled"
    )
    return finish(figure, f"Turned {angle}°: {verdict}", f"{empty:.0%} of the middle is bare.")
