"""Exercises for the lesson on shuffling. Each model is also the solution that is shown."""

import hashlib
import random
import time
import unicodedata
from collections.abc import Sequence
from typing import Any

from .._checks import brief
from .._checks.shuffle_guards import GOOD_SEED
from .._notation.card_lists import parse_cards
from ..cards import Card, new_deck
from ..lab.seeds import find_seeds
from ..rng import BBS_MODULUS, bbs_seq
from ..shuffles import permute, shuffle
from .compare import Mistakes
from .exercise import Exercise, by_cases
from .fairness import judge_fisher_yates
from .trials import Answer, Arguments, Trial, Words, Wrong
from .values import plain, same, text

_MYSTERY_CARDS = "5C AC 5S 10C 6D AH"
_YEAR_2020 = range(1577836800, 1609459200)


def first(pair: Sequence[Any]) -> Any:
    return pair[0]


def last(pair: Sequence[Any]) -> Any:
    return pair[-1]


def my_ranking(results: list[list[Any]]) -> list[str]:
    names = []
    for pair in sorted(results, key=last):
        names.append(pair[0])
    return names


def my_shuffle(a: list[Any], seed: int) -> list[Any]:
    n = len(a)
    pairs = []
    keys = bbs_seq(seed, n)
    for i in range(n):
        pairs.append((keys[i], a[i]))
    sorted_pairs = sorted(pairs, key=first)
    shuffled = []
    for pair in sorted_pairs:
        shuffled.append(pair[1])
    return shuffled


def my_clock_shuffle(a: list[Any]) -> list[Any]:
    return my_shuffle(a, int(time.time()))


def my_mended(a: list[Any], seed: int) -> list[Any]:
    keys = bbs_seq(seed, len(a) + 2)[2:]
    pairs = []
    for i in range(len(a)):
        pairs.append((keys[i], a[i]))
    return [pair[1] for pair in sorted(pairs, key=first)]


def buggy_shuffle(a: list[Any], seed: int) -> list[Any]:
    keys = bbs_seq(seed, len(a))
    item_with = {}
    for i in range(len(a)):
        item_with[keys[i]] = a[i]
    return [item_with[key] for key in sorted(item_with)]


def mended_shuffle(a: list[Any], seed: int) -> list[Any]:
    keys = bbs_seq(seed, len(a))
    pairs = []  # unlike a dictionary, a list can hold the same key twice
    for i in range(len(a)):
        pairs.append((keys[i], i))  # a tie is settled by the old position
    return [a[pair[1]] for pair in sorted(pairs)]


def my_fisher_yates(a: list[Any], seed: int) -> list[Any]:
    items = list(a)
    generator = random.Random(seed)
    for i in range(len(items)):
        j = generator.randrange(i, len(items))
        items[i], items[j] = items[j], items[i]
    return items


def seed_in_2020(cards: list[Card] | str) -> int:
    # 2020 began at second 1577836800, and 2021 at second 1609459200.
    return find_seeds(cards, 1577836800, 1609459200)[0]


def mystery_cards(student: str) -> list[Card]:
    """The top seven cards of your own deck, shuffled at a second in 2020 that your name picks."""
    if not isinstance(student, str):
        raise TypeError(f'student is {brief(student)}. Give your name in quotes: "Ada Lovelace".')
    name = " ".join(unicodedata.normalize("NFKC", student).casefold().split())
    number = int.from_bytes(hashlib.sha256(name.encode(errors="replace")).digest())
    return shuffle(new_deck(), _YEAR_2020[number % len(_YEAR_2020)])[:7]


def _judge_seed(answer: Any, top: list[Card]) -> None:
    seed = plain(answer)
    if seed == []:
        raise Wrong("That is an empty list: no seed was found. Search from second to second.")
    if isinstance(seed, list) and len(seed) == 1:
        seed = seed[0]
    if type(seed) is not int or seed < 0:
        raise Wrong("The answer is one seed: a whole number.", got=text(answer))
    if (got := shuffle(new_deck(), seed)[: len(top)]) != top:
        raise Wrong("That seed gives other cards.", expected=top, got=got)
    if seed not in _YEAR_2020:
        raise Wrong("That seed gives the cards, but it is not a second in 2020.", got=text(seed))


def _judge_own_seed(answer: Any, student: str) -> None:
    if not (isinstance(student, str) and student.strip(" .")):
        raise Wrong("Your deck comes from your name. Type it in the student cell, and run again.")
    _judge_seed(answer, mystery_cards(student))


def _judge_clock(answer: Answer) -> None:
    """It waits for a new second, to show up a clock that was read when the function was made."""
    time.sleep(1.001 - time.time() % 1)
    for a in (new_deck(), list("ABCDEFGH")):
        start = int(time.time())
        trial = answer.attempt((a,), Words(f"the shuffle for seed {start}, which is the time now"))
        got, seconds = trial.new_list(), range(start, int(time.time()) + 1)
        if any(same(got, shuffle(a, second)) for second in seconds):
            continue
        if any(same(got, shuffle(a, second)) for second in range(start - 60, start)):
            raise trial.wrong("The seed is an earlier time. Read the clock inside the function.")
        message = "That is not the shuffle whose seed is the clock in whole seconds."
        raise trial.wrong(message, "symptom")


