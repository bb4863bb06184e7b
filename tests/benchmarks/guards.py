"""Three finished functions, beside their own steps with no guard anywhere."""

import timeit

import cardlab
from cardlab.views import show_source

DECKS = [cardlab.permute(cardlab.new_deck(), seed) for seed in range(100)]
CALLS = {
    "shuffle": [(cardlab.new_deck(), 1320173001 + i) for i in range(100)],
    "score_hand": [(deck[: 2 + i % 2],) for i, deck in enumerate(DECKS)],
    "baccarat_game": [(deck,) for deck in DECKS],
}


def unguarded():
    """show_source leaves the guards out. These call one another, and not the finished ones."""
    space = {}
    for name in ("bbs_seq", *CALLS):
        exec(str(show_source(getattr(cardlab, name))), space)
        space[f"bare_{name}"] = space[name]
    return {name: space[f"bare_{name}"] for name in ("bbs_seq", *CALLS)}, space


def microseconds(function, calls):
    return 1e6 * timeit.timeit(lambda: [function(*call) for call in calls], number=20) / 2000


def table():
    yield "Function", "µs", "With no guard, µs", "Ratio"
    bare, space = unguarded()
    space.update(bare)
    for name, calls in CALLS.items():
        pair = getattr(cardlab, name), bare[name]
        rounds = [[microseconds(function, calls) for function in pair] for _ in range(15)]
        ours, theirs = map(min, zip(*rounds))
        yield f"`{name}`", f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}×"
