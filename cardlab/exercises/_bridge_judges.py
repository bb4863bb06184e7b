"""Judges a student's deal and score, in whatever form their characters come."""

from typing import Any

import numpy as np

from .._chararray import CharArray
from .._deal_notation import SEATS, read_hands
from .._notation import SUITS
from ..bridge import HAND1, HAND2, SHORT_SUIT_POINTS, count_hands, deal, lay_out, score
from ..lab.fairness import standard_score
from .shuffles import UNFAIR
from .trials import Function, Trial, Wrong, attempt, plain

_DEALS = 4000  # enough to show up swap-with-any


def sample_deals() -> list[tuple[CharArray]]:
    return [(hands,) for hands in [HAND1, HAND2, *map(deal, range(60))]]


def _characters(trial: Trial, shape: tuple[int, ...]) -> CharArray:
    """The result as an array of that shape, from an array, nested lists or rows of text."""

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

    result = plain(trial.returned())
    if len(shape) == 3 and isinstance(result, list) and all(isinstance(r, str) for r in result):
        lines = [line for line in "\n".join(result).split("\n") if line.strip()]
        result = [lines[i : i + 2] for i in range(0, len(lines), 2)]
    try:
        array = CharArray(rows(result, len(shape)))
    except (TypeError, ValueError) as error:
        why = error if "character" in str(error) else "Return an array, or rows of text."
        raise trial.wrong(f"The result is not a character array of shape {shape}. {why}") from None
    if array.shape == (shape[0], 55):
        raise trial.wrong("There are 55 columns, not 56. The last hand needs its blank too.", array)
    if array.shape != shape:
        raise trial.wrong(f"The result has shape {array.shape}, not {shape}.", array)
    return array


def _owners(answer: Function, seed: int) -> list[int]:
    """The seat that holds each card, if the student's deal for this seed is well formed."""
    trial = attempt(answer, (seed,), "2×56 characters: four sorted hands, each then a blank")
    array = _characters(trial, (2, 56))
    try:
        hands = read_hands(array)
    except ValueError as error:
        raise trial.wrong(str(error), array) from None
    if any(hand != sorted(hand) for hand in hands):
        ranks, suits = np.asarray(array).reshape(2, 4, 14)
        holdings = [r[s == suit].tolist() for r, s in zip(ranks, suits) for suit in SUITS]
        as_text = any(all(h == sorted(h, reverse=r) for h in holdings) for r in (False, True))
        why = "The ranks are sorted as text" if as_text else "The hands are not sorted"
        advice = "Sort each hand's card numbers (axis 1), then look up the characters."
        raise Wrong(f"{why}. {advice}", input=seed, expected=lay_out(hands), got=array)
    return (np.argsort(np.ravel(hands)) // 13).tolist()


def judge_deal(answer: Function) -> None:
    first = [_owners(answer, seed) for seed in range(3)]
    if first != [_owners(answer, seed) for seed in range(3)]:
        raise Wrong("Your deal ignores its seed: one seed gave two deals.", input="0, 1, 2, twice")
    if first[0] == first[1] == first[2]:
        raise Wrong("Your deal ignores its seed: three seeds gave the same deal.", input="0, 1, 2")
    owners = np.array([_owners(answer, seed) for seed in range(_DEALS)])
    seeds = f"each seed from 0 to {_DEALS - 1}"
    if (different := len(np.unique(owners, axis=0))) < 0.9 * _DEALS:
        message = "The same deals keep coming back, as when a deck is merely cut. Shuffle it."
        raise Wrong(message, input=seeds, expected=f"{_DEALS} different deals", got=different)
    held = (owners[:, :, np.newaxis] == np.arange(4)).sum(axis=0)
    chi_square = ((held - _DEALS / 4) ** 2).sum() / (_DEALS / 4) * 51 / 52
    if standard_score(chi_square, 51 * 3) > UNFAIR:
        card, seat = np.unravel_index(np.abs(held - _DEALS / 4).argmax(), held.shape)
        raise Wrong(
            "Some cards favour some seats. Swapping each card with any position does that, and so "
            "does the shuffle from the second lesson.",
            input=seeds,
            expected=f"each card about {_DEALS // 4} times in each hand",
            got=f"card number {card} in {SEATS[seat].title()}'s hand {held[card, seat]} times",
        )
    together = (owners[:, :, np.newaxis] == owners[:, np.newaxis]).mean(axis=0)
    if np.abs(together[np.triu_indices(52, 1)] - 12 / 51).max() > 0.045:  # 6.7 deviations
        raise Wrong("Some pairs of cards share a hand too often, or too seldom.", input=seeds)


def judge_score(answer: Function, modes: list[int]) -> None:
    for mode in modes:
        for (hands,) in sample_deals():
            expected = score(hands, mode)
            trial = attempt(answer, (hands, mode), expected)
            array = _characters(trial, expected.shape)
            (names, cards, points), right = _parts(array), _parts(expected)
            if cards != right[1]:
                raise trial.wrong("The cards, or the blanks beside them, are out of place.", array)
            if names != right[0]:
                raise trial.wrong(f"The labels should be {', '.join(SEATS)}, one to a hand.", array)
            if points != right[2]:
                raise trial.wrong(_miscount(hands, points), array)


def _parts(array: CharArray) -> tuple[list[str], str, list[str]]:
    """The names, cards and points. A name or a number may sit anywhere in its own columns."""
    if array.ndim == 2:
        names, cards, points = array[0].reshape(4, 14), array[1:3], array[3].reshape(4, 14)
    else:
        names, cards, points = array[:, 0, :5], array[:, :, 5:], array[:, 1, :5]
    return [str(n).strip() for n in names], str(cards), [str(p).strip() for p in points]


def _miscount(hands: CharArray, points: list[str]) -> str:
    hcp, lengths, total = count_hands(hands)
    voids = (lengths == 0).sum(axis=1) * SHORT_SUIT_POINTS[0]
    for totals, why in [
        (hcp, "The distribution points are missed: add 1, 2 or 3 for each short suit."),
        (total - voids, "A void is missed: a suit with no cards at all is worth 3 points."),
        (total.astype("U1"), "The points are cut to one digit. Give each digit its own column."),
    ]:
        if points == totals.astype(str).tolist():
            return why
    return "The layout is right, but the points are not."