def _cases() -> list[Arguments]:
    cases: list[Arguments] = [(list("ABC"), GOOD_SEED), (list("A"), 987654321)]
    cases += [([30, 10, 20, 10], 1798156800), (list("CBA"), 1), (list("DCBA"), BBS_MODULUS - 1)]
    seeds = (1234567890, 2_500_000_000, BBS_MODULUS - 1, BBS_MODULUS)
    return [*cases, (new_deck()[:5], 0), *((new_deck(), seed) for seed in seeds)]


def _pairs(a: list[Any], seed: int) -> list[tuple[int, Any]]:
    return sorted(zip(bbs_seq(seed, len(a)), a), key=first)


_TIES = "When keys tie, your sort goes on to compare the items. Sort by the key alone, with key=."
_MISTAKES: Mistakes = {
    "You return the (key, item) pairs instead of the items. Step 6 collects the items.": _pairs,
    "You return the keys, not the items.": lambda a, seed: sorted(bbs_seq(seed, len(a))),
    "Items with equal keys have been lost. Keep every pair, in a list.": buggy_shuffle,
    "The seed is left out of the keys. It is the first item's key.":
        lambda a, seed: shuffle(a, seed**2 % BBS_MODULUS),
    _TIES: lambda a, seed: [item for _, item in sorted(_pairs(a, seed))],
}  # fmt: skip
_SEED_HINTS = [
    "find_seeds needs the cards, the first second of 2020 and the first second of 2021.",
    "The function new_year turns a year into its first second.",
]

EXERCISES = [
    by_cases(
        "ranking",
        my_ranking,
        [
            ([["Ana", 31], ["Bo", 28], ["Cy", 35]],),
            ([["Zoe", 32], ["Max", 30], ["Ida", 9], ["Kim", 31]],),
            ([["Al", 4], ["Ed", 3]],),
        ],
        hints=["Sort by the last part of each pair.", "Then loop, and collect the first parts."],
        mistakes={
            "You return the whole pairs. Collect just the names.":
                lambda results: sorted(results, key=last),
            "The names are sorted by the alphabet. Sort by the time.":
                lambda results: sorted(map(first, results)),
        },
    ),
    by_cases(
        "shuffle",
        my_shuffle,
        _cases,
        hints=[
            "Follow the seven steps, with a in place of the six cards.",
            "Sort with sorted(pairs, key=first), and return the second half of each pair.",
        ],
        mistakes=_MISTAKES,
        read=Trial.new_list,
        finished=[shuffle],
    ),
    Exercise(
        "clock_shuffle",
        _judge_clock,
        my_clock_shuffle,
        ["time.time() is a float, and a seed is an int.", "Your my_shuffle can do the rest."],
        finished=[shuffle],
    ),
    by_cases(
        "mended",
        my_mended,
        lambda: [case for case in _cases() if case[1] != 1],
        hints=["Only step 3 changes.", "Ask for len(a) + 2 keys. [2:] keeps all but two."],
        mistakes={
            "No key is thrown away: this is still the old shuffle.": shuffle,
            "Only one key is thrown away. The task asks for two.":
                lambda a, seed: shuffle(a, seed**2 % BBS_MODULUS),
            _TIES: lambda a, seed: [item for _, item in sorted(_pairs(a, seed**4 % BBS_MODULUS))],
        },
        read=Trial.new_list,
    ),
    by_cases(
        "bug_shuffle",
        mended_shuffle,
        _cases,
        hints=[
            "Print bbs_seq(1, 3). What is odd about those keys?",
            "A dictionary holds one item for each key. What could hold several?",
        ],
        mistakes=_MISTAKES,
        read=Trial.new_list,
        finished=[shuffle],
        given=buggy_shuffle,
    ),
    Exercise(
        "fisher_yates",
        judge_fisher_yates,
        my_fisher_yates,
        [
            "Copy the list, and make generator = random.Random(seed) once, before the loop.",
            "For each i, choose j = generator.randrange(i, n), and swap items i and j.",
        ],
        finished=[permute, random.Random.shuffle],
    ),
    Exercise(
        "mystery_seed",
        lambda answer: _judge_seed(answer, parse_cards(_MYSTERY_CARDS)),
        seed_in_2020,
        _SEED_HINTS,
        usage=f'my_seed = seed_in_2020("{_MYSTERY_CARDS}")',
    ),
    Exercise(
        "own_mystery",
        _judge_own_seed,
        seed_in_2020,
        _SEED_HINTS,
        usage="my_seed = seed_in_2020(evidence)",
        is_personal=True,
    ),
]  # fmt: skip
