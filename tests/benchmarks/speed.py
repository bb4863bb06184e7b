"""The lab's bulk functions beside their peers."""

import random
import shutil
import subprocess
import time
import warnings
from importlib.util import find_spec
from statistics import median

import numpy as np

from cardlab import WeakSeedWarning, new_deck, parse_cards, shuffle
from cardlab.lab import deal_many, find_seeds, simulate_baccarat

START, YEAR = 1293840000, 365 * 86_400
FIVE_CARDS = "4S 10C QS KC 7S"
DEALER = shutil.which("dealer") or shutil.which("dealer", path="/usr/games")


def seconds(job, n, repeats=7):
    """The median time of job(n), after one small run to warm up."""
    job(min(n, 100))
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job(n)
        times.append(time.perf_counter() - start)
    return median(times)


def deals(n):
    batch = deal_many(n, seed=1)
    return batch, batch.hcp, batch.lengths


def dealer(n):
    averages = ", ".join(f"average hcp({seat})" for seat in ("north", "east", "south", "west"))
    script = f"generate {n}\nproduce {n}\naction {averages}\n"
    subprocess.run([DEALER, "-s", "1"], input=script, text=True, capture_output=True, check=True)


def endplay(n):
    from endplay.dealer import generate_deals
    from endplay.evaluate import exact_shape, hcp

    return [(hcp(h), exact_shape(h)) for deal in generate_deals(produce=n, seed=1) for _, h in deal]


def permuted(n):
    """The shuffles alone, with nothing counted."""
    return np.random.default_rng(1).permuted(np.tile(np.arange(52, dtype=np.uint8), (n, 1)), axis=1)


def games(n):
    return simulate_baccarat(n, seed=1)


def games_in_a_loop(n):
    """On bare values, which is quicker than on Card objects."""
    deck, counts = [*range(1, 10), 0, 0, 0, 0] * 4, [0, 0, 0]
    for _ in range(n):
        random.shuffle(deck)
        player, banker, following = (deck[0] + deck[1]) % 10, (deck[2] + deck[3]) % 10, 4
        if player < 6:
            player, following = (player + deck[4]) % 10, 5
        if banker < 6:
            banker = (banker + deck[following]) % 10
        counts[0 if player > banker else 1 if banker > player else 2] += 1
    return counts


def search(n):
    return find_seeds(FIVE_CARDS, START, START + n)


def search_in_a_loop(n):
    deck, top = new_deck(), parse_cards(FIVE_CARDS)
    with warnings.catch_warnings(action="ignore", category=WeakSeedWarning):
        return [seed for seed in range(START, START + n) if shuffle(deck, seed)[:5] == top]


def table():
    yield "Job", "Rate", "Peer", "Peer's rate", "Ratio"
    dealers = [
        ("C `dealer`", DEALER and dealer, 10**6),
        ("`Generator.permuted`", permuted, 10**6),
        ("endplay", find_spec("endplay") and endplay, 2000),
    ]
    for name, job, n, peers in [
        ("`deal_many`", deals, 10**6, dealers),
        (
            "`simulate_baccarat`",
            games,
            10**7,
            [("`random.shuffle` loop", games_in_a_loop, 10**5)],
        ),
        ("`find_seeds`", search, YEAR, [("`shuffle` loop", search_in_a_loop, 50_000)]),
    ]:
        rate = n / seconds(job, n)
        for peer, peer_job, peer_n in peers:
            if not peer_job:
                yield name, f"{rate / 1e6:.1f} M/s", peer, "not installed", ""
                continue
            peer_rate = peer_n / seconds(peer_job, peer_n)
            rates = f"{rate / 1e6:.1f} M/s", peer, f"{peer_rate / 1e6:.3g} M/s"
            yield name, *rates, f"{float(f'{rate / peer_rate:.2g}'):,g}×"
