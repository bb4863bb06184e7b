import ast
import random
from collections import Counter
from functools import partial

import pytest

import cardlab
from cardlab.exercises import check, checker, hint, progress, solution
from tests import plain, samples
from tests.exercises import answers as a
from tests.lessons import NAMES, cells

pytestmark = pytest.mark.filterwarnings("ignore::cardlab.WeakSeedWarning")
every_exercise = pytest.mark.parametrize("name", checker._BY_NAME)
CODE = [cell["source"] for name in NAMES for cell in cells(name, "code")]


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch):
    monkeypatch.setattr(checker, "_latest", {})
    monkeypatch.setattr(checker, "_hints_given", Counter())


def run_lesson_cell(name, then=""):
    """The answer that the lesson's own cell would check, after any further code."""
    (cell,) = [source for source in CODE if f'check("{name}", ' in source]
    space = {"check": lambda *_: None, "bbs_seq": cardlab.bbs_seq}
    exec(next(source for source in CODE if "def card_value" in source).split("\n\n\n")[0], space)
    exec(cell, space)
    exec(then, space)
    call = next(
        n for n in ast.walk(ast.parse(cell)) if getattr(getattr(n, "func", 0), "id", 0) == "check"
    )
    return space[call.args[1].id]


@every_exercise
def test_the_lessons_stub_is_not_attempted(name):
    result = check(name, run_lesson_cell(name))
    assert result.status == "not attempted" and not result


@every_exercise
def test_the_solution_passes_when_pasted_in(name):
    result = check(name, run_lesson_cell(name, str(solution(name))))
    assert result and "loop" not in str(result), result


@every_exercise
def test_a_differently_written_answer_passes(name):
    result = check(name, a.RIGHT[name])
    assert result, result
    loops = name in ("deal", "score", "score_planes", "bug_hcp", "longest_suit")
    assert ("try it without" in str(result)) == loops


@pytest.mark.parametrize("form", [str, lambda array: str(array).splitlines(), lambda x: x.tolist()])
def test_characters_in_any_form(form):
    assert check("score_planes", lambda hands, mode: form(cardlab.score(hands, mode)))


def sort_pairs(items, seed):
    return sorted(zip(cardlab.bbs_seq(seed, len(items)), items))


def reduce_only_for_the_list(x0, n):
    return [x0] + [x % samples.M for x in a.bbs(x0, n, lambda x: x * x)[1:]]


def unstable(items, seed):
    keys = cardlab.bbs_seq(seed, len(items))
    backwards = len(items) == 52  # as NumPy's default sort is stable only on short arrays
    return [items[i] for i in sorted(range(len(items))[:: 1 - 2 * backwards], key=keys.__getitem__)]


