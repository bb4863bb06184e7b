"""The Python files that a student handed in with a notebook, for it to import or %run."""

import re
from pathlib import PurePosixPath

from .handins import HandIn

_HANDED_IN_AGAIN = re.compile(r"-\d+(?=\.py$)")  # Canvas turns helpers.py into helpers-1.py


def helpers_of(notebook: HandIn, code: str, everything: list[HandIn]) -> dict[str, HandIn]:
    """Those that the code uses, and those that they use, by their paths from the notebook."""
    unused = _python_files_beside(notebook, everything)
    used: dict[str, HandIn] = {}
    unread_code = [code]
    while unread_code:
        code = unread_code.pop()
        for path in [path for path in unused if _is_used_by(path, code)]:
            used[path] = unused.pop(path)
            unread_code.append(used[path].read().decode(errors="replace"))
    return used


def _python_files_beside(notebook: HandIn, everything: list[HandIn]) -> dict[str, HandIn]:
    folder = PurePosixPath(notebook.owner.own_path).parent
    found = {}
    for file in everything:
        path = PurePosixPath(_HANDED_IN_AGAIN.sub("", file.owner.own_path))
        if file.owner.id != notebook.owner.id or path.suffix != ".py":
            continue
        stays_inside = ".." not in path.parts and not path.is_absolute() and ":" not in str(path)
        if stays_inside and path.is_relative_to(folder):
            found[path.relative_to(folder).as_posix()] = file
    return found


def _is_used_by(path: str, code: str) -> bool:
    """A file in a folder is used if its folder is named: the folder is a package."""
    name = PurePosixPath(path).parts[0].removesuffix(".py")
    return bool(re.search(rf"\b(import|from|run)\s[^#\n]*\b{re.escape(name)}\b", code))
