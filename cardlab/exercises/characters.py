"""Reads a student's deal or score, in whatever form their characters come."""

from typing import Any

import numpy as np

from .._notation.card_text import SUITS, Hands
from .._notation.chararray import CharArray
from .._notation.deals import read_hands
from ..bridge import lay_out
from .trials import Trial


def character_array(trial: Trial, shape: tuple[int, ...] = (2, 56)) -> CharArray:
    """The result as an array of that shape, from an array, nested lists or rows of text."""
    result = trial.run.result
    if isinstance(result, np.ndarray) and result.dtype == "U1" and result.shape == shape:
        return CharArray(result)

    def rows(value: Any, depth: int) -> Any:
        if isinstance(value, bytes):
            value = value.decode("latin-1")
        if depth == 0:
            return (value or " ") if isinstance(value, str) else value
        if isinstance(value, str):
            value = list(value) if depth == 1 else value.strip("\n").split("\n" * (depth - 1))
        parts = [rows(part, depth - 1) for part in value]
        if depth == 2 and len(set(map(len, parts))) > 1:  # rows that end at their last character
            parts = [part + [" "] * (shape[-1] - len(part)) for part in parts]
        return parts

    result = trial.returned()
    if len(shape) == 3 and isinstance(result, list) and all(isinstance(r, str) for r in result):
        lines = [line for line in "\n".join(result).split("\n") if line.strip()]
        result = [lines[i : i + 2] for i in range(0, len(lines), 2)]
    try:
        array = CharArray(rows(result, len(shape)))
    except (TypeError, ValueError) as error:
        why = error if "one character" in str(error) else "Return an array, or rows of text."
        message = f"The result is not a character array of shape {shape}. {why}"
        raise trial.wrong(message, "symptom") from None
    if array.shape == (shape[0], 55):
        raise trial.wrong("There are 55 columns, not 56. The last hand needs its blank too.")
    if array.shape != shape:
        had = getattr(trial.run.result, "shape", array.shape)
        raise trial.wrong(f"The result has shape {had}, not {shape}.", "symptom")
    return array


def dealt_hands(trial: Trial) -> Hands:
    """The card numbers of a result that is a well-formed deal."""
    array = character_array(trial)
    try:
        hands = read_hands(array)
    except ValueError as error:
        raise trial.wrong(str(error), "symptom", got=array) from None
    if any(hand != sorted(hand) for hand in hands):
        ranks, suits = np.asarray(array).reshape(2, 4, 14)
        holdings = [r[s == suit].tolist() for r, s in zip(ranks, suits) for suit in SUITS]
        evidence = {"expected": lay_out(hands), "got": array}
        if any(all(h == sorted(h, reverse=r) for h in holdings) for r in (False, True)):
            message = "The ranks are sorted as text. Sort the card numbers, then look them up."
            raise trial.wrong(message, "cause", **evidence)
        raise trial.wrong("The hands are not each in order.", "symptom", **evidence)
    return hands


def score_parts(array: CharArray) -> tuple[str, list[str], list[str]]:
    """The cards, names and points. A name or a number may sit anywhere in its own columns."""
    if array.ndim == 2:
        names, cards, points = array[0].reshape(4, 14), array[1:3], array[3].reshape(4, 14)
    else:
        names, cards, points = array[:, 0, :5], array[:, :, 5:], array[:, 1, :5]
    return str(cards), [str(n).strip() for n in names], [str(p).strip() for p in points]
