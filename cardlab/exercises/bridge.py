"""Exercises for the lesson on bridge. Each model is also the solution that is shown."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .._notation.card_text import SEATS
from .._notation.chararray import CharArray
from ..bridge import HAND1, HAND2, count_hands, deal, make_deck, parse_deal, score
from ..lab.deals import Deals, deal_many
from .arrays import Array
from .characters import character_array, score_parts
from .compare import Comparison
from .exercise import Exercise, by_cases
from .fairness import check_all_differ, judge_deal, judge_new_deal
from .trials import Answer, Arguments, Trial, Words
from .values import same_when_rounded


def my_deal(seed: int | None) -> Array:
    keys = np.random.PCG64(seed).random_raw(52)
    order = np.argsort(keys)
    dealt = order.reshape(4, 13)
    in_order = np.sort(dealt, axis=1)
    cards = make_deck()[:, in_order]
    spaced = np.concatenate([cards, np.full((2, 4, 1), " ")], axis=2)
    return spaced.reshape(2, 56)


def my_new_deal() -> Array:
    return my_deal(None)  # with no seed, NumPy asks the operating system for a new one


def points_of(hands: Array) -> Array:
    ranks, suits = hands.reshape(2, 4, 14)
    honour_counts = (ranks[:, :, np.newaxis] == np.array(list("AKQJ"))).sum(axis=1)
    hcp = (honour_counts * np.array([4, 3, 2, 1])).sum(axis=1)
    lengths = (suits[:, :, np.newaxis] == np.array(list("SHDC"))).sum(axis=1)
    short_points = np.maximum(3 - lengths, 0)
    points = hcp + short_points.sum(axis=1)
    return points


def padded(words: Any, width: int) -> Array:
    return np.array(list("".join(np.strings.ljust(words, width))))


def my_score(hands: Array, mode: int) -> Array:
    totals = points_of(hands).astype(str)
    above = padded(["NORTH", "EAST", "SOUTH", "WEST"], 14)
    below = padded(totals, 14)
    return np.vstack([above, hands, below])


def my_table(hands: Array | None = None) -> Array:
    if hands is None:
        hands = deal()
    return my_score(hands, 0)


def my_score_planes(hands: Array, mode: int) -> Array:
    if mode == 0:
        return my_score(hands, 0)
    names = np.array(["NORTH", "EAST", "SOUTH", "WEST"])
    totals = points_of(hands).astype(str)
    labels = np.stack([np.strings.ljust(names, 5), np.strings.rjust(totals, 5)], axis=1)
    margin = padded(labels.reshape(8), 6).reshape(4, 2, 6)
    by_seat = hands.reshape(2, 4, 14)[:, :, :13].transpose(1, 0, 2)
    return np.concatenate([margin, by_seat], axis=2)


def buggy_hcp(hands: Array) -> Array:
    ranks = hands[0, :52].reshape(4, 13)
    worth = 4 * (ranks == "A") + 3 * (ranks == "K")
    worth += 2 * (ranks == "Q") + 1 * (ranks == "J")
    return worth.sum(axis=1)


def mended_hcp(hands: Array) -> Array:
    ranks = hands[0].reshape(4, 14)  # 13 cards and a blank
    worth = 4 * (ranks == "A") + 3 * (ranks == "K")
    worth += 2 * (ranks == "Q") + 1 * (ranks == "J")
    return worth.sum(axis=1)


def my_longest(hands: Array) -> Array:
    suits = hands[1].reshape(4, 14)
    lengths = (suits[:, :, np.newaxis] == np.array(list("SHDC"))).sum(axis=1)
    return lengths.max(axis=1)


def my_notrump_share(deals: Deals) -> float:
    strong = (deals.hcp >= 15) & (deals.hcp <= 17)
    nothing_shorter = deals.lengths.min(axis=2) >= 2
    one_pair_at_most = (deals.lengths == 2).sum(axis=2) <= 1
    return (strong & nothing_shorter & one_pair_at_most).mean()


def _deals() -> Iterator[Arguments]:
    yield from [(HAND1,), (HAND2,)]
    yield from ((deal(seed),) for seed in range(60))


def _scored(trial: Trial) -> CharArray:
    return character_array(trial, (4, 2, 19) if trial.arguments[1:] == (1,) else (4, 56))


def _miscounted(count: Callable[..., Array]) -> Callable[..., list[str]]:
    """The points as they are shown, if counted from the HCP and suit lengths in that way."""
    return lambda hands, *mode: count(*count_hands(hands)[:2]).astype(str).tolist()


_MISCOUNTS = {
    "The distribution points are missed: add 1, 2 or 3 for each short suit.":
        _miscounted(lambda hcp, lengths: hcp),
    "A void is missed: a suit with no cards at all is worth 3 points.":
        _miscounted(lambda hcp, n: hcp + (np.maximum(3 - n, 0) * (n > 0)).sum(axis=1)),
    "Long suits take points away. A suit earns 3 minus its length, but never less than 0.":
        _miscounted(lambda hcp, n: hcp + (3 - n).sum(axis=1)),
    "The distribution points are added up for each suit, not for each seat. Use the other axis.":
        _miscounted(lambda hcp, n: hcp + np.maximum(3 - n, 0).sum(axis=0)),
    "The points are cut to one digit. Give each digit its own column.":
        _miscounted(lambda hcp, n: (hcp + np.maximum(3 - n, 0).sum(axis=1)).astype("U1")),
}  # fmt: skip
_PARTS = [
    ("The cards, or the blanks beside them, are not the ones expected.", {}),
    (f"The labels should be {', '.join(SEATS)}, one to a hand.", {}),
    ("The layout is right, but the points are not.", _MISCOUNTS),
]


def _judge_score(answer: Answer, *modes: tuple[int, ...]) -> None:
    """In each mode: the cards, then the names, then the points."""
    for mode in modes:
        cases = [(hands, *mode) for (hands,) in _deals()]
        for i, (message, mistakes) in enumerate(_PARTS):

            def right(*case: Any, i: int = i) -> Any:
                return score_parts(score(*case))[i]

            def read(trial: Trial, i: int = i) -> Any:
                return score_parts(_scored(trial))[i]

            Comparison(right, cases.copy, mistakes, read, show=score, otherwise=message)(answer)


def _judge_table(answer: Answer) -> None:
    _judge_score(answer, ())
    trials = [answer.attempt((), Words("a new deal, scored")) for _ in range(20)]
    for trial in trials:
        array = _scored(trial)
        if score_parts(array) != score_parts(score(parse_deal(array[1:3]))):
            raise trial.wrong("With no deal given, the labels don't fit the cards.", "symptom")
    check_all_differ(trials[0], len({str(_scored(trial)) for trial in trials}), len(trials))


def _batches() -> list[Arguments]:
    """Their shares differ widely, so that a rounded answer still shows the method."""
    deals = deal_many(20_000, seed=20_000)
    sixteen, seventeen = deals[deals.hcp[:, 0] == 16], deals[deals.hcp[:, 1] == 17]
    return [(deals[:500],), (sixteen[:5],), (sixteen,), (seventeen,), (deals[:4000],)]


def _notrump(deals: Deals, points: str = "hcp", top: int = 17, pairs: int = 1) -> Array:
    strong = (getattr(deals, points) >= 15) & (getattr(deals, points) <= top)
    return strong & (deals.lengths.min(axis=2) >= 2) & ((deals.lengths == 2).sum(axis=2) <= pairs)


_NOTRUMP_MISTAKES = {
    "That is a percentage. Return a share, between 0 and 1.": lambda d: 100 * _notrump(d).mean(),
    "That is the number of hands. Return their share.": lambda d: _notrump(d).sum(),
    "That divides by the deals. Each deal has four hands.": lambda d: 4 * _notrump(d).mean(),
    "That is North alone. Count all four seats.": lambda d: _notrump(d)[:, 0].mean(),
    "That tests the total points. Test the HCP.": lambda d: _notrump(d, "points").mean(),
    "The shape is not tested.": lambda d: ((d.hcp >= 15) & (d.hcp <= 17)).mean(),
    "A balanced hand has at most one two-card suit.": lambda d: _notrump(d, pairs=4).mean(),
    "Hands with 17 points count too.": lambda d: _notrump(d, top=16).mean(),
}

EXERCISES = [
    Exercise(
        "deal",
        judge_deal,
        my_deal,
        [
            "Follow the shapes: (52,), then (4, 13), (2, 4, 13), (2, 4, 14) and (2, 56).",
            "Make the keys from the seed inside the function, and sort before you look up.",
        ],
        finished=[deal],
        no_loops=True,
        read=character_array,
    ),
    Exercise(
        "new_deal",
        judge_new_deal,
        my_new_deal,
        ["The clock would repeat a deal for a whole second.", "Give your my_deal the seed None."],
        finished=[deal],
        read=character_array,
    ),
    Exercise(
        "score",
        lambda answer: _judge_score(answer, (0,)),
        my_score,
        [
            "First get the four totals, as the lesson did. Print them before going on.",
            "Make a row of names and a row of points, 56 characters each, and stack all the rows.",
        ],
        finished=[score],
        no_loops=True,
        read=_scored,
    ),
    Exercise(
        "table",
        _judge_table,
        my_table,
        ["Test for a missing deal with: if hands is None.", "Then your my_score does the rest."],
        finished=[score],
        read=_scored,
    ),
    Exercise(
        "score_planes",
        lambda answer: _judge_score(answer, (0,), (1,)),
        my_score_planes,
        [
            "For mode 0, return what your my_score returns.",
            "For mode 1, join a (4, 2, 6) margin to the (4, 2, 13) planes along axis 2.",
        ],
        finished=[score],
        no_loops=True,
        read=_scored,
    ),
    by_cases(
        "bug_hcp",
        mended_hcp,
        _deals,
        hints=["Print ranks. Is each row one hand?", "How many columns does a hand take up?"],
        mistakes={"The blank columns push cards into the next hand.": buggy_hcp},
        given=buggy_hcp,
        no_loops=True,
    ),
    by_cases(
        "longest_suit",
        my_longest,
        _deals,
        hints=[
            "Get the (4, 4) array of suit lengths, as the lesson did.",
            "max takes an axis, just as sum does. Which axis runs over the suits?",
        ],
        mistakes={
            "These are suits, not lengths.": lambda hands: count_hands(hands)[1].argmax(axis=1),
            "The maximum is along the wrong axis.": lambda hands: count_hands(hands)[1].max(axis=0),
        },
        no_loops=True,
    ),
    Exercise(
        "notrump_share",
        Comparison(my_notrump_share, _batches, _NOTRUMP_MISTAKES, agree=same_when_rounded),
        my_notrump_share,
        [
            "Make one (deals, seats) mask for each condition, and join them with &.",
            "deals.lengths.min(axis=2) is each hand's shortest suit. Count the 2s along that axis.",
        ],
        no_loops=True,
    ),
]
