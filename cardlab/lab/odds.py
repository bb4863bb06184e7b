"""Baccarat's chances, counted exactly or simulated."""

import math
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, islice, product
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._input.arguments import optional_seed, short_repr, whole_number
from ..baccarat import STAND_ON, VALUES
from ._bulk import Draws, blocks, falling_draws

T = TypeVar("T")

PLAYER, BANKER, TIE = range(3)
# Casino rules: for each banker's total, the player's third cards against which the banker draws.
_BANKER_DRAWS_AGAINST = {
    **dict.fromkeys([0, 1, 2], range(10)),
    3: [0, 1, 2, 3, 4, 5, 6, 7, 9],
    4: range(2, 8),
    5: range(4, 8),
    6: range(6, 8),
}


class Outcomes(NamedTuple, Generic[T]):
    """The player is higher, the banker is higher, or they are level."""

    player: T
    banker: T
    tie: T


def baccarat_odds(rules: str = "simple", *, decks: int = 1) -> Outcomes[Fraction]:
    """The exact chances of the three outcomes of a game from a fairly shuffled shoe."""
    decks = _check_game(rules, decks)
    shoe = [4 * decks * list(VALUES.values()).count(value) for value in range(10)]
    outcomes = _outcomes(rules)
    ways = np.zeros(3, dtype=object)  # Python ints: a large shoe would overflow int64
    for (a, b), (c, d) in product(combinations_with_replacement(range(10), 2), repeat=2):
        first_four = (1 + (a != b)) * (1 + (c != d))  # either card of a hand may come first
        left = shoe.copy()
        for value in (a, b, c, d):
            first_four *= left[value]
            left[value] -= 1
        last_two = np.outer(left, left) - np.diag(left)
        endings = outcomes[(a + b) % 10, (c + d) % 10]
        for outcome in (PLAYER, BANKER, TIE):
            ways[outcome] += first_four * int(last_two[endings == outcome].sum())
    return Outcomes(*(Fraction(count, math.perm(52 * decks, 6)) for count in ways))


def simulate_baccarat(
    n: int,
    rules: str = "simple",
    *,
    decks: int = 1,
    seed: int | None = None,
    progress: bool = False,
) -> Outcomes[int]:
    """The counts of the three outcomes in n games, each from a freshly and fairly shuffled shoe."""
    n, decks = whole_number("The number of games n", n), _check_game(rules, decks)
    source = np.random.PCG64(optional_seed(seed))
    outcomes = _outcomes_by_rank(rules)
    player = tie = 0
    for _, length in blocks(0, n, progress):
        # The shoe lies in order of rank, and is never shuffled: a game needs only six places in it.
        ranks = [place // (4 * decks) for place in _six_places(source, 52 * decks, length)]
        first, second, third = (ranks[i] * 13 + ranks[i + 1] for i in (0, 2, 4))
        results = outcomes.take((first * np.uint16(169) + second) * np.uint32(169) + third)
        player += int(np.count_nonzero(results == PLAYER))
        tie += int(np.count_nonzero(results == TIE))
    return Outcomes(player, n - player - tie, tie)


def _six_places(source: np.random.PCG64, size: int, games: int) -> list[Draws]:
    """Six different places in the shoe for each game."""
    places = list(islice(falling_draws(source, size, games), 6))
    for i in range(4, -1, -1):  # Each draw counted only the cards left, so step past those taken.
        for later in places[i + 1 :]:
            later += (later >= places[i]).view(np.uint8)
    return places


def _check_game(rules: str, decks: int) -> int:
    if rules not in ("simple", "casino"):
        raise ValueError(
            f'There are no rules called {short_repr(rules)}. Use "simple" or "casino".'
        )
    return whole_number("decks", decks, 1, 100)


def _finish(rules: str, player: int, banker: int, fifth: int, sixth: int) -> int:
    """The outcome, from the two-card totals and the values of the next two cards."""
    if rules == "simple" or max(player, banker) < 8:
        banker_draws, next_card = banker < STAND_ON, fifth
        if player < STAND_ON:
            player, next_card = (player + fifth) % 10, sixth
            if rules == "casino":
                banker_draws = fifth in _BANKER_DRAWS_AGAINST.get(banker, [])
        if banker_draws:
            banker = (banker + next_card) % 10
    return PLAYER if player > banker else BANKER if banker > player else TIE


@cache
def _outcomes(rules: str) -> NDArray[np.uint8]:
    """_finish, looked up instead of worked out."""
    table = [_finish(rules, *case) for case in product(range(10), repeat=4)]
    return np.array(table, dtype=np.uint8).reshape(10, 10, 10, 10)


@cache
def _outcomes_by_rank(rules: str) -> NDArray[np.uint8]:
    """The outcome of all 13**6 games, at the base-13 number that their six ranks spell."""
    values = np.array(list(VALUES.values()))
    totals = np.add.outer(values, values).ravel() % 10
    return _outcomes(rules)[np.ix_(totals, totals, values, values)].ravel()
