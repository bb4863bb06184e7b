"""Finds the Deal tags in Portable Bridge Notation, passing over everything else."""

import re
from collections.abc import Iterator

# No alternative can scan far and then fail, so the time is linear in the size of the text.
_TOKEN = re.compile(
    r"""
      ^[ \t]*+%.*+ | ;.*+                                   # comments that end with the line
    | (?P<comment>\{[^}]*+\}?)
    | \[\s*+(?P<tag>\w++)
      (?: \s*+(?P<value>"(?:[^"\\\n]|\\.)*+")\s*+\]         # a tag as the standard has it
        | \s*+(?P<wrapped>"[^"\[\]]*+")\s*+\]               # one that was wrapped onto more lines
        | (?P<loose>[^\[\]\n]*+)\]                          # one with its quotes astray
      )
    | (?P<broken>\[\s*+deal\b)
    | "[^"\[\n]*+"                                          # a name in a table
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
DEAL_TAG = re.compile(r"\[\s*+deal\b", re.IGNORECASE)


def deal_tags(text: str) -> Iterator[tuple[int, str]]:
    """The line number and the value of each Deal tag that is not inside a comment."""
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        if token["comment"] and _is_unclosed(token["comment"]):
            raise ValueError(f"Line {line}: the comment opened by {{ is not closed. Add a }}.")
        if token["broken"]:
            raise ValueError(f'Line {line}: the Deal tag is not closed. End it with "].')
        if (token["tag"] or "").lower() == "deal":
            value = token["value"] or token["wrapped"] or token["loose"]
            yield line, value.strip(" \t\"'“”")


def _is_unclosed(comment: str) -> bool:
    """True also if the comment swallows a deal and ends on the } of a later comment."""
    swallowed = comment[1:].rpartition("{")[0]
    return not comment.endswith("}") or bool(DEAL_TAG.search(swallowed))
