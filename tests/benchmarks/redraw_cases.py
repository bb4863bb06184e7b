"""Each case makes one of our explorers, and plain interact with pyplot drawing the same data."""

import re

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import HTML, IntSlider, Text, VBox, dlink, interactive

from cardlab import (
    baccarat_game,
    bbs_seq,
    deal,
    explorers,
    lcg_seq,
    new_deck,
    score,
    shuffle,
    views,
)
from cardlab.lab import point_counts, riffle_distance

SEED, M, SIZE = 1320173001, 2006591449, (8, 3.3)
RANDU = lcg_seq(1, 6000, 65539, 0, 2**31)
POINTS = point_counts()


def cards(names, captions):
    _, axes = plt.subplots(figsize=SIZE, subplot_kw={"xlim": (0, 13), "ylim": (5, 0)})
    axes.set(xticks=[], yticks=[], facecolor="darkgreen")
    for i, name in enumerate(map(str, names)):
        x, y, colour = i % 13, i // 13, "red" if name[-1] in "HD" else "black"
        axes.add_patch(plt.Rectangle((x + 0.1, y + 0.1), 0.8, 0.85, color="white"))
        axes.text(x + 0.3, y + 0.45, name[:-1], color=colour)
        axes.text(x + 0.3, y + 0.85, "♠♥♦♣"["SHDC".index(name[-1])], color=colour)
    for i, caption in enumerate(captions):
        axes.text(i % 3 * 4.3, 4.4 + i // 3 * 0.4, caption, color="white")
    plt.show()


def bars(values, mark=None):
    _, axes = plt.subplots(figsize=SIZE)
    axes.bar(list(values), [float(value) for value in values.values()])
    if mark is not None:
        axes.axvline(mark)
    axes.set(title="A title", xlabel="x", ylabel="y")
    plt.show()


def plain_numbers(seed):
    x = np.array(bbs_seq(int(seed), 2000)) / M
    figure, (order, spread, pairs) = plt.subplots(1, 3, figsize=SIZE)
    order.plot(x[:40], ".-")
    spread.hist(x)
    pairs.plot(x[:-1], x[1:], ".")
    for axes in figure.axes:
        axes.set(title="A title", xlabel="x", ylabel="y")
    plt.show()


def plain_cube(angle):
    x = np.array(RANDU) / 2**31
    axes = plt.figure(figsize=SIZE).add_subplot(projection="3d", azim=angle, title="A title")
    axes.plot(x[:-2], x[1:-1], x[2:], ".", markersize=1)
    plt.show()


def plain_dial(a):
    angles = np.array(lcg_seq(7, 17, a, 3, 16)) * 2 * np.pi / 16
    axes = plt.figure(figsize=SIZE).add_subplot(projection="polar", yticks=[])
    axes.plot(angles, np.ones(17), "o-")
    axes.set_xticks(np.arange(16) * 2 * np.pi / 16, range(16))
    plt.show()


def plain_game(seed):
    game = baccarat_game(shuffle(new_deck(), int(seed)))
    cards(game.player + game.banker, re.split("[:;\n]", str(views.show_game(game, 4))))


def plain_deal(seed):
    cards(
        [name for name in np.strings.add(*deal(int(seed))) if name.strip()],
        str(score(seed=int(seed))).splitlines(),
    )


def riffles(size):
    return {k: riffle_distance(k, size) for k in range(1, 13)}


def seeded(draw):
    return interactive(draw, seed=Text(str(SEED), description="Seed", continuous_update=False))


def bare():
    """The least that any explorer could do: show the typed text, and draw nothing."""
    box, picture = Text(str(SEED), continuous_update=False), HTML().add_class("cardlab-picture")
    dlink((box, "value"), (picture, "value"))
    return VBox([box, picture])


# name: (what to work, ours, the peer)
CASES = {
    "Shuffled deck": (
        "seed", explorers.explore_shuffle,
        lambda: seeded(lambda seed: cards(shuffle(new_deck(), int(seed)), [f"Seed {seed}"])),
    ),
    "Baccarat table": ("seed", explorers.explore_game, lambda: seeded(plain_game)),
    "Bridge table": ("seed", explorers.explore_deal, lambda: seeded(plain_deal)),
    "LCG dial": (
        "slider", explorers.explore_lcg, lambda: interactive(plain_dial, a=IntSlider(5, 0, 31)),
    ),
    "BBS plots": ("seed", explorers.explore_bbs, lambda: seeded(plain_numbers)),
    "Points chart": (
        "seed", explorers.explore_points,
        lambda: seeded(lambda seed: bars(POINTS, int(seed) % 30)),
    ),
    "RANDU cube": (
        "slider",
        lambda: explorers.explore(lambda a: views.plot_cube(RANDU, 2**31, a), "Turn", range(91)),
        lambda: interactive(plain_cube, angle=IntSlider(0, 0, 90)),
    ),
    "Riffle bars": (
        "slider",
        lambda: explorers.explore(
            lambda n: views.plot_bars(riffles(n), f"{n} cards", "x", "y"), "Cards", range(13, 60)
        ),
        lambda: interactive(lambda size: bars(riffles(size)), size=IntSlider(13, 13, 59)),
    ),
    "No picture at all": ("seed", bare, lambda: seeded(plain_game)),
}  # fmt: skip
