"""Whose a file is, as far as its path says."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

# Kim Lee_4711_assignsubmission_file, as a folder or as the start of a file's name.
_MOODLE = re.compile(r"(?P<prefix>(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+)_?(?P<rest>.*)")
# kimlee_LATE_4711_90210_x.ipynb or anon_aB3dE_90210_x.ipynb. A text entry has no second number.
_CANVAS = re.compile(
    r"""(?P<prefix>
            (?: (?:LATE_)?(?P<anonymous>anon_[^\W_]+) | (?P<name>\w*?)(?:_LATE)?_(?P<id>\d+) )
            (?: _\d+ | (?=_(?:text|link)\.html$) )
        )_(?P<rest>.+)""",
    re.VERBOSE,
)
_COPY_OR_ENDING = re.compile(r" ?\(\d+\)|-Copy\d+|\.ipynb|\.[a-z]{2,4}$", re.IGNORECASE)
_NAMES_NOBODY = re.compile(
    r"(\d\d-[a-z]+|untitled|home ?work|hw|lesson|assignment|notebook|submission)[-_ \d]*",
    re.IGNORECASE,
)


class Owner(NamedTuple):
    name: str
    own_path: str  # the file's path without what Canvas or Moodle added
    system: str = ""  # "Canvas" or "Moodle"
    id: str = ""
    prefix: str = ""  # what a feedback file's name must begin with, to be handed out


def owner_of(path: str, sheet_name: str, *, may_be_canvas: bool) -> Owner:
    parts = PurePosixPath(path).parts
    for place, part in enumerate(parts):
        inside = parts[place + 1 :]
        if found := _MOODLE.fullmatch(part):
            own_path = PurePosixPath(found["rest"], *inside).as_posix()
            return Owner(found["name"], own_path, "Moodle", found["id"], found["prefix"])
        if may_be_canvas and _is_file_name(parts, place) and (found := _CANVAS.fullmatch(part)):
            own_path = PurePosixPath(found["rest"], *inside).as_posix()
            name = found["anonymous"] or found["name"]
            return Owner(name, own_path, "Canvas", found["id"] or name, found["prefix"])
    return Owner(_name_in(PurePosixPath(path), sheet_name), path)


def _is_file_name(parts: tuple[str, ...], place: int) -> bool:
    return place == len(parts) - 1 or parts[place].lower().endswith(".zip")


def may_be_from_canvas(paths: list[str]) -> bool:
    """No two of Canvas's files begin alike, as hw_2026_01_ada and hw_2026_01_bo do."""
    files = {PurePosixPath(path.partition(".zip/")[0]) for path in paths}
    matches = [_CANVAS.fullmatch(file.name) for file in files]
    prefixes = [found["prefix"] for found in matches if found]
    return len(set(prefixes)) == len(prefixes)


def _name_in(path: PurePosixPath, sheet_name: str) -> str:
    """The file's own name, or its folder's if that could be anybody's."""
    for part in reversed(path.parts[-2:]):
        name = _COPY_OR_ENDING.sub("", part)
        if name and name != sheet_name and not _NAMES_NOBODY.fullmatch(name):
            return name
    return _COPY_OR_ENDING.sub("", path.name) or path.name
