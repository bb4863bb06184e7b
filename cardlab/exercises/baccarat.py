"""Exercises for the lesson on baccarat."""

import re
from functools import partial
from itertools import product, zip_longest
from numbers import Real
from typing import Any

from .._checks import brief
from ..baccarat import STAND_ON, VALUES, baccarat_game, score_hand
from ..cards import Card, new_deck, parse_cards
from ..shuffles import GOOD_SEED, shuffle
from .trials import Exercise, Function, Mistakes, Wrong, attempt, compare, match, plain


def _total(hand: list[Card], **changed: int) -> int:
    return sum((VALUES | changed)[card.rank] for card in hand)


def _judge_hand(answer: Function) -> None:
    one_rule_each = ["2S 3H", "7S 8H", "AS 4H", "JS 5H", "QS 5H", "KS 5H", "10S 5H", "2S 3H 4D"]
    every = [
        [Card(rank + suit) for rank, suit in zip(ranks, "CHD")]
        for size in (2, 3)
        for ranks in product(VALUES, repeat=size)
    ]
    mistakes: Mistakes = [
        ("You return the whole total. Only its last digit counts: use % 10.", _total),
        ("The ace is counted as nothing. It is worth 1.", lambda h: _total(h, A=0) % 10),
        (
            "J, Q and K are counted as 11, 12 and 13. Here they are worth nothing.",
            lambda hand: _total(hand, J=11, Q=12, K=13) % 10,
        ),
        ("The third card is left out.", lambda hand: score_hand(hand[:2])),
        ("Taking 10 away once is not always enough. Use % 10.", lambda hand: _total(hand) - 10),
    ]
    compare(
        answer, score_hand, [(h,) for h in [*map(parse_cards, one_rule_each), *every]], mistakes
    )


def _printout(
    seed: int,
    stand: tuple[int, int] = (STAND_ON, STAND_ON),
    alternate: bool = False,
    tie: str = "banker",
    fixed_places: bool = False,
) -> str:
    """What play_baccarat prints, or would print with one of its rules changed."""
    deck = shuffle(new_deck(), seed)
    hands, rest = [deck[0:4:2], deck[1:4:2]] if alternate else [deck[:2], deck[2:4]], deck[4:]
    lines: list[str] = []
    for name, hand, limit in zip(["player", "banker"], hands, stand):
        if score_hand(hand) < limit:
            hand.append(rest[len(lines)] if fixed_places else rest.pop(0))
        cards = " ".join(map(str, hand))
        lines.append(f"The value of the {name}'s hand is {score_hand(hand)}: {cards}")
    p, b = map(score_hand, hands)
    return "\n".join([*lines, f"The {tie if p == b else 'player' if p > b else 'banker'} wins."])


def _facts(printout: str) -> list[str]:
    """The values, cards and winner, however they are worded."""
    fact = r"\b(?:(?:10|[2-9AKQJ])[SHDC]|\d+|(?:PLAYER|BANKER)(?= W))\b"
    return re.findall(fact, printout.upper())


def _judge_game(answer: Function) -> None:
    on_six = "A hand worth 6 has drawn a card. Only a hand under 6 draws."
    variants: list[tuple[str, dict[str, Any]]] = [
        (
            "The cards are dealt alternately. The top two both go to the player.",
            {"alternate": True},
        ),
        *((on_six, {"stand": stand}) for stand in [(7, 7), (7, 6), (6, 7)]),
        ("A hand worth 5 has not drawn. Every hand under 6 draws.", {"stand": (5, 5)}),
        (
            "The banker skipped a card. If the player stood, deck[4] is next.",
            {"fixed_places": True},
        ),
        ("A tie is given to the player. It goes to the banker.", {"tie": "player"}),
    ]
    mistakes = [
        (why, partial(lambda how, s: _facts(_printout(s, **how)), how)) for why, how in variants
    ]
    for seed in [1320200521, 1320200525, *range(GOOD_SEED, GOOD_SEED + 300)]:
        expected = _printout(seed)
        trial = attempt(answer, (seed,), expected)
        if not trial.printed.strip():
            raise trial.wrong("Nothing was printed. This function prints its three lines.")
        match(trial, _facts(trial.printed), _facts(expected), mistakes, trial.printed)
        lines = zip_longest(trial.printed.strip().splitlines(), expected.splitlines(), fillvalue="")
        for number, (got, wanted) in enumerate(lines, 1):
            if got.split() != wanted.split():
                message = f"The game is right, but line {number} differs in wording or punctuation."
                raise trial.wrong(message, trial.printed)


def _pair(answer: Any, wanted: str) -> list[Any]:
    pair = plain(answer)
    if not (isinstance(pair, list) and len(pair) == 2 and isinstance(pair[0], Real)):
        raise Wrong(f"The answer is a pair: {wanted}.", got=brief(answer))
    return pair


