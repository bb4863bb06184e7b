"""Exercises for the lesson on baccarat. Each model is also the solution that is shown."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from math import perm
from numbers import Real
from typing import Any

from .._checks.shuffle_guards import GOOD_SEED
from .._notation.card_lists import parse_cards
from ..baccarat import STAND_ON, VALUES, baccarat_game, card_value, play_baccarat, score_hand
from ..cards import Card, new_deck
from ..shuffles import permute, shuffle
from .compare import Comparison, Mistakes
from .exercise import Exercise, by_cases
from .trials import Answer, Arguments, Function, Printout, Trial, Wrong
from .values import plain, same_when_rounded, text


def my_score_hand(hand: list[Card]) -> int:
    total = 0
    for card in hand:
        total += card_value(card)
    return total % 10


def my_helpers(hand: list[Card]) -> int:
    count = 0
    for card in new_deck()[:13]:  # one card of each rank
        if score_hand(hand + [card]) > score_hand(hand):
            count += 1
    return count


def my_play_baccarat(seed: int) -> None:
    deck = shuffle(new_deck(), seed)
    player = [deck.pop(0), deck.pop(0)]
    banker = [deck.pop(0), deck.pop(0)]
    if score_hand(player) < 6:
        player.append(deck.pop(0))
    if score_hand(banker) < 6:
        banker.append(deck.pop(0))
    print(f"The value of the player's hand is {score_hand(player)}:", *player)
    print(f"The value of the banker's hand is {score_hand(banker)}:", *banker)
    if score_hand(player) > score_hand(banker):
        print("The player wins.")
    else:
        print("The banker wins.")


def my_margin(deck: list[Card]) -> int:
    player, banker, rest = deck[:2], deck[2:4], deck[4:]  # slices are new lists
    if score_hand(player) < 6:
        player.append(rest.pop(0))
    if score_hand(banker) < 6:
        banker.append(rest.pop(0))
    return score_hand(player) - score_hand(banker)


def my_band(wins: int, games: int) -> float:
    share = wins / games
    return 2 * (share * (1 - share) / games) ** 0.5


def buggy_score(hand: list[Card]) -> int:
    total = 0
    for card in hand:
        total += card_value(card)
    if total > 10:
        total -= 10
    return total


def unlucky_player() -> tuple[float, tuple[Card, ...]]:
    games = [baccarat_game(shuffle(new_deck(), seed)) for seed in range(1000)]
    winners = [game.winner for game in games]
    return winners.count("player") / 1000, games[500].player[:2]


def best_limit() -> tuple[int, float]:
    wins = {4: 0, 5: 0, 6: 0, 7: 0, 8: 0}
    for six in product(range(10), repeat=6):
        left, ways = [16] + [4] * 9, 1
        for value in six:
            ways *= left[value]
            left[value] -= 1
        for limit in wins:
            p, b, following = (six[0] + six[1]) % 10, (six[2] + six[3]) % 10, six[4]
            if p < limit:
                p, following = (p + six[4]) % 10, six[5]
            if b < 6:
                b = (b + following) % 10
            if p > b:
                wins[limit] += ways
    second, best = sorted(wins, key=lambda limit: wins[limit])[-2:]
    return best, 100 * (wins[best] - wins[second]) / perm(52, 6)


def _hands() -> Iterator[Arguments]:
    for hand in ["2S 3H", "7S 8H", "AS 4H", "JS 5H", "QS 5H", "KS 5H", "10S 5H", "2S 3H 4D"]:
        yield (parse_cards(hand),)
    deck = new_deck()
    for size in (2, 3):
        yield from ((list(h),) for h in product(*[deck[39:], deck[13:26], deck[26:39]][:size]))


def _total(hand: list[Card], **changed: int) -> int:
    return sum((VALUES | changed)[card.rank] for card in hand)


_HAND_MISTAKES: Mistakes = {
    "You return the whole total. Only its last digit counts: use % 10.": _total,
    "The ace is counted as nothing. It is worth 1.": lambda hand: _total(hand, A=0) % 10,
    "J, Q and K are counted as 11, 12 and 13. Here they are worth nothing.":
        lambda hand: _total(hand, J=11, Q=12, K=13) % 10,
    "The third card is left out.": lambda hand: score_hand(hand[:2]),
    "Only the last card reaches the total.":
        lambda hand: _total(hand[-1:]),
    "Taking 10 away once is not enough for a total of 20 or more. Use % 10.":
        lambda hand: _total(hand) - 10 * (_total(hand) >= 10),
}  # fmt: skip


def _printout(
    shuffler: Function,
    seed: int,
    stand: tuple[int, int] = (STAND_ON, STAND_ON),
    order: tuple[int, ...] = (0, 1, 2, 3),
    thirds: tuple[int, int] | None = None,
    tie: str = "banker",
) -> Printout:
    """What play_baccarat prints, or would print with one of its rules changed."""
    deck = shuffler(new_deck(), seed)
    hands, rest = [[deck[i] for i in order[:2]], [deck[i] for i in order[2:]]], deck[4:]
    lines = []
    for side, (name, hand) in enumerate(zip(["player", "banker"], hands)):
        if score_hand(hand) < stand[side]:
            hand.append(deck[thirds[side]] if thirds else rest.pop(0))
        cards = " ".join(map(str, hand))
        lines.append(f"The value of the {name}'s hand is {score_hand(hand)}: {cards}")
    p, b = map(score_hand, hands)
    winner = tie if p == b else "player" if p > b else "banker"
    return Printout("\n".join(lines + [f"The {winner} wins."] * bool(winner)))


def _facts(printout: str) -> list[str]:
    """The values, cards and winner, however they are worded."""
    fact = r"\b(?:(?:10|[2-9AKQJ])[SHDC]|\d+|(?:PLAYER|BANKER)(?= W| IS THE W))\b"
    return re.findall(fact, printout.upper())


_RULE_CHANGES: dict[str, dict[str, Any]] = {
    "The cards are dealt alternately. The top two both go to the player.": {"order": (0, 2, 1, 3)},
    "A hand worth 6 has drawn a card. Only a hand under 6 draws.": {"stand": (7, 7)},
    "A hand worth 5 has not drawn. Every hand under 6 draws.": {"stand": (5, 5)},
    "The banker skips a card. If the player stood, deck[4] is next.": {"thirds": (4, 5)},
    "Both sides draw the same card. If the player drew, deck[5] is next.": {"thirds": (4, 4)},
    "A tie is given to the player. It goes to the banker.": {"tie": "player"},
    "After a tie no winner is printed. A tie goes to the banker.": {"tie": ""},
}


def _judge_game(answer: Answer) -> None:
    """First the game, and then its wording. The assignment allows either shuffle."""
    seeds = [(seed,) for seed in [1320200521, 1320200525, *range(GOOD_SEED, GOOD_SEED + 300)]]
    called = answer.attempt(seeds[0], _printout(shuffle, *seeds[0])).run.called
    printout = partial(_printout, permute if called["permute"] else shuffle)

    def facts(seed: int, **how: Any) -> list[str]:
        return _facts(printout(seed, **how))

    mistakes = {why: partial(facts, **how) for why, how in _RULE_CHANGES.items()}
    Comparison(facts, lambda: seeds, mistakes, lambda t: _facts(t.printout()), show=printout)(
        answer
    )
    wording = "The game is right, but its wording or punctuation differs."
    Comparison(printout, lambda: seeds[:40], read=Trial.printout, otherwise=wording, kind="cause")(
        answer
    )


def _pair(answer: Any, wanted: str) -> list[Any]:
    pair = plain(answer)
    if not (isinstance(pair, list) and len(pair) == 2 and isinstance(pair[0], Real)):
        raise Wrong(f"The answer is a pair: {wanted}.", got=text(answer))
    return pair


def _judge_low_seeds(answer: Any) -> str:
    share, cards = _pair(answer, 'a share and two cards, such as (0.5, "2C 3C")')
    wins, starters = unlucky_player()
    share = round(share / 100, 8) if 1 < share <= 100 else share
    if same_when_rounded(share, 1 - wins):
        raise Wrong("That is the banker's share. Count the player's wins.", got=text(answer))
    if not same_when_rounded(share, wins):
        raise Wrong(
            "That is not the player's share for shuffle's seeds 0 to 999.", got=text(answer)
        )
    try:
        named = parse_cards(re.sub("and|&", " ", cards) if isinstance(cards, str) else cards)
    except (TypeError, ValueError) as error:
        raise Wrong(f"The share is right. As for the cards: {error}") from None
    if len(named) != 2 or set(named) != set(starters):
        raise Wrong("The share is right, but not the cards. Print a few hands.", got=text(cards))
    return "Now explain it below: bbs_seq(500, 4) is a clue."


def _judge_stand(answer: Any) -> str:
    total, lead = _pair(answer, "a total and its lead in percentage points, such as (3, 1.25)")
    if total != 6:
        message = "Another total does better. Count exactly, and change only the player's limit."
        raise Wrong(message, got=text(total))
    if not isinstance(lead, Real) or not 0.054 <= float(lead) <= 0.065:
        message = "The total is right, but not its lead. Give 100 * (best chance - second best)."
        raise Wrong(message, got=text(lead))
    return "The rule already gives the player the best total, but only just."


EXERCISES = [
    by_cases(
        "score_hand",
        my_score_hand,
        _hands,
        hints=[
            "Loop over the hand, and add each card's value to a total that starts at 0.",
            "The lesson's card_value gives a card's value, and total % 10 is the last digit.",
        ],
        mistakes=_HAND_MISTAKES,
        finished=[score_hand],
    ),
    by_cases(
        "helpers",
        my_helpers,
        lambda: [([card, Card("QH")],) for card in new_deck()[:13]] + [(parse_cards("9S 6H"),)],
        hints=[
            "Loop over new_deck()[:13], which has one card of each rank.",
            "hand + [card] is a new list of three cards. Compare its value with the hand's.",
        ],
        mistakes={
            "Cards that leave the value as it was are counted too. Count only the higher values.":
                lambda hand: my_helpers(hand) + 4,
            "That counts all 52 cards. Count each rank once.": lambda hand: 4 * my_helpers(hand),
        },
        read=Trial.new_list,
    ),
    Exercise(
        "play_baccarat",
        _judge_game,
        my_play_baccarat,
        [
            "Begin with deck = shuffle(new_deck(), seed). deck.pop(0) takes off the top card.",
            "The banker's third card is whichever is next: it depends on whether the player drew.",
            "The player wins only if strictly higher. print(*hand) shows cards without brackets.",
        ],
        finished=[play_baccarat],
        read=Trial.printout,
    ),
    by_cases(
        "margin",
        my_margin,
        lambda: ((permute(new_deck(), seed)[:6],) for seed in range(300)),
        hints=[
            "Steps 2 to 5 stay. There is no shuffle, and a return in place of the prints.",
            "pop changes a list. Take your cards from a copy, such as deck[4:] or list(deck).",
        ],
        mistakes={
            "That is the banker's value less the player's. Turn it round.":
                lambda deck: -my_margin(deck),
            "The sign is lost. The margin is negative when the banker is higher.":
                lambda deck: abs(my_margin(deck)),
        },
        read=Trial.new_list,
        finished=[baccarat_game],
    ),
    Exercise(
        "band",
        Comparison(
            my_band,
            lambda: [(50, 100), (20, 400), (9, 10), (5500, 10_000), (1, 4)],
            {
                "The factor of 2 is missing.": lambda wins, games: my_band(wins, games) / 2,
                "That is in per cent. Return a share, as in the sample.":
                    lambda wins, games: 100 * my_band(wins, games),
            },
            agree=same_when_rounded,
        ),
        my_band,
        ["First work out share = wins / games.", "x ** 0.5 is the square root of x."],
    ),
    by_cases(
        "bug_hand",
        my_score_hand,
        _hands,
        hints=["Which totals can two cards make? And three?", "Try totals of 10, and of 24."],
        mistakes=_HAND_MISTAKES,
        finished=[score_hand],
        given=buggy_score,
    ),
    Exercise(
        "low_seeds",
        _judge_low_seeds,
        unlucky_player,
        [
            "For each seed in range(1000), play baccarat_game(shuffle(new_deck(), seed)).",
            "Print game.player for some of the games, and bbs_seq(seed, 4) beside it.",
        ],
        usage="my_low_seeds = unlucky_player()",
    ),
    Exercise(
        "best_stand",
        _judge_stand,
        best_limit,
        [
            "Give player_chance an argument, and use it in place of the player's 6.",
            "Work out the player's chance for each limit from 4 to 8, and compare the top two.",
        ],
        usage="my_stand = best_limit()",
    ),
]  # fmt: skip
