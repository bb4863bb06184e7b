"""Slow, obvious calculations that share no code with the package."""

RANKS, SUITS = "AKQJT98765432", "SHDC"


def hands_of(deal):
    """Four lists of (rank, suit) from a 2×56 array."""
    ranks, suits = deal.tolist()
    return [list(zip(ranks[i : i + 13], suits[i : i + 13])) for i in range(0, 56, 14)]


def hcp(hand):
    return sum({"A": 4, "K": 3, "Q": 2, "J": 1}.get(rank, 0) for rank, _ in hand)


def lengths(hand):
    return [sum(suit == wanted for _, suit in hand) for wanted in SUITS]


def points(hand):
    return hcp(hand) + sum(max(0, 3 - length) for length in lengths(hand))


def pbn(deal, first=0):
    hands = [".".join("".join(r for r, s in h if s == x) for x in SUITS) for h in hands_of(deal)]
    return "NESW"[first] + ":" + " ".join(hands[first:] + hands[:first])


def period(step, x):
    seen = {}
    while x not in seen:
        seen[x] = len(seen)
        x = step(x)
    return len(seen) - seen[x]