def _judge_low_seeds(answer: Any) -> str:
    share, cards = _pair(answer, 'a share and two cards, such as (0.5, "2C 3C")')
    games = [baccarat_game(shuffle(new_deck(), seed)) for seed in range(1000)]
    wins = sum(game.winner == "player" for game in games) / 1000
    if abs(share - (1 - wins)) < 0.0005:
        raise Wrong("That is the banker's share. Count the player's wins.", got=share)
    if not any(abs(share / scale - wins) < 0.0005 for scale in (1, 100)):
        message = "That is not the player's share, to three decimals, for shuffle's seeds 0 to 999."
        raise Wrong(message, got=share)
    try:
        named = sorted(card.number for card in parse_cards(cards))
    except (TypeError, ValueError) as error:
        raise Wrong(f"The share is right. As for the cards: {error}") from None
    if named != [0, 1]:
        raise Wrong("The share is right, but not the cards. Print a few hands.", got=brief(cards))
    return "Now explain it below: bbs_seq(500, 4) is a clue."


def _judge_stand(answer: Any) -> str:
    total, lead = _pair(answer, "a total and its lead in percentage points, such as (3, 1.25)")
    if total != 6:
        raise Wrong(
            "Another total does better. Count exactly, and change only the player's limit.",
            got=total,
        )
    if not isinstance(lead, Real) or not 0.054 <= float(lead) <= 0.065:
        message = "The total is right, but not its lead. Give 100 × (best chance − second best)."
        raise Wrong(message, got=brief(lead))
    return "The rule already gives the player the best total, but only just."


EXERCISES = [
    Exercise(
        "score_hand",
        _judge_hand,
        parameters="hand",
        hints=(
            "Loop over the hand, and add each card's value to a total that starts at 0.",
            "The lesson's card_value gives a card's value, and total % 10 is the last digit.",
        ),
        solution="""
            def my_score_hand(hand):
                total = 0
                for card in hand:
                    if card.rank == "A":
                        total += 1
                    elif card.rank not in ["10", "J", "Q", "K"]:
                        total += int(card.rank)
                return total % 10
            """,
    ),
    Exercise(
        "play_baccarat",
        _judge_game,
        parameters="seed",
        hints=(
            "Begin with deck = shuffle(new_deck(), seed). deck.pop(0) takes off the top card.",
            "The banker's third card is whichever is next: it depends on whether the player drew.",
            "The player wins only if strictly higher. print(*hand) shows cards without brackets.",
        ),
        solution="""
            from cardlab import new_deck, score_hand, shuffle

            def my_play_baccarat(seed):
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
            """,
    ),
    Exercise(
        "bug_hand",
        _judge_hand,
        parameters="hand",
        hints=(
            "Which totals can two cards make? And three?",
            "Try totals of exactly 10, and of 24.",
        ),
        given="""
            def buggy_score(hand):
                total = 0
                for card in hand:
                    total += card_value(card)
                if total > 10:
                    total -= 10
                return total
            """,
        solution="""
            def card_value(card):
                if card.rank == "A":
                    return 1
                if card.rank in ["10", "J", "Q", "K"]:
                    return 0
                return int(card.rank)

            def buggy_score(hand):
                total = 0
                for card in hand:
                    total += card_value(card)
                return total % 10  # right for 10 itself, and for 20 and over
            """,
    ),
    Exercise(
        "low_seeds",
        _judge_low_seeds,
        hints=(
            "Reuse the lesson's loop, with shuffle in place of permute and range(1000).",
            "Print game.player for some of the games, and bbs_seq(seed, 4) beside it.",
        ),
        solution="""
            from cardlab import baccarat_game, new_deck, shuffle

            low_games = [baccarat_game(shuffle(new_deck(), seed)) for seed in range(1000)]
            low_winners = [game.winner for game in low_games]
            my_low_seeds = (low_winners.count("player") / 1000, low_games[500].player[:2])
            """,
    ),
    Exercise(
        "best_stand",
        _judge_stand,
        hints=(
            "Start from the lesson's exact count, and give the player a limit other than 6.",
            "Work out the player's chance for each limit from 4 to 8, and compare the top two.",
        ),
        solution="""
            from itertools import product
            from math import perm

            wins_by_limit = {limit: 0 for limit in range(4, 9)}
            for six in product(range(10), repeat=6):
                left, count = [16] + [4] * 9, 1
                for value in six:
                    count *= left[value]
                    left[value] -= 1
                for limit in wins_by_limit:
                    p, b, following = (six[0] + six[1]) % 10, (six[2] + six[3]) % 10, six[4]
                    if p < limit:
                        p, following = (p + six[4]) % 10, six[5]
                    if b < 6:
                        b = (b + following) % 10
                    if p > b:
                        wins_by_limit[limit] += count
            best, second = sorted(wins_by_limit, key=wins_by_limit.get, reverse=True)[:2]
            my_stand = (best, 100 * (wins_by_limit[best] - wins_by_limit[second]) / perm(52, 6))
            """,
    ),
]
