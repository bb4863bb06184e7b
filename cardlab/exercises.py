"""cardtutor's names, for copies of the notebooks that import them from here."""

import cardtutor
from cardtutor import add_exercise, check, hint, mystery_cards, progress, solution, yours_if_right

from ._old_paths import answer_to

answer_to(cardtutor, f"{__name__}.checker", f"{__name__}.result", f"{__name__}.shuffles")

__all__ = [
    "add_exercise",
    "check",
    "hint",
    "mystery_cards",
    "progress",
    "solution",
    "yours_if_right",
]
