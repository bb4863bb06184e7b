"""Exercises that check themselves. The solutions ship here too: they are practice, not an exam."""

from .checker import add_exercise, check, hint, progress, solution, yours_if_right
from .shuffles import mystery_cards

__all__ = [
    "add_exercise",
    "check",
    "hint",
    "mystery_cards",
    "progress",
    "solution",
    "yours_if_right",
]
