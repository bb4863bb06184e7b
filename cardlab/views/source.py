"""The package's own code, folded, for a lesson to offer as the model answer."""

import ast
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from .._checks import brief

# What else, from the same file, a reader needs in order to follow each function.
_COMPANIONS = {
    "bbs_seq": ["BBS_PRIMES", "BBS_MODULUS"],
    "permute": ["swap_partners"],
    "score_hand": ["VALUES"],
    "play_baccarat": ["STAND_ON", "baccarat_game", "_take"],
    "deal": ["make_deck", "_DECK", "lay_out"],
    "score": ["HONOURS", "HONOUR_POINTS", "SHORT_SUIT_POINTS", "count_hands", "characters"],
}


@dataclass(frozen=True, repr=False)
class Source:
    """Code that a notebook shows under a title, and a terminal shows as it is."""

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
    """The real source of one of cardlab's functions, with the constants and helpers it uses."""
    if not (inspect.isfunction(function) and function.__module__.startswith("cardlab.")):
        raise TypeError(
            f"{brief(function)} is not a function from cardlab. Give one: shuffle, say."
        )
    wanted = [function.__name__, *_COMPANIONS.get(function.__name__, [])]
    lines = inspect.getsource(sys.modules[function.__module__]).splitlines(keepends=True)
    code = ""
    for node in ast.parse("".join(lines)).body:
        name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else None
        if getattr(node, "name", name) in wanted:
            text = "".join(lines[node.lineno - 1 : node.end_lineno])
            code += text if name else f"\n{text}\n"
    code = code.replace("\n\n\n", "\n\n").strip() + "\n"
    return Source(f"Show the source of {function.__name__}", code)
