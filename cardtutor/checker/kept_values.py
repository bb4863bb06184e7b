"""The values that a function has besides its arguments: variables outside it, and its defaults."""

import ast
import inspect
from types import FunctionType
from typing import Any, NamedTuple

from .reading import outside_names
from .snapshots import HIDDEN, one_line, snapshot
from .values import is_simple


class Kept(NamedTuple):
    name: str
    origin: str  # words to follow the name
    value: Any  # the thing itself, which the function may change
    at_start: Any  # a snapshot


def defaults_of(function: FunctionType) -> dict[str, Any]:
    """Those that can change, or that a student may expect to be worked out at each call."""
    defaults = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.default is not parameter.empty and not is_simple(parameter.default.__class__):
            defaults[name] = parameter.default
    return defaults


class KeptValues:
    """Finds them once, and looks at them before each call."""

    def __init__(self, trees: dict[FunctionType, ast.FunctionDef]) -> None:
        self._outside = {}
        self._defaults: dict[str, Any] = {}
        for function, tree in trees.items():
            self._defaults.update(defaults_of(function))
            for name in outside_names(tree):
                if snapshot(function.__globals__.get(name, HIDDEN)) is not HIDDEN:
                    self._outside[name] = function.__globals__

    def now(self) -> list[Kept]:
        kept = []
        for name, variables in self._outside.items():
            value = variables.get(name)
            kept.append(Kept(name, "comes from outside the function", value, snapshot(value)))
        for name, value in self._defaults.items():
            kept.append(Kept(name, "has one default for all calls", value, snapshot(value)))
        return kept


def describe(kept: list[Kept]) -> list[str]:
    """Call this straight after the function has run."""
    lines = []
    for name, origin, value, at_start in kept:
        lines.append(f"{name} {origin}: {one_line(at_start)}")
        if one_line(snapshot(value)) != one_line(at_start):
            lines.append(f"This call changed {name}, so each call starts with what the last left.")
    return lines
