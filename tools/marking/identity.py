"""Whose a file is, as far as its path says."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

# Kim Lee_4711_assignsubmission_file, as a folder or as the start of a file's name.
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<rest>.*)")
_CANVAS_STUDENTS = [
    r"(LATE_)?(?P<name>(?P<id>anon_[a-zA-Z0-9]+))",  # anon_aB3dE
    r"(?P<name>[^\s.-]*?)(_LATE)?_(?P<id>\d+)",  # kimlee_4711
]
_CANVAS_ENDINGS = [
    r"_\d+_(?P<rest>.+)",  # a file's number, and its own name
    r"_(?P<rest>(text|link)\.html)",  # what was typed in a box
]
_CANVAS = [re.compile(start + end) for start in _CANVAS_STUDENTS for end in _CANVAS_ENDINGS]
_ENDING = re.compile(r"\.[a-z]{2,4}$", re.IGNORECASE)
_ADDED_TO_A_NAME = re.compile(r" ?\(\d+\)|-Copy\d+|\.ipynb|\.zip$", re.IGNORECASE)
_NAMES_NOBODY = re.compile(
    r"(\d\d-[a-z]+|untitled|home ?work|hw|lab|lesson|week|sheet|exercise|assignment|notebook"
    r"|submission)s?[-_ \d]*",
    re.IGNORECASE,
)


class Owner(NamedTuple):
    name: str  # empty if the path could be anybody's
    own_path: str  # the file's path without what Canvas or Moodle added
    system: str = ""  # "Canvas" or "Moodle"
    id: str = ""
    prefix: str = ""  # what Canvas put before the file's own name


def owner_of(path: str, sheet_name: str) -> Owner:
    parts = PurePosixPath(path).parts
    for place, part in enumerate(parts):
        inside = parts[place + 1 :]
        if found := _MOODLE.fullmatch(part):
            own_path = PurePosixPath(found["rest"], *inside).as_posix()
            return Owner(found["name"], own_path, "Moodle", found["id"])
        is_a_file = not inside or part.lower().endswith(".zip")
        if not is_a_file:  # Canvas renames only files.
            continue
        if found := _as_canvas_name(part):
            own_path = PurePosixPath(found["rest"], *inside).as_posix()
            prefix = part.removesuffix(found["rest"])
            return Owner(found["name"], own_path, "Canvas", found["id"], prefix)
    return Owner(_name_in(parts, sheet_name), path)


def _as_canvas_name(name: str) -> re.Match[str] | None:
    """A name such as hw_1_20261013_bo.ipynb only looks like one."""
    for pattern in _CANVAS:
        found = pattern.fullmatch(name)
        if found and not _NAMES_NOBODY.fullmatch(found["name"]):
            return found
    return None


def _name_in(parts: tuple[str, ...], sheet_name: str) -> str:
    """The file's own name, or its folder's if that could be anybody's."""
    *folders, file = parts
    for part in [_ENDING.sub("", file), *folders[-1:]]:
        name = _ADDED_TO_A_NAME.sub("", part)
        if name and name != sheet_name and not _NAMES_NOBODY.fullmatch(name):
            return name
    return ""