MISTAKES = [
    ("bbs_seq", reduce_only_for_the_list, "modulus is forgotten"),
    ("bbs_seq", lambda x0, n: a.bbs(0, n), "seed is left out"),
    ("lcg_seq", lambda x0, n, k, c, m: [10**5000], "differs"),
    ("shuffle", unstable, "equal keys must keep their order"),
    ("shuffle", lambda items, seed: a.shuffle(items, seed**2 % samples.M), "seed is left out"),
    ("score_hand", lambda hand: str(a.hand_value(hand)), "return text"),
    ("play_baccarat", lambda seed: print(samples.GAMES[seed].replace("The p", "P")), "wording"),
    ("bbs_seq", lambda x0, n: print(a.bbs(x0, n)), "prints its result instead of returning"),
    ("deal", lambda seed: print(cardlab.deal(seed)), "prints its result instead of returning"),
    ("bbs_seq", lambda x0, n: a.bbs(x0, n).sort(), "returns nothing"),
    ("bbs_seq", lambda x0, n: a.bbs(x0, n + 1)[1:], "seed is left out"),
    ("lcg_seq", lambda x0, n, *rest: a.lcg(x0, n, *rest)[1:], "seed is left out"),
    ("bbs_seq", lambda x0, n: a.bbs(x0, n + 1), "one number too many"),
    ("bbs_seq", partial(a.bbs, step=lambda x: x ^ 2 % samples.M), "^ is not a power"),
    ("bbs_seq", partial(a.bbs, step=lambda x: (x ^ 2) % samples.M), "^ is not a power"),
    ("bbs_seq", partial(a.bbs, step=lambda x: x * x), "modulus is forgotten"),
    ("lcg_seq", lambda x0, n, k, c, m: a.lcg(x0, n, k, c, 10**99), "modulus is forgotten"),
    ("bbs_seq", lambda x0, n: ast.literal_eval(samples.BBS), "differs"),
    ("period", lambda x0, k, c, m: len(set(a.lcg(x0, m + 1, k, c, m))), "lead into the cycle"),
    ("crack_lcg", lambda outputs, m: a.crack(outputs, m)[::-1], "wrong way round"),
    ("shuffle", a.shuffle_in_place, "changed the list"),
    ("shuffle", sort_pairs, "pairs instead of the items"),
    ("shuffle", lambda *case: [item for _, item in sort_pairs(*case)], "When keys tie"),
    ("fisher_yates", a.cut, "merely cut"),
    ("fisher_yates", a.any_swap, "swapping with any"),
    ("fisher_yates", lambda items, seed: random.sample(items, len(items)), "ignores its seed"),
    ("fisher_yates", lambda items, seed: a.fair(items, 1), "ignores its seed"),
    ("fisher_yates", lambda items, seed: items[:1] * len(items), "lost or repeated"),
    ("mystery_seed", 1320186201, "other cards"),
    ("score_hand", partial(a.hand_value, faces=(11, 12, 13)), "11, 12 and 13"),
    ("score_hand", partial(a.hand_value, ace=0), "ace is counted as nothing"),
    ("score_hand", partial(a.hand_value, modulus=100), "last digit"),
    ("play_baccarat", partial(a.play, limit=7), "worth 6 has drawn"),
    ("play_baccarat", partial(a.play, order=(0, 2, 1, 3)), "dealt alternately"),
    ("play_baccarat", partial(a.play, tie="player"), "tie is given to the player"),
    ("play_baccarat", lambda seed: print(samples.GAMES[1320200521]), "differs"),
    ("play_baccarat", lambda seed: samples.GAMES[seed], "Nothing was printed"),
    ("low_seeds", (0.707, "AS KS"), "banker's share"),
    ("low_seeds", (0.293, "AS QS"), "not the cards"),
    ("best_stand", (5, 0.06), "Another total"),
    ("deal", partial(a.deal, key=lambda card: ("SHDC".index(card[1]), card[0])), "sorted as text"),
    ("deal", partial(a.deal, key=lambda card: 0), "not sorted"),
    ("deal", partial(a.deal, end=""), "55 columns"),
    ("deal", partial(a.deal_in_runs, shuffler=a.cut), "merely cut"),
    ("deal", partial(a.deal_in_runs, shuffler=a.any_swap), "with any position"),
    ("deal", lambda seed: cardlab.deal(), "ignores its seed"),
    ("deal", lambda seed: cardlab.HAND1, "ignores its seed"),
    ("score", partial(a.score, width=55), "55 columns"),
    ("score", partial(a.score, count=plain.hcp), "distribution points are missed"),
    ("score", partial(a.score, count=a.points_without_voids), "void is missed"),
    ("score", lambda hands, mode: samples.HAND1_MODE0, "out of place"),
    ("score_planes", lambda hands, mode: a.score(hands, 0), "shape"),
    ("notrump_share", partial(a.notrump, seats=0), "North alone"),
    ("score_hand", 7, "function itself"),
    ("score_hand", lambda: 7, "these arguments: hand"),
]


@pytest.mark.parametrize(("name", "answer", "message"), MISTAKES)
def test_each_mistake_gets_its_own_message(name, answer, message):
    result = check(name, answer)
    assert result.status == "wrong" and not result
    assert message in str(result).splitlines()[0]


def test_the_first_failure_ends_the_check_and_is_shown():
    calls = []
    result = check("bbs_seq", lambda x0, n: calls.append(x0) or [x0])
    assert calls == [3]
    assert str(result).splitlines()[1:] == [
        "Input:    x0=3, n=3",
        "Expected: [3, 9, 81]",
        "Got:      [3]",
        "Check:    it never uses its argument n.",
    ]


def test_an_exception_shows_the_students_own_line_as_text():
    def answer(hand):
        return cardlab.Card("<b>AS</b>")

    result = check("score_hand", answer)
    assert 'return cardlab.Card("<b>AS</b>")' in str(result) and "ValueError" in str(result)
    assert "<b>" not in result._repr_html_()


def test_an_interrupt_passes_through():
    def answer(hand):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="Still running on hand="):
        check("score_hand", answer)


def test_a_variable_left_over_from_the_walk_through_is_pointed_out():
    space = {"filled": [1, 2, 3], "BIG_M": samples.M}
    exec("def mine(x0, n): return [filled[i] % BIG_M for i in range(n)]", space)
    last = str(check("bbs_seq", space["mine"])).splitlines()[-1]
    assert last.endswith("never uses its argument x0; it reads filled from another cell.")


def test_hints_come_one_at_a_time():
    assert [str(hint("deal"))[:11] for _ in range(3)] == [
        "Hint 1 of 2",
        "Hint 2 of 2",
        "Hint 1 of 2",
    ]
    with pytest.raises(ValueError, match="'dael'.*deal"):
        hint("dael")


def test_progress_shows_the_latest_results_of_the_lesson():
    check("lcg_seq", a.lcg)
    check("bbs_seq", a.bbs)
    check("bbs_seq", lambda x0, n: [])
    lines = str(progress()).splitlines()
    assert lines[0] == "Solved: 1 of 5"
    assert lines[2:5] == ["lcg_seq | ✓ right", "bbs_seq | ✗ wrong", "bug_lcg | ○ not attempted"]
