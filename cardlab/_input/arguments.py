"""The argument checks that every public function shares."""

import reprlib
from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

MAX_BYTES = 300_000_000


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        if x.bit_length() > 10_000:  # too long for Python to print
            return f"<a number of {x.bit_length():,} bits>"
        return super().repr_int(x, level)


def short_repr(value: object, items: int = 6) -> str:
    """The value as a message shows it: its repr, cut short if it is long."""
    short = _Short()
    short.maxlist = short.maxtuple = items
    short.maxstring = short.maxother = 10 * items
    return short.repr(value)


def whole_number(name: str, value: object, low: int = 0, high: int | None = None) -> int:
    """The value as a Python int, if it is a whole number from low to high."""
    if type(value) is int and value >= low and (high is None or value <= high):
        return value
    wanted = f"a whole number, {low} or more"
    if high is not None:
        wanted = f"a whole number from {low} to {high:,}"
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        kind = type(value).__name__
        raise TypeError(f"{name} is {short_repr(value)}, of type {kind}. It must be {wanted}.")
    number = int(value)
    if number < low or (high is not None and number > high):
        cause = "too small" if number < low else "too large"
        raise ValueError(f"{name} is {short_repr(number)}, which is {cause}. It must be {wanted}.")
    return number


def optional_seed(seed: object) -> int | None:
    """The seed as a Python int, or None if there is none."""
    return None if seed is None else whole_number("seed", seed)


def check_size(count: int, bytes_each: int, things: str) -> None:
    """Refuse a result that would not fit in a small machine's memory."""
    if count * bytes_each > MAX_BYTES:
        raise ValueError(
            f"{short_repr(count)} {things} would take more than the limit of "
            f"{MAX_BYTES // 10**6} MB. Ask for at most {MAX_BYTES // bytes_each:,}."
        )


def count_items(value: Any, depth: int = 4) -> int:
    """About how many items NumPy would make of nested lists or ranges, without making them."""
    if isinstance(value, np.ndarray):
        return value.size
    if isinstance(value, range):  # it may be too long for len
        return max(-((value.start - value.stop) // value.step), 0)
    if isinstance(value, str | bytes) or not (depth and hasattr(value, "__len__")):
        return 1
    return len(value) * count_items(next(iter(value), None), depth - 1)


def as_list(name: str, items: Iterable[T], most: int) -> list[T]:
    """The items as a list. Too many, or an endless supply, are refused before memory runs out."""
    try:
        each = iter(items)
    except TypeError:
        raise TypeError(
            f"{name} is {short_repr(items)}, which has no items. Give a list."
        ) from None
    kept = list(islice(each, most + 1))
    if len(kept) > most:
        raise ValueError(
            f"{name} is {short_repr(items)}, which is too long. Give at most {most:,} items."
        )
    return kept
