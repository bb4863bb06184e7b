"""Exercises for the lesson on shuffling."""

import math
from collections import Counter
from typing import Any

import numpy as np

from .._checks import brief
from ..cards import new_deck, parse_cards
from ..lab.fairness import bias_score, standard_score, tally
from ..rng import BBS_MODULUS, bbs_seq
from ..shuffles import GOOD_SEED, shuffle
from .trials import Exercise, Function, Mistakes, Trial, Wrong, attempt, match, plain

UNFAIR = 5.5  # standard deviations: a fair answer is refused about once in 50 million checks
MYSTERY_CARDS = "5C AC 5S 10C 6D AH"

_TIES = (
    "When keys tie, your sort goes on to compare the items. Sort by the key alone: "
    "give sorted a key= function that picks out the first of each pair."
)


def _new_list(trial: Trial) -> Any:
    if trial.after[0] != trial.arguments[0]:
        message = "Your function changed the list that it was given. Work on a new list."
        raise trial.wrong(message, f"the input became {trial.after[0]}")
    return plain(trial.returned())


def _pairs(a: list[Any], seed: int) -> list[tuple[int, Any]]:
    return sorted(zip(bbs_seq(seed, len(a)), a), key=lambda pair: pair[0])


def _judge_shuffle(answer: Function) -> None:
    pairs = "You return the (key, item) pairs instead of the items. Step 6 collects the items."
    mistakes: Mistakes = [
        (pairs, _pairs),
        (pairs, lambda a, seed: [pair[::-1] for pair in _pairs(a, seed)]),
        ("You return the keys, not the items.", lambda a, seed: sorted(bbs_seq(seed, len(a)))),
        ("The items are still in their old order. Did you keep the sort's result?", lambda a, _: a),
        (
            "Items with equal keys have been lost. Keep every pair, in a list.",
            lambda a, seed: list(dict(_pairs(a, seed)).values()),
        ),
        (
            "The seed is left out of the keys. It is the first item's key.",
            lambda a, seed: shuffle(a, seed**2 % BBS_MODULUS),
        ),
        (_TIES, lambda a, seed: [x for _, x in sorted(_pairs(a, seed), key=_key_then_name)]),
    ]
    cases: list[tuple[list[Any], int]] = [(list("ABC"), GOOD_SEED), (list("A"), 987654321)]
    cases += [([30, 10, 20, 10], 1798156800), (list("CBA"), 1), (list("DCBA"), BBS_MODULUS - 1)]
    cases += [(new_deck()[:5], 0), (new_deck(), 1234567890), (new_deck(), 2_500_000_000)]
    for a, seed in cases:
        trial = attempt(answer, (a, seed), shuffle(a, seed))
        match(trial, _new_list(trial), trial.expected, mistakes)
    for seed in (BBS_MODULUS - 1, BBS_MODULUS):
        trial = attempt(answer, (new_deck(), seed), shuffle(new_deck(), seed))
        if _new_list(trial) != trial.expected:
            raise trial.wrong("Items with equal keys must keep their order, as sorted keeps them.")


def _key_then_name(pair: tuple[int, Any]) -> tuple[int, str]:
    return pair[0], str(pair[1])


def _rearranged(answer: Function, n: int, seed: int) -> tuple[int, ...]:
    items = list(range(n))
    trial = attempt(answer, (items, seed), "the same items, in a random order")
    got = _new_list(trial)
    if not isinstance(got, list) or len(got) != n or any(item not in got for item in items):
        raise trial.wrong("The result is not a rearrangement: an item is lost or repeated.")
    return tuple(got)


