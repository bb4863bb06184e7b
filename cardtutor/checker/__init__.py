"""Runs an answer, judges it and explains. It knows no lesson: it is handed the exercises."""

from .exercise import Exercise
from .result import Reason, Result
from .tutor import Attempt, Tutor
from .verdict import judge

__all__ = ["Attempt", "Exercise", "Reason", "Result", "Tutor", "judge"]
