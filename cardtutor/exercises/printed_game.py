"""Judges a game of baccarat by what it prints: first the game, and then its wording."""

import re
from functools import partial
from typing import NamedTuple

from cardlab import new_deck, permute, score_hand, shuffle
from cardlab._input.guards import GOOD_SEED
from cardlab.baccarat import STAND_ON

from ..checker.compare import Comparison
from ..checker.trials import Answer, Function, Printout, Trial

_SEEDS = [1320200521, 1320200525, *range(GOOD_SEED, GOOD_SEED + 200)]
_CARD = r"(?:10|[2-9AKQJ])[SHDC]"
_WINNER = r"(?:PLAYER|BANKER)(?= W| IS THE W)"  # wins, won, or is the winner
_FACT = re.compile(rf"\b(?:{_CARD}|\d+|{_WINNER})\b")


class Rules(NamedTuple):
    stand_on: int = STAND_ON
    first_cards: tuple[int, ...] = (0, 1, 2, 3)  # places in the deck: the player's, the banker's
    third_cards: tuple[int, int] | None = None  # places, if they don't depend on who drew
    tie_goes_to: str = "banker"


_MISTAKEN_RULES = {
    "The cards are dealt alternately. The top two both go to the player.":
        Rules(first_cards=(0, 2, 1, 3)),
    "A hand worth 6 has drawn a card. Only a hand under 6 draws.": Rules(stand_on=7),
    "A hand worth 5 has not drawn. Every hand under 6 draws.": Rules(stand_on=5),
    "The banker skips a card. If the player stood, deck[4] is next.": Rules(third_cards=(4, 5)),
    "Both sides draw the same card. If the player drew, deck[5] is next.":
        Rules(third_cards=(4, 4)),
    "A tie is given to the player. It goes to the banker.": Rules(tie_goes_to="player"),
    "After a tie no winner is printed. A tie goes to the banker.": Rules(tie_goes_to=""),
}  # fmt: skip


def _printout(shuffler: Function, rules: Rules, seed: int) -> Printout:
    """What play_baccarat would print under those rules."""
    deck = shuffler(new_deck(), seed)
    first_cards = [deck[place] for place in rules.first_cards]
    hands = {"player": first_cards[:2], "banker": first_cards[2:]}
    rest = deck[4:]
    lines = []
    for side, (name, hand) in enumerate(hands.items()):
        if score_hand(hand) < rules.stand_on:
            hand.append(deck[rules.third_cards[side]] if rules.third_cards else rest.pop(0))
        cards = " ".join(str(card) for card in hand)
        lines.append(f"The value of the {name}'s hand is {score_hand(hand)}: {cards}")
    winner = max(hands, key=lambda name: score_hand(hands[name]))
    if score_hand(hands["player"]) == score_hand(hands["banker"]):
        winner = rules.tie_goes_to
    if winner:
        lines.append(f"The {winner} wins.")
    return Printout("\n".join(lines))


def _facts_in(printout: str) -> list[str]:
    """The values, cards and winner, however they are worded."""
    return _FACT.findall(printout.upper())


def judge_game(answer: Answer) -> None:
    """The assignment allows either shuffle."""
    cases = [(seed,) for seed in _SEEDS]
    first_trial = answer.attempt(cases[0], _printout(shuffle, Rules(), _SEEDS[0]))
    shuffler = permute if first_trial.watch.called["permute"] else shuffle
    printout = partial(_printout, shuffler, Rules())

    def facts(rules: Rules, seed: int) -> list[str]:
        return _facts_in(_printout(shuffler, rules, seed))

    judge_facts = Comparison(
        partial(facts, Rules()),
        cases,
        {message: partial(facts, rules) for message, rules in _MISTAKEN_RULES.items()},
        read=lambda trial: _facts_in(trial.printout()),
        shown_as_expected=printout,
    )
    judge_wording = Comparison(
        printout,
        cases[:40],
        read=Trial.printout,
        message="The game is right, but its wording or punctuation differs.",
    )
    judge_facts(answer)
    judge_wording(answer)
