"""check, hint, solution, progress and add_exercise, over one catalogue of exercises."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial, wraps
from inspect import isfunction, unwrap
from typing import Any

from .._checks import brief, listed
from ..views.grids import show_table
from ..views.picture import Picture
from ..views.source import Source, runnable
from . import arrays, baccarat, bridge, rng, shuffles
from .compare import Comparison, printed_by
from .exercise import Exercise, by_cases
from .result import LOOKS, Result, box
from .trials import Answer, Arguments, Function, Trial, Words, Wrong
from .values import text
from .verdict import notebook_shell, verdict
from .watch import Watch

_LESSONS = (rng, shuffles, baccarat, arrays, bridge)
BUILT_IN = {exercise.name: exercise for lesson in _LESSONS for exercise in lesson.EXERCISES}
# With no names, progress lists these together once any of them has been checked.
_GROUPS = [
    ["lcg_seq", "bbs_seq", "bug_lcg", "period", "crack_lcg"],
    ["shuffle", "bug_shuffle", "fisher_yates", "mystery_seed"],
    ["score_hand", "play_baccarat", "bug_hand", "low_seeds", "best_stand"],
    ["deal", "score", "score_planes", "bug_hcp", "longest_suit", "notrump_share"],
]

_added: dict[str, Exercise] = {}
_latest: dict[str, tuple[str, Any]] = {}  # each exercise's status and answer at its last check
_hints_given: Counter[str] = Counter()


def check(name: str, answer: Any, *, student: str = "") -> Result:
    """Try your answer to an exercise, and say what is wrong with it, if anything."""
    exercise = _find(name)
    _latest[name] = "not attempted", None  # in case this is interrupted
    result = Result(*verdict(exercise, answer, *[student] * exercise.is_personal))
    _latest[name] = result.status, answer
    if notebook_shell():
        result._ipython_display_()
    return result


def hint(name: str) -> Picture:
    """The exercise's next hint. Ask again for another."""
    if not (hints := _find(name).hints):
        return box(f'{name} has no hints. Try solution("{name}").', "#fff3c4")
    number = _hints_given[name] % len(hints) + 1
    _hints_given[name] += 1
    more = (
        "Run this again for the next." if number < len(hints) else f'Then try solution("{name}").'
    )
    return box(f"Hint {number} of {len(hints)}: {hints[number - 1]} ({more})", "#fff3c4")


def solution(name: str) -> Source:
    """One right answer to the exercise, as code."""
    exercise = _find(name)
    if not isfunction(unwrap(exercise.model)):
        raise ValueError(f"The model for {name} has no source to show. Write it with def.")
    code = runnable(exercise.model, exercise.given.__name__ if exercise.given else "")
    return Source(
        f"A solution to {name}", code + f"\n{exercise.usage}\n" * bool(exercise.usage), False
    )


def progress(*names: str) -> Picture:
    """The latest result of these exercises, or of those in the lessons begun since a restart."""
    shown = [_find(name).name for name in names]
    if not shown:
        begun = [group for group in _GROUPS if _latest.keys() & group] or _GROUPS
        shown = [*(name for group in begun for name in group), *_latest]
    statuses = {name: _latest.get(name, ["not attempted"])[0] for name in shown}
    solved = list(statuses.values()).count("right")
    rows = [(name, f"{LOOKS[status][0]} {status}") for name, status in statuses.items()]
    return show_table(f"Solved: {solved} of {len(rows)}", ["Exercise", "Latest check"], rows)


def yours_if_right(name: str) -> Function:
    """Your function if its latest check was right, and otherwise the finished one. Says which."""
    exercise = _find(name)
    if exercise.usage:
        raise ValueError(f"The answer to {name} is a value. Give an exercise that is a function.")
    status, function = _latest.get(name, ("", None))
    if status == "right":
        print(f"This runs on your own {getattr(function, '__name__', 'answer')}.")
    else:
        print(f"This runs on the finished {name}. Solve {name}, and run this again to use yours.")
        function = exercise.model

    @wraps(function)
    def quietly(*arguments: Any, **named: Any) -> Any:
        """Without its debugging prints, and with its result in the usual form."""
        run = Watch({}, patience=0).run(partial(function, **named), arguments)
        if run.error:
            raise run.error
        given = (*arguments, *named.values())
        return exercise.read(Trial(Answer(function), given, given, run, Words("a result")))

    return quietly


def add_exercise(
    name: str,
    model: Function,
    cases: Iterable[Arguments],
    *,
    hints: Sequence[str] = (),
    mistakes: Mapping[str, Function] | None = None,
) -> None:
    """Add an exercise of your own: an answer must agree with model(*case) for every case."""
    if not (isinstance(name, str) and name.strip()):
        raise TypeError(f'The name is {brief(name)}. Give some text, such as "double".')
    if name in BUILT_IN:
        raise ValueError(f"{name!r} is one of the course's own exercises. Choose another name.")
    if not (mistakes is None or isinstance(mistakes, Mapping)):
        raise TypeError(f"mistakes is {brief(mistakes)}. Give a dict from message to function.")
    mistakes = {str(message): one for message, one in (mistakes or {}).items()}
    for function in (model, *mistakes.values()):
        if not callable(function):
            raise TypeError(f"{brief(function)} is not a function. Give its name, with no ( ).")
    tried = listed("cases", cases, 10_000)
    if not tried or not all(isinstance(case, tuple) for case in tried):
        raise ValueError(
            f"cases is {brief(tried or cases)}. Give a list of tuples of arguments: [(1,), (2,)]."
        )
    try:
        runs = [Answer(model).attempt(case, Words("")).run for case in tried]
    except Wrong as wrong:
        failed = wrong.evidence.get("input")
        raise ValueError(f"The model fails on {failed}. {wrong.message}") from None
    if any(isinstance(run.result, Iterator) for run in runs):
        raise ValueError(f"The model for {name} returns an iterator. Make its items a list.")
    tried.sort(key=lambda case: len(text(case)))
    hints = [hints] if isinstance(hints, str) else listed("hints", hints, 100)
    if any(run.result is not None for run in runs):
        _added[name] = by_cases(name, model, tried, hints=hints, mistakes=mistakes)
    elif any(run.printed for run in runs):
        printing = {message: partial(printed_by, one) for message, one in mistakes.items()}
        judge = Comparison(partial(printed_by, model), lambda: tried, printing, Trial.printout)
        _added[name] = Exercise(name, judge, model, hints)
    else:
        raise ValueError(f"The model for {name} gives nothing. It must return or print.")
    _latest.pop(name, None)
    _hints_given.pop(name, None)


def _find(name: str) -> Exercise:
    known = BUILT_IN | _added
    if not isinstance(name, str) or name not in known:
        raise ValueError(f"There is no exercise {brief(name)}. Choose from: {', '.join(known)}.")
    return known[name]
