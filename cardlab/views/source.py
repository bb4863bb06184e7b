"""The package's own code, folded, for a lesson to offer as the model answer."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True, repr=False)
class Source:
    """Code that a notebook shows folded, and a terminal shows as it is."""

    title: str
    code: str
    folded: bool = True

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        summary = f"<summary>{escape(self.title)}</summary>"
        start = "<details>" if self.folded else "<details open>"
        return f"{start}{summary}\n\n````python\n{self.code}````\n\n</details>"


def show_source(function: Callable[..., object]) -> Source:
    """The real source of a function, then of the public ones in its file that it calls."""
    helpers = [
        value
        for name, value in sorted(inspect.getclosurevars(function).globals.items())
        if inspect.isfunction(value) and value.__module__ == function.__module__ and name[0] != "_"
    ]
    code = "\n\n".join([inspect.getsource(function), *map(inspect.getsource, helpers)])
    return Source(f"Show the source of {function.__name__}", code)