def _judge_fisher_yates(answer: Function) -> None:
    for n in (1, 2, 5, 52):
        first, second = _rearranged(answer, n, 7), _rearranged(answer, n, 7)
        if first != second:
            message = "Your shuffle ignores its seed: the same seed gave two orders."
            raise Wrong(message, input=f"list(range({n})), 7", first=first, then=second)
    for n in (3, 4):
        counts = Counter(_rearranged(answer, n, seed) for seed in range(6000))
        orders = math.factorial(n)
        evidence = {
            "input": f"{list(range(n))}, with each seed from 0 to 5999",
            "expected": f"each of the {orders} orders about {6000 // orders} times",
            "got": dict(sorted(counts.items())),
        }
        if len(counts) == 1:
            raise Wrong("Your shuffle ignores its seed: every seed gave one order.", **evidence)
        if len(counts) < orders:
            raise Wrong(
                "Some orders never come up, as when a deck is merely cut. Each position must be "
                "able to swap with any later one or stay put, by a generator made just once.",
                **evidence,
            )
        chi_square = sum((count * orders - 6000) ** 2 for count in counts.values()) / 6000 / orders
        if standard_score(chi_square, orders - 1) > UNFAIR:
            raise Wrong(
                "Some orders are favoured. The usual cause is swapping with any position: "
                "position i may choose only from i onwards.",
                **evidence,
            )
    matrix = np.zeros((52, 52), dtype=np.int64)
    tally(matrix, np.array([_rearranged(answer, 52, seed) for seed in range(1000)], dtype=int))
    if bias_score(matrix) > UNFAIR:
        raise Wrong("With 52 items, some favour certain positions. Look at it with plot_positions.")


def _judge_mystery(answer: Any) -> None:
    seed, top = plain(answer), parse_cards(MYSTERY_CARDS)
    if seed == []:
        raise Wrong("No seed was found. Search between two seconds, not two years: use new_year.")
    if isinstance(seed, list) and len(seed) == 1:
        seed = seed[0]
    if type(seed) is not int or seed < 0:
        raise Wrong("The answer is one seed: a whole number.", got=brief(answer))
    if (got := shuffle(new_deck(), seed)[: len(top)]) != top:
        raise Wrong("That seed gives other cards. Search with all six.", expected=top, got=got)
    if not 1577836800 <= seed < 1609459200:
        raise Wrong("That seed gives the cards, but it is not a second in 2020.", got=brief(seed))


EXERCISES = [
    Exercise(
        "shuffle",
        _judge_shuffle,
        parameters="a, seed",
        hints=(
            "Copy the seven steps into the function, with a in place of the six cards.",
            "Sort with sorted(pairs, key=first), and return the second half of each pair.",
        ),
        solution="""
            from cardlab import bbs_seq

            def first(pair):
                return pair[0]

            def my_shuffle(a, seed):
                n = len(a)
                pairs = []
                keys = bbs_seq(seed, n)
                for i in range(n):
                    pairs.append((keys[i], a[i]))
                shuffled = []
                for pair in sorted(pairs, key=first):
                    shuffled.append(pair[1])
                return shuffled
            """,
    ),
    Exercise(
        "bug_shuffle",
        _judge_shuffle,
        parameters="a, seed",
        hints=(
            "Print bbs_seq(1, 3). What is odd about those keys?",
            "A dictionary holds one item for each key. What could hold several?",
        ),
        given="""
            def buggy_shuffle(a, seed):
                keys = bbs_seq(seed, len(a))
                item_with = {}
                for i in range(len(a)):
                    item_with[keys[i]] = a[i]
                return [item_with[key] for key in sorted(item_with)]
            """,
        solution="""
            from cardlab import bbs_seq

            def buggy_shuffle(a, seed):
                keys = bbs_seq(seed, len(a))
                pairs = []  # unlike a dictionary, a list can hold the same key twice
                for i in range(len(a)):
                    pairs.append((keys[i], i))  # a tie is settled by the old position
                return [a[pair[1]] for pair in sorted(pairs)]
            """,
    ),
    Exercise(
        "fisher_yates",
        _judge_fisher_yates,
        parameters="a, seed",
        hints=(
            "Copy the list, and make generator = random.Random(seed) once, before the loop.",
            "For each i, choose j = generator.randrange(i, n), and swap items i and j.",
        ),
        solution="""
            import random

            def my_fisher_yates(a, seed):
                items = list(a)
                generator = random.Random(seed)
                for i in range(len(items)):
                    j = generator.randrange(i, len(items))
                    items[i], items[j] = items[j], items[i]
                return items
            """,
    ),
    Exercise(
        "mystery_seed",
        _judge_mystery,
        hints=(
            "find_seeds needs the cards, the first second of 2020 and the first second of 2021.",
            "The lesson's function new_year turns a year into its first second.",
        ),
        solution=f"""
            from cardlab.lab import find_seeds

            # 2020 began at second 1577836800, and 2021 at second 1609459200.
            my_seed = find_seeds("{MYSTERY_CARDS}", 1577836800, 1609459200)[0]
            """,
    ),
]
