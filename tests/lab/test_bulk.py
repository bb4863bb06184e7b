import numpy as np
import pytest

from cardlab import permute
from cardlab.lab import (
    _bulk,
    clock_counts,
    deal_many,
    find_seeds,
    position_counts,
    simulate_baccarat,
)


class EveryWord:
    """A source whose first answer is each 16-bit word once, and then only zeros."""

    def __init__(self):
        self.requests = []

    def random_raw(self, count):
        self.requests.append(count)
        first = np.arange(65_536, dtype="<u2").view("<u8")
        return first if len(self.requests) == 1 else np.zeros(count, np.uint64)


@pytest.mark.parametrize("limit", [2, 47, 2652, 5200])
def test_draws_are_exactly_fair(limit):
    counts = np.bincount(_bulk._draw_below(EveryWord(), limit, 65_536))
    counts[0] -= 65_536 % limit  # the redraws
    assert counts.tolist() == [65_536 // limit] * limit


@pytest.mark.parametrize(
    "run",
    [
        lambda **shown: deal_many(9, **shown),
        lambda **shown: simulate_baccarat(9, **shown),
        lambda **shown: find_seeds("AS", 0, 9, **shown),
        lambda **shown: clock_counts(0, 9, **shown),
        lambda **shown: position_counts(permute, range(9), **shown),
    ],
)
def test_a_progress_bar_only_when_asked_for(run, capsys):
    run()
    assert capsys.readouterr() == ("", "")
    run(progress=True)
    assert "100%" in capsys.readouterr().err
