"""Exercises for the lesson on random numbers."""

import time
from collections.abc import Callable
from typing import Any

from ..lab.periods import lcg_period
from ..rng import BBS_MODULUS as M
from ..rng import bbs_seq, lcg_seq
from .trials import Exercise, Function, Mistakes, Wrong, attempt, compare, plain

_SEED_LEFT_OUT = "The seed is left out. The list must begin with x0 itself."
_SEED_REDUCED = "The seed has been reduced. It comes first just as it was given."
_NO_MODULUS = "The modulus is forgotten, so the numbers keep growing. Take % m at every step."
_CARET = "In Python ^ is not a power: it mixes bits. Write x ** 2."


def _repeat(step: Callable[[Any], Any], x: int, n: int) -> list[int]:
    return [x] + [x := step(x) for _ in range(n - 1)]


def _miscounts(right: Function) -> Mistakes:
    return [
        (_SEED_LEFT_OUT, lambda x0, n, *rest: right(x0, n + 1, *rest)[1:]),
        (_SEED_LEFT_OUT, lambda x0, n, *rest: right(x0, n, *rest)[1:]),
        (_SEED_LEFT_OUT, lambda x0, n, *rest: right(0, n, *rest)),
        (_SEED_LEFT_OUT, lambda x0, n, *rest: [0, *right(x0, n, *rest)[1:]]),
        (
            "There is one number too many. The seed counts as one of the n.",
            lambda x0, n, *rest: right(x0, n + 1, *rest),
        ),
        ("There is one number too few.", lambda x0, n, *rest: right(x0, n - 1, *rest)),
    ]


def _judge_lcg(answer: Function) -> None:
    cases = [(7, 3, 5, 3, 16), (4, 1, 2, 1, 9), (2, 6, 4, 7, 11), (0, 12, 21, 1, 100)]
    cases += [(40, 3, 3, 2, 7), (1, 52, 16807, 0, 2**31 - 1)]
    mistakes: Mistakes = [
        *_miscounts(lcg_seq),
        (
            "The modulus is forgotten, or applies to c alone: % binds more tightly than +. "
            "Write (a * x + c) % m.",
            lambda x0, n, a, c, m: _repeat(lambda x: a * x + c, x0, n),
        ),
        (_SEED_REDUCED, lambda x0, n, a, c, m: lcg_seq(x0 % m, n, a, c, m)),
    ]
    compare(answer, lcg_seq, cases, mistakes)


def _judge_bbs(answer: Function) -> None:
    # A short list that passes the modulus comes early: without it, 52 squarings never finish.
    cases = [(3, 3), (5, 1), (50_000, 2), (7, 6), (1320173001, 3), (2_500_000_000, 3)]
    mistakes: Mistakes = [
        *_miscounts(bbs_seq),
        (_CARET, lambda x0, n: _repeat(lambda x: x ^ 2, x0, n)),
        (_NO_MODULUS, lambda x0, n: _repeat(lambda x: x * x, x0, min(n, 10))),
        (
            "The numbers have been rounded, because they are floats. Keep them as ints.",
            lambda x0, n: _repeat(lambda x: float(x) ** 2 % M, x0, n),
        ),
        (_SEED_REDUCED, lambda x0, n: bbs_seq(x0 % M, n)),
    ]
    compare(answer, bbs_seq, cases, mistakes)
    for n in [*range(10, 26), 52]:  # Only time shows a number that is reduced just for the list.
        start = time.thread_time()
        compare(answer, bbs_seq, [(987654321 + n, n)], mistakes)
        if time.thread_time() - start > 0.3:
            message = "The modulus is forgotten in the number that you square, so it keeps growing."
            raise Wrong(message, input=f"n={n}, and each further number takes three times as long")


