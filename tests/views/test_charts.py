"""What the charts draw, read from matplotlib's artists, and what their titles claim."""

import random

import numpy as np
import pytest
from matplotlib.collections import PolyCollection
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import StepPatch

from cardlab import Card, bbs_seq, shuffle, views
from cardlab.lab import position_counts
from cardlab.views.charts import plot_estimate


@pytest.fixture
def drawn(monkeypatch):
    """Calls a view, and returns the artists of one kind that were really drawn."""

    def call(kind, view, *arguments, **named):
        artists, draw = [], kind.draw
        with monkeypatch.context() as patch:
            patch.setattr(kind, "draw", lambda self, to: (artists.append(self), draw(self, to))[1])
            view(*arguments, **named)
        return [one for one in artists if kind is not Line2D or len(one.get_xdata()) > 2]

    return call


def test_bars_and_dots_stand_at_their_values_and_no_dot_is_dropped(drawn):
    chart = {"bars": {1: 5, 3: 9}, "title": "t", "xlabel": "x", "ylabel": "y"}
    (bars,) = drawn(PolyCollection, views.plot_bars, **chart)
    corners = [path.vertices[:4] for path in bars.get_paths()]
    assert [(c[:, 0].mean().round(6), c[:, 1].max()) for c in corners] == [(1, 5), (3, 9)]
    dots = drawn(Line2D, views.plot_bars, **chart, dots={1: 4, 3: 8, 7: 2})[0]
    assert dots.get_xydata().tolist() == [[1, 4], [3, 8], [7, 2]]


def test_the_matrix_has_a_row_for_each_card(drawn):
    counts = np.array([[10, 20, 0], [0, 10, 20], [20, 0, 10]])
    (matrix,) = drawn(AxesImage, views.plot_positions, mine=counts)
    assert matrix.get_array().tolist() == [[1, 2, 0], [0, 1, 2], [2, 0, 1]]
    (row,) = drawn(StepPatch, views.plot_positions, mine=counts)
    assert row.get_data().values.round().tolist() == [33, 67, 0]


def test_numbers_are_plotted_in_order_by_tenths_and_against_the_next(drawn):
    numbers = [i * 37 % 150 for i in range(150)]
    order, pairs = drawn(Line2D, views.plot_numbers, numbers, 300)
    assert order.get_ydata().tolist() == [x / 300 for x in numbers[:40]]
    assert pairs.get_xydata().tolist() == [[x / 300, (x + 37) % 150 / 300] for x in numbers[:-1]]
    (histogram,) = drawn(StepPatch, views.plot_numbers, [160] * 100, 300)
    assert histogram.get_data().values.tolist() == [0] * 5 + [100] + [0] * 4


def test_the_cube_seen_from_the_front_and_the_side(drawn):
    numbers = [i * 37 % 200 for i in range(200)]
    for angle, across in [(0, np.array(numbers[:-2]) - 100), (90, 100 - np.array(numbers[1:-1]))]:
        dots = drawn(Line2D, views.plot_cube, numbers, 200, angle)[-1]
        assert dots.get_xdata() == pytest.approx(across / 200)


def test_the_estimate_is_the_share_of_wins(drawn):
    line = drawn(Line2D, plot_estimate, [100, 200, 400], [50, 120, 220])[0]
    assert line.get_xydata().round(6).tolist() == [[100, 50], [200, 60], [400, 55]]


def test_too_little_data_is_said_to_be_too_little():
    assert "too few" in str(views.plot_cube(bbs_seq(1320173001, 200), 2006591449, 30))
    assert "too few" in str(views.plot_cube(bbs_seq(44819, 6000)[:99] * 60, 2006591449, 30))
    counts = position_counts(shuffle, range(1320173001, 1320173061))
    assert str(views.plot_positions(ours=counts)).startswith("ours: too few shuffles to judge")


@pytest.mark.parametrize("m", [2, 6, 10, 16, 52])
def test_fair_draws_are_even_whatever_the_modulus(m):
    fair = random.Random(m).choices(range(m), k=6000)
    assert "spread evenly" in str(views.plot_numbers(fair, m))
    assert "spread unevenly" in str(views.plot_numbers(fair + [0] * 600, m))


def test_a_clump_is_not_called_planes():
    clump = np.random.default_rng(1).normal(0.5, 0.05, 5000)
    assert "much of it bare" in str(views.plot_cube(clump, 2, 30))


def test_what_was_meant_is_drawn_or_refused():
    generator = random.Random(1)
    assert "spread evenly" in str(views.plot_numbers([generator.random() for _ in range(1000)]))
    dice = [generator.randrange(1000) for _ in range(500)]  # repeats, but in no cycle
    assert "spread evenly" in str(views.plot_numbers(dice, 1000))
    assert "under a tenth of m" in str(views.plot_numbers(dice))  # its m was forgotten
    king = views.show_cards("AS KS", marked=[1])
    assert king != views.show_cards("AS KS")
    for marks in ([Card("KS")], "KS", [-1], np.argwhere([0, 1]), [1.0, 7, None], ["KS", "2C"]):
        assert views.show_cards("AS KS", marked=marks) == king
    for draw, cause in [
        (lambda: views.plot_positions(shares=np.full((4, 4), 0.25)), "not shares"),
        (lambda: views.plot_positions(part=np.array([[1, 5], [0, 1]])), "same total"),
        (lambda: views.plot_numbers([float("nan")] * 100), "fractions from 0 to 1"),
        (lambda: views.show_cards("AS", marked=[True]), "True. can't be marked"),
        (lambda: views.show_cards("AS", marked=["ace"]), "'ace' is not a card"),
    ]:
        with pytest.raises((ValueError, TypeError), match=cause):
            draw()


def test_a_fair_line_stands_at_the_fair_level(monkeypatch):
    levels, draw = [], Line2D.draw

    def note_level(line, renderer):
        if line.get_label().startswith("fair"):
            levels.append(list(line.get_ydata()))
        draw(line, renderer)

    monkeypatch.setattr(Line2D, "draw", note_level)
    views.plot_bars({1: 4, 2: 5}, "t", "x", "y", fair=4.5)
    assert levels[0] == [4.5, 4.5]
    levels.clear()
    views.plot_positions(even=np.full((4, 4), 10))
    assert levels[0] == [25, 25]  # each of four positions, in per cent


def test_the_error_band_is_two_standard_errors_each_way(drawn):
    (band,) = drawn(PolyCollection, plot_estimate, [100, 400], [50, 80])
    corners = {(x, round(y, 6)) for x, y in band.get_paths()[0].vertices}
    assert corners == {(100, 40), (100, 60), (400, 16), (400, 24)}  # 50 ± 10, and 20 ± 4
