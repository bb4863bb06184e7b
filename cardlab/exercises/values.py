"""Copying, comparing and showing values that may be anything at all."""

import copy
import math
import re
from collections.abc import Sequence
from itertools import islice
from numbers import Real
from typing import Any, cast

import numpy as np

from .._checks import brief
from .._notation.chararray import CharArray
from ..cards import Card

_SIMPLE = frozenset([int, float, bool, str, Card, type(None)])
_MOST_ITEMS = 1_000_000


def fresh(value: Any) -> Any:
    """A copy that the student's function can't spoil for the next trial."""
    if type(value) in _SIMPLE:
        return value
    return [fresh(item) for item in value] if type(value) is list else copy.deepcopy(value)


def plain(value: Any) -> Any:
    """Lists for tuples and arrays, and Python numbers for NumPy's, so that == is a fair test."""
    room = _MOST_ITEMS

    def convert(value: Any, depth: int) -> Any:
        nonlocal room
        is_array = isinstance(value, np.ndarray | np.generic)
        if not (is_array or isinstance(value, Sequence)) or isinstance(value, str | bytes):
            return value
        room -= value.size if is_array else len(value)
        if room < 0 or depth > 30:
            raise ValueError("it is huge, or contains itself")
        if is_array and not isinstance(value := value.tolist(), list):
            return value
        return [item if type(item) in _SIMPLE else convert(item, depth + 1) for item in value]

    return value if type(value) in _SIMPLE else convert(value, 0)


def same(got: Any, right: Any) -> bool:
    """Equality of plain values, allowing for the last digits of a float."""
    if type(got) is type(right) and type(right) in (int, str, Card):  # the usual case, quickly
        return got == right
    if isinstance(right, list):
        return isinstance(got, list) and len(got) == len(right) and all(map(same, got, right))
    if isinstance(right, dict):
        alike = isinstance(got, dict) and got.keys() == right.keys()
        return alike and all(same(plain(got[key]), plain(right[key])) for key in right)
    if isinstance(right, float) and isinstance(got, Real):
        if not math.isfinite(right):
            return str(got) == str(right)
        return -1e300 < cast(float, got) < 1e300 and math.isclose(got, right, abs_tol=1e-12)
    if type(right) in _SIMPLE and not (type(got) in _SIMPLE or isinstance(got, Real | str)):
        return False
    return bool(got == right)


def same_when_rounded(got: Any, right: float) -> bool:
    """True also for the right number rounded to two decimals or more."""
    if not isinstance(got, Real) or not -1e300 < cast(float, got) < 1e300:
        return False
    decimals = next((d for d in range(2, 6) if round(float(got), d) == got), 6)
    return abs(float(got) - right) <= 0.5001 * 10**-decimals


def text(value: Any) -> str:
    """The value as a verdict shows it. This never fails, and is never long."""
    try:
        if isinstance(value, np.ndarray) and value.dtype == "U1" and value.size < 1000:
            return str(value.view(CharArray))
        if isinstance(value, np.ndarray | np.generic) and value.size < 1000:
            value = value.tolist()
        shown = brief(value, 60)
        if type(value) is dict:  # in the order that it was filled, which brief would lose
            pairs = (f"{brief(key)}: {brief(item)}" for key, item in islice(value.items(), 60))
            shown = f"{{{', '.join(pairs)}{', ...' * (len(value) > 60)}}}"
        return re.sub(r" at 0x\w+|np\.\w+\(([^()]*)\)", r"\1", shown)[:2000]
    except Exception:
        return f"<a {type(value).__name__} that can't be shown>"


def clip(line: str, width: int) -> str:
    """The line's start and end, if it is wider than that."""
    tail = (width - 3) // 2
    return line if len(line) <= width else f"{line[: width - 3 - tail]}...{line[-tail:]}"