def _judge_period(answer: Function) -> None:
    cases = [(7, 5, 3, 16), (1, 3, 0, 7), (1, 2, 0, 12), (3, 6, 1, 16), (5, 14, 3, 360)]
    mistakes: Mistakes = [
        (
            "This also counts the numbers that lead into the cycle. Count only the cycle.",
            lambda x0, a, c, m: len(set(lcg_seq(x0, m + 1, a, c, m))),
        ),
        (
            "This is one too many: the repeat starts a new lap.",
            lambda x0, a, c, m: lcg_period(x0, a, c, m) + 1,
        ),
    ]
    compare(answer, lcg_period, [*cases, (1, 75, 74, 2003)], mistakes)


def _judge_crack(answer: Function) -> None:
    secrets = [(1, 3, 2, 7), (4, 5, 9, 11), (2, 12, 0, 13), (9, 1, 30, 31), (50, 37, 88, 101)]
    for x0, a, c, m in secrets:
        trial = attempt(answer, (lcg_seq(x0, 6, a, c, m), m), (a, c))
        if (got := plain(trial.returned())) == [c, a]:
            raise trial.wrong("a and c are the wrong way round.")
        if got != [a, c]:
            raise trial.wrong("The right a and c give all six outputs, and are both below m.")


EXERCISES = [
    Exercise(
        "lcg_seq",
        _judge_lcg,
        parameters="x0, n, a, c, m",
        hints=(
            "Start a list that holds just the seed.",
            "Loop n - 1 times. numbers[-1] is the latest number: put it through the formula.",
        ),
        solution="""
            def my_lcg_seq(x0, n, a, c, m):
                numbers = [x0]
                for _ in range(n - 1):
                    numbers.append((a * numbers[-1] + c) % m)
                return numbers
            """,
    ),
    Exercise(
        "bbs_seq",
        _judge_bbs,
        parameters="x0, n",
        hints=(
            "The four steps are four short pieces of code. Begin with numbers = [0] * n.",
            "For i in range(1, n), numbers[i] comes from numbers[i - 1].",
        ),
        solution="""
            def my_bbs_seq(x0, n):
                numbers = [0] * n
                numbers[0] = x0
                for i in range(1, n):
                    numbers[i] = numbers[i - 1] ** 2 % 2006591449
                return numbers
            """,
    ),
    Exercise(
        "bug_lcg",
        _judge_lcg,
        parameters="x0, n, a, c, m",
        hints=("Can a remainder be larger than m?", "Which does Python do first, + or %?"),
        given="""
            def buggy_lcg(x0, n, a, c, m):
                numbers = [x0]
                while len(numbers) < n:
                    numbers.append(a * numbers[-1] + c % m)
                return numbers
            """,
        solution="""
            def buggy_lcg(x0, n, a, c, m):
                numbers = [x0]
                while len(numbers) < n:
                    numbers.append((a * numbers[-1] + c) % m)  # the whole sum, then %
                return numbers
            """,
    ),
    Exercise(
        "period",
        _judge_period,
        parameters="x0, a, c, m",
        hints=(
            "Keep a dictionary from each number to the place at which you first saw it.",
            "Stop at the first number that is already in it. How far apart are its two places?",
        ),
        solution="""
            def my_period(x0, a, c, m):
                first_seen = {}
                x, place = x0, 0
                while x not in first_seen:
                    first_seen[x] = place
                    x, place = (a * x + c) % m, place + 1
                return place - first_seen[x]
            """,
    ),
    Exercise(
        "crack_lcg",
        _judge_crack,
        parameters="outputs, m",
        hints=(
            "a and c are both below m, and m is small. How many pairs are there to try?",
            "A pair is right if lcg_seq, started from outputs[0], gives all the outputs.",
        ),
        solution="""
            from cardlab import lcg_seq

            def my_crack(outputs, m):
                for a in range(m):
                    for c in range(m):
                        if lcg_seq(outputs[0], len(outputs), a, c, m) == outputs:
                            return a, c
            """,
    ),
]
