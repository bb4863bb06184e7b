import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import bbs_seq, lcg_seq
from tests import samples


def test_sample():
    assert repr(bbs_seq(1320173001, 10)) == samples.BBS


@pytest.mark.parametrize(("a", "expected"), [(16807, 1043618065), (48271, 399268537)])
def test_published_minstd_checks(a, expected):
    assert lcg_seq(1, 10_001, a, 0, 2**31 - 1)[-1] == expected


@given(st.integers(0, 2**100), st.integers(0, 20), st.integers(2, 2**70))
def test_bbs_is_repeated_squaring_after_the_unreduced_seed(x0, n, m):
    assert bbs_seq(x0, n, m) == [pow(x0, 2**i, m) if i else x0 for i in range(n)]


def test_numpy_integers_do_not_overflow():
    big = np.int64(2**62)
    numbers = lcg_seq(big, np.int8(2), big, np.int64(1), np.int64(2**63 - 1))
    assert numbers == [2**62, (2**124 + 1) % (2**63 - 1)]
    assert {type(x) for x in numbers + bbs_seq(np.int32(1320173001), 3)} == {int}
    assert lcg_seq(1, 0, 1, 1, 2) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((-1, 3), "-1"), ((1.5, 3), "1.5.*float"), ((True, 3), "bool"), (("7", 3), "str"),
        ((1, -3), "-3"), ((1, 2.0), "float"), ((1, 3, 1), "modulus.*2 or more"),
        ((1, 10**8), "300 MB"), ((1, 10**6, 2**10_000), "300 MB"), ((-(10**5000), 1), "bits"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_bad_arguments(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        bbs_seq(*arguments)
