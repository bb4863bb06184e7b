"""Exercises for the lesson on bridge."""

from collections.abc import Callable
from functools import partial
from numbers import Real

import numpy as np

from .._chararray import CharArray
from ..bridge import HONOUR_POINTS, HONOURS, count_hands
from ..lab.deals import deal_many
from ._bridge_judges import judge_deal, judge_score, sample_deals
from ._bytecode import has_loop
from .trials import Exercise, Function, Mistakes, attempt, compare, plain


def _nudging(judge: Callable[[Function], None]) -> Callable[[Function], str | None]:
    def judge_and_nudge(answer: Function) -> str | None:
        judge(answer)
        nudge = "It uses a loop. If that goes over the hands or cards, try it without."
        return nudge if has_loop(answer) else None

    return judge_and_nudge


def _judge_hcp(answer: Function) -> None:
    def without_blanks(hands: CharArray) -> np.ndarray:
        ranks = hands[0, :52].reshape(4, 13, 1)
        return ((ranks == np.array(list(HONOURS))) * HONOUR_POINTS).sum(axis=(1, 2))

    mistakes = [("The blank columns push cards into the next hand.", without_blanks)]
    compare(answer, lambda hands: count_hands(hands)[0], sample_deals(), mistakes)


def _judge_longest(answer: Function) -> None:
    mistakes: Mistakes = [
        ("These are suits, not lengths.", lambda hands: count_hands(hands)[1].argmax(axis=1)),
        ("The maximum is along the wrong axis.", lambda hands: count_hands(hands)[1].max(axis=0)),
    ]
    compare(answer, lambda hands: count_hands(hands)[1].max(axis=1), sample_deals(), mistakes)


def _judge_notrump(answer: Function) -> None:
    for n in (500, 3000, 20_000):
        deals = deal_many(n, seed=n)
        strong = (deals.hcp >= 15) & (deals.hcp <= 17)
        no_singleton = deals.lengths.min(axis=2) >= 2
        wanted = strong & no_singleton & ((deals.lengths == 2).sum(axis=2) <= 1)
        trial = attempt(answer, (deals,), wanted.mean())
        got = plain(trial.returned())
        if not isinstance(got, Real):
            raise trial.wrong("Return one number: the mean of a mask is the share that is True.")
        shares = [
            (wanted.mean(), ""),
            (wanted.mean() * 100, "That is a percentage. Return a share, between 0 and 1."),
            (wanted.sum(), "That is the number of hands. Return their share."),
            (wanted.sum() / n, "That divides by the deals. Each deal has four hands."),
            (wanted[:, 0].mean(), "That is North alone. Count all four seats."),
            (strong.mean(), "The shape is not tested."),
            ((strong & no_singleton).mean(), "A balanced hand has at most one two-card suit."),
            ((wanted & (deals.hcp < 17)).mean(), "Hands with 17 points count too."),
        ]
        close = (why for share, why in shares if abs(float(got) - share) < 1e-6)
        if why := next(close, "The share is not right. Test each part of the mask by itself."):
            raise trial.wrong(why)


_POINTS = """
            import numpy as np

            def points_of(hands):
                ranks, suits = hands.reshape(2, 4, 14)
                is_honour = ranks[:, :, np.newaxis] == np.array(list("AKQJ"))
                hcp = (is_honour * np.array([4, 3, 2, 1])).sum(axis=(1, 2))
                lengths = (suits[:, :, np.newaxis] == np.array(list("SHDC"))).sum(axis=1)
                return hcp + np.maximum(3 - lengths, 0).sum(axis=1)

            def my_score(hands, mode):
                above = ("{:<14}" * 4).format("NORTH", "EAST", "SOUTH", "WEST")
                below = ("{:<14}" * 4).format(*points_of(hands))
                return np.vstack([list(above), hands, list(below)])
            """

EXERCISES = [
    Exercise(
        "deal",
        _nudging(judge_deal),
        parameters="seed",
        hints=(
            "Follow the shapes: (52,), then (4, 13), (2, 4, 13), (2, 4, 14) and (2, 56).",
            "Make the keys from the seed inside the function, and sort before you look up.",
        ),
        solution="""
            import numpy as np
            from cardlab import make_deck

            def my_deal(seed):
                order = np.argsort(np.random.PCG64(seed).random_raw(52))
                cards = make_deck()[:, np.sort(order.reshape(4, 13), axis=1)]
                blanks = np.full((2, 4, 1), " ")
                return np.concatenate([cards, blanks], axis=2).reshape(2, 56)
            """,
    ),
    Exercise(
        "score",
        _nudging(partial(judge_score, modes=[0])),
        parameters="hands, mode",
        hints=(
            "First get the four totals, as the lesson did. Print them before going on.",
            "Make a row of names and a row of points, 56 characters each, and stack all the rows.",
        ),
        solution=_POINTS,
    ),
    Exercise(
        "score_planes",
        _nudging(partial(judge_score, modes=[0, 1])),
        parameters="hands, mode",
        hints=(
            "For mode 0, return what your my_score returns.",
            "For mode 1, join a 4×2×6 margin to the 4×2×13 planes along axis 2.",
        ),
        solution=_POINTS
        + """
            def my_score_planes(hands, mode):
                if mode == 0:
                    return my_score(hands, 0)
                text = "NORTH {:>5} EAST  {:>5} SOUTH {:>5} WEST  {:>5} ".format(*points_of(hands))
                margin = np.array(list(text)).reshape(4, 2, 6)
                planes = hands.reshape(2, 4, 14)[:, :, :13].transpose(1, 0, 2)
                return np.concatenate([margin, planes], axis=2)
            """,
    ),
    Exercise(
        "bug_hcp",
        _nudging(_judge_hcp),
        parameters="hands",
        hints=("Print ranks. Is each row one hand?", "How many columns does a hand take up?"),
        given="""
            def buggy_hcp(hands):
                ranks = hands[0, :52].reshape(4, 13)
                worth = 4 * (ranks == "A") + 3 * (ranks == "K")
                worth += 2 * (ranks == "Q") + 1 * (ranks == "J")
                return worth.sum(axis=1)
            """,
        solution="""
            def buggy_hcp(hands):
                ranks = hands[0].reshape(4, 14)  # 13 cards and a blank
                worth = 4 * (ranks == "A") + 3 * (ranks == "K")
                worth += 2 * (ranks == "Q") + 1 * (ranks == "J")
                return worth.sum(axis=1)
            """,
    ),
    Exercise(
        "longest_suit",
        _nudging(_judge_longest),
        parameters="hands",
        hints=(
            "Get the 4×4 array of suit lengths, as the lesson did.",
            "max takes an axis, just as sum does. Which axis runs over the suits?",
        ),
        solution="""
            import numpy as np

            def my_longest(hands):
                suits = hands[1].reshape(4, 14, 1)
                return (suits == np.array(list("SHDC"))).sum(axis=1).max(axis=1)
            """,
    ),
    Exercise(
        "notrump_share",
        _nudging(_judge_notrump),
        parameters="deals",
        hints=(
            "Make one n×4 mask for each condition, and join them with &.",
            "deals.lengths.min(axis=2) is each hand's shortest suit. Count the 2s along that axis.",
        ),
        solution="""
            def my_notrump_share(deals):
                strong = (deals.hcp >= 15) & (deals.hcp <= 17)
                nothing_shorter = deals.lengths.min(axis=2) >= 2
                one_pair_at_most = (deals.lengths == 2).sum(axis=2) <= 1
                return (strong & nothing_shorter & one_pair_at_most).mean()
            """,
    ),
]
