import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab.lab import bbs_period, lcg_period
from tests import plain

moduli = st.integers(2, 3000) | st.sampled_from([2**10, 3**7, 2**5 * 3**3 * 5])
numbers = st.integers(0, 5000)


@pytest.mark.parametrize(
    ("seed", "period"), [(1320173001, 5545980), (2, 504180), (44771, 11204), (44819, 1980), (1, 1)]
)
def test_reference_bbs_periods(seed, period):
    assert bbs_period(seed) == period


def test_published_lcg_periods():
    assert lcg_period(1, 65539, 0, 2**31) == 2**29  # RANDU
    assert lcg_period(1, 16807, 0, 2**31 - 1) == 2**31 - 2  # minstd
    assert lcg_period(0, 0x5DEECE66D, 11, 2**48) == 2**48  # drand48
    assert lcg_period(1, 2, 0, 2**48) == 1  # the longest possible tail
    assert lcg_period(0, 1, 1, 2**48 - 59) == 2**48 - 59  # a prime


@given(numbers, numbers, numbers, moduli)
def test_periods_agree_with_stepping(x0, a, c, m):
    assert lcg_period(x0, a, c, m) == plain.period(lambda x: (a * x + c) % m, x0)
    assert bbs_period(x0, m) == plain.period(lambda x: x * x % m, x0)


def test_a_larger_modulus_is_refused():
    with pytest.raises(ValueError, match=r"2\*\*48"):
        bbs_period(3, 2**48 + 1)
