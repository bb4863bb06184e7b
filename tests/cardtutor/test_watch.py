"""check always answers."""

import sys
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtutor import check, progress
from cardtutor.checker import limits, recording, watch
from tests.cardtutor import answers as ok
from tests.cardtutor.cell import answer, verdict

DEF = "def f(x0, n):\n xs = [x0]\n"
STEPS, MEMORY = "still going after millions of steps", "kept filling the memory"
ENDLESS = {
    "no i += 1": (" i = 1\n while i < n:\n  x0 += 1", 4, STEPS),
    "one line": (" while True: pass", 3, STEPS),
    "outer loop": (" while xs:\n  for i in range(50):\n   x0 += i", 3, STEPS),
    "inner loop": (" for i in range(n):\n  while xs:\n   x0 += i", 4, STEPS),
    "helper": (" def wait():\n  while xs:\n   pass\n for i in range(n):\n  wait()", 4, STEPS),
    "bare except": (" while 1:\n  try:\n   while 1:\n    n += 1\n  except:\n   pass", 5, STEPS),
    "library calls": (" while xs:\n  permute(new_deck(), n)", 3, STEPS),
    "growing list": (" for x in xs:\n  xs.append([x] * 1000)", 3, MEMORY),
    "doubling list": (" while xs:\n  xs += xs", 3, MEMORY),
    "doubling text": (" s = 'a'\n while xs:\n  s += s", 4, MEMORY),
    "outside list": (" while xs:\n  pairs.append(np.ones(9999))", 3, MEMORY),
    "squaring": (" while xs:\n  xs.append(xs[-1] ** 2)", 3, "its numbers kept growing"),
    "printing": (" while xs:\n  print('again' * 1000)", 3, "it kept printing"),
    "sleeping": (" while xs:\n  time.sleep(0.01)", 3, "still going after"),
}


@pytest.mark.parametrize(("body", "line", "why"), ENDLESS.values(), ids=ENDLESS)
def test_an_endless_answer_is_stopped_at_its_loop(body, line, why, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 300_000)  # to keep the tests quick
    if "sleep" in body:
        monkeypatch.setattr(limits, "MOST_SECONDS", 0.2)
    tracer = sys.gettrace()
    first, *rest = verdict("bbs_seq", f"{DEF}{body}\n return xs").feedback.splitlines()
    assert f"stopped in the loop on line {line}, because" in first and why in first
    assert "Input:    x0=3, n=3" in rest and len(rest) < 40 and sys.gettrace() is tracer


@pytest.mark.parametrize("kind", ["growing list", "doubling list", "doubling text"])
def test_a_stopped_answer_has_taken_little_memory(kind):
    function = answer(f"{DEF}{ENDLESS[kind][0]}")
    tracemalloc.start()
    check("bbs_seq", function)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 120_000_000


def test_waiting_for_the_seed_shows_the_input_and_what_was_printed():
    source = """
        def f(x0, a, c, m):
            x, count = (a * x0 + c) % m, 1
            while x != x0:
                print("at", x)
                x, count = (a * x + c) % m, count + 1
            return count
    """
    lines = verdict("period", source).feedback.splitlines()
    assert lines[1:6] == [
        "Line:     while x != x0:",
        "Input:    x0=1, a=2, c=0, m=12",
        "Expected: 2",
        "Printed:  at 2",
        "          at 4",
    ]


def test_a_slow_right_answer_passes():
    source = """
        def f(x0, a, c, m):
            seen = []
            while True:
                for i in range(len(seen)):
                    if seen[i] == x0:
                        return len(seen) - i
                seen.append(x0)
                x0 = (a * x0 + c) % m
    """
    assert verdict("period", source)


@pytest.fixture
def small_limit(monkeypatch):
    """1,000 steps, looked at on every line, so that the clock plays no part."""
    monkeypatch.setattr(limits, "MOST_STEPS", 1000)
    monkeypatch.setattr(watch, "_LOOK_EVERY", 0)


def next_number_after(work):
    return verdict("next_number", f"def f(x, a, c, m):\n i = 0\n {work}\n return (a * x + c) % m")


@pytest.mark.parametrize(
    "work",
    [
        "for _ in range(700):\n  i += 1",
        "i = [k for k in range(1200)]",
        "i = sum(k for k in range(600))",
        "i = sum(map(lambda k: k, range(600))), lambda: 0",  # two lambdas can't be told apart
        "for _ in range(400):\n  i = eval('lambda: 1')()",
    ],
)
def test_loops_that_must_end_are_given_three_times_the_steps(work, small_limit):
    assert next_number_after(work)


@pytest.mark.parametrize(
    "work",
    [
        "while i < 1200:\n  i += 1",
        "xs = [x]\n for y in xs:\n  if len(xs) < 700: xs.append(y)",
        "for _ in range(10**12):\n  i += 1",
        "i = sum(k for k in range(10**12))",
    ],
)
def test_other_loops_are_stopped(work, small_limit):
    assert STEPS in next_number_after(work).feedback


def test_the_recorder_takes_no_steps_in_the_students_name():
    """It makes named tuples, whose code belongs to no module."""
    call = watch.Watch(patience=1)
    call.run(recording.Pass, (1, {}))
    assert call.result == (1, {}) and call.own_steps == 0


class Hostile:
    def fail(self, *other):
        raise RuntimeError("no")

    __eq__ = __repr__ = __str__ = __len__ = __iter__ = __bool__ = __float__ = fail
    __hash__ = None


class Unspeakable(BaseException):
    __str__ = Hostile.fail


class Agreeable:
    def __eq__(self, other):
        return True


LOOP = [1]
LOOP.append(LOOP)
ODD = [Hostile(), Agreeable(), LOOP, 10**5000, float("nan"), {1: LOOP}, "\ud800", b"x", 1j, int]
NAMES = ["lcg_seq", "shuffle", "fisher_yates", "band", "deal", "score", "table", "notrump_share"]


@given(st.sampled_from(NAMES), st.recursive(st.integers(0, len(ODD) - 1), st.lists, max_leaves=4))
def test_nothing_that_is_returned_or_done_to_the_arguments_raises(name, recipe):
    def make(part):
        return [make(one) for one in part] if isinstance(part, list) else ODD[part]

    def spoil(*arguments):
        for argument in arguments:
            if isinstance(argument, list):
                argument[:] = [make(recipe)]
        return make(recipe)

    for result in (check(name, spoil), check("low_seeds", make(recipe))):
        assert result.status == "wrong" and str(result).encode() and result._repr_html_()


def test_a_value_that_cannot_be_read_is_wrong():
    assert "could not be judged" in str(check("mystery_seed", LOOP))


@pytest.mark.parametrize("error", [Unspeakable(), SystemExit(1), GeneratorExit(), MemoryError()])
def test_nothing_that_is_raised_gets_out(error):
    def function(hand):
        raise error

    assert f"raised {type(error).__name__}" in str(check("score_hand", function))


def test_an_interrupt_passes_through_and_takes_back_the_right():
    def interrupted(hand):
        raise KeyboardInterrupt

    assert check("score_hand", ok.hand_value)
    with pytest.raises(KeyboardInterrupt):
        check("score_hand", interrupted)
    assert "right" not in str(progress("score_hand"))
