"""Exercises that check themselves. The solutions ship here too: they are practice, not an exam."""

from .checker import check, hint, progress, solution

__all__ = ["check", "hint", "progress", "solution"]
