"""Judges the shuffles and deals that have no one right result, by counting over many seeds."""

import math
from collections import Counter
from collections.abc import Callable, Hashable
from itertools import product
from typing import Any

import numpy as np

from .._notation.card_text import SEATS
from ..lab.fairness import bias_score, misfit, tally
from .characters import dealt_hands
from .trials import Answer, Trial, Words, Wrong
from .values import text

UNFAIR = 5.5  # standard deviations: a fair answer is refused about once in 50 million checks
_GUARDED = 30  # The guard is slow, so the seeds after these run without it.
_SHUFFLES, _DEALS = {3: 4800, 4: 3000}, 4000  # enough to show up swap-with-any
_A_SHUFFLE = Words("the same items, in a random order")
_A_DEAL = Words("2 by 56 characters: four sorted hands, each followed by a blank")


def _follows_its_seed(run: Callable[[int], tuple[Trial, Hashable]]) -> None:
    results = set()
    for seed in range(5):
        (trial, first), (again, second) = run(seed), run(seed)
        if first != second:
            raise trial.wrong(
                "The same seed gave two results, so something in it does not come from the seed.",
                "symptom",
                expected="",
                then=text(again.run.result),
            )
        results.add(first)
    if len(results) == 1:
        raise trial.wrong("Seeds 0 to 4 all give this same result.", "symptom")


def _shuffled(answer: Answer, n: int, seed: int) -> tuple[Trial, tuple[int, ...]]:
    """The trial, and where each item came from. The items are not their own positions."""
    items = list(range(10, 10 * n + 1, 10))
    trial = answer.attempt((items, seed), _A_SHUFFLE, guard=seed < _GUARDED)
    got = trial.new_list()
    if not isinstance(got, list) or len(got) != n or not all(item in got for item in items):
        raise trial.wrong("The result does not hold each of the items once.", "symptom")
    return trial, tuple(int(item) // 10 - 1 for item in got)


def judge_fisher_yates(answer: Answer) -> None:
    for n, seed in product((4, 1, 2, 5), range(5)):
        _shuffled(answer, n, seed)
    trial, order = _shuffled(answer, 52, 0)
    library = trial.run.own_steps < 52 or trial.run.called["sample"] == 1
    if library and sum(item != place for place, item in enumerate(order)) > 26:
        raise Wrong("A library does the whole shuffle here. Make the swaps yourself, in a loop.")
    for n in (3, 4):
        _judge_orders(answer, n)
    _follows_its_seed(lambda seed: _shuffled(answer, 52, seed))
    matrix = np.zeros((52, 52), dtype=np.int64)
    tally(matrix, np.array([_shuffled(answer, 52, seed)[1] for seed in range(1000)], dtype=int))
    if bias_score(matrix) > UNFAIR:
        raise Wrong("With 52 items, some favour certain positions.", "symptom", trial)


def _judge_orders(answer: Answer, n: int) -> None:
    trial, _ = _shuffled(answer, n, 0)
    if any(len({_shuffled(answer, n, seed)[1] for _ in "abc"}) > 1 for seed in range(5)):
        _follows_its_seed(lambda seed: _shuffled(answer, 8, seed))
    counts = Counter(_shuffled(answer, n, seed)[1] for seed in range(_SHUFFLES[n]))
    items, orders = trial.arguments[0], math.factorial(n)
    if len(counts) == orders and _fits(counts, dict.fromkeys(counts, 1)):
        return
    kind = "cause"
    if _fits(counts, _swapping_with_any(n)):
        message = "Each position swaps with any position, which favours some orders. "
        message += "Position i may choose only from i onwards."
    elif len(counts) > 1 and all(o[i] != i for o in counts for i in range(n)):
        message, kind = "No item ever stays where it was. In a fair shuffle it may.", "symptom"
    elif len(counts) < orders:
        message, kind = f"Only {len(counts)} of the {orders} orders ever come up.", "symptom"
    else:
        message, kind = "Some orders come up too often.", "symptom"
    raise Wrong(
        message,
        kind,
        trial,
        input=f"{items}, with each seed from 0 to {_SHUFFLES[n] - 1}",
        expected=f"each of the {orders} orders about {_SHUFFLES[n] // orders} times",
        got="\n".join(
            f"{[items[i] for i in o]}: {times} times" for o, times in counts.most_common(6)
        ),
    )


def _fits(counts: Counter[Any], weights: dict[Any, int]) -> bool:
    """True if the counts are in those proportions, to within noise."""
    seen, shares = np.array([(counts[key], weight) for key, weight in weights.items()]).T
    return misfit(seen, counts.total() * shares / shares.sum(), len(weights) - 1) <= UNFAIR


def _swapping_with_any(n: int) -> Counter[tuple[int, ...]]:
    endings: Counter[tuple[int, ...]] = Counter()
    for path in product(range(n), repeat=n):
        items = list(range(n))
        for i, j in enumerate(path):
            items[i], items[j] = items[j], items[i]
        endings[tuple(items)] += 1
    return endings


def _dealt(answer: Answer, *seed: int) -> tuple[Trial, tuple[int, ...]]:
    """The trial, and the seat that holds each card."""
    trial = answer.attempt(seed, _A_DEAL, guard=sum(seed) < _GUARDED)
    return trial, tuple((np.argsort(np.ravel(dealt_hands(trial))) // 13).tolist())


def judge_deal(answer: Answer) -> None:
    _follows_its_seed(lambda seed: _dealt(answer, seed))
    trial = _dealt(answer, 0)[0]
    owners = np.array([_dealt(answer, seed)[1] for seed in range(_DEALS)])
    seeds = f"each seed from 0 to {_DEALS - 1}"
    if (different := len(np.unique(owners, axis=0))) < 0.9 * _DEALS:
        message = f"The same deals keep coming back: only {different} are different."
        raise Wrong(message, "symptom", trial, input=seeds)
    held = (owners[:, :, np.newaxis] == np.arange(4)).sum(axis=0)
    if misfit(held, _DEALS / 4, 51 * 3, 51 / 52) > UNFAIR:
        card, seat = np.unravel_index(np.abs(held - _DEALS / 4).argmax(), held.shape)
        raise Wrong(
            "Some cards favour some seats, so the shuffle is not fair.",
            "symptom",
            trial,
            input=seeds,
            expected=f"each card about {_DEALS // 4} times in each hand",
            got=f"card number {card} in {SEATS[seat].title()}'s hand {held[card, seat]} times",
        )
    together = (owners[:, :, np.newaxis] == owners[:, np.newaxis]).mean(axis=0)
    if np.abs(together[np.triu_indices(52, 1)] - 12 / 51).max() > 0.045:  # 6.7 deviations
        message = "Some pairs of cards share a hand too often, or too seldom."
        raise Wrong(message, "symptom", trial, input=seeds)


def judge_new_deal(answer: Answer) -> None:
    trials, deals = zip(*(_dealt(answer) for _ in range(40)))
    check_all_differ(trials[0], len(set(deals)), len(deals))


def check_all_differ(trial: Trial, different: int, calls: int) -> None:
    """One repeat is allowed, as a seed drawn from a million may come twice."""
    if different < calls - 1:
        message = f"{calls} quick calls gave only {different} different. Each must be a new deal."
        raise trial.wrong(message, "symptom")
