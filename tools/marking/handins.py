"""The files that were handed in, and whose they are. A zip is read in place, never unpacked."""

import ast
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from ..command import Refused
from .cells import Cell, read_cells

MOST_NOTEBOOK_MB, MOST_ZIP_MB, MOST_FILES = 20, 2000, 5000
_IGNORED = {"__MACOSX", ".ipynb_checkpoints"}
_NOBODY = r"(\d\d-[a-z]+|untitled|home ?work|hw|lesson|assignment|notebook|submission)[-_ \d]*"


@dataclass(frozen=True)
class HandIn:
    name: str  # its path inside what was handed in
    open: Callable[[], IO[bytes]]

    def cells(self) -> list[Cell]:
        """Raises ValueError, with words for a note."""
        try:
            with self.open() as file:
                data = file.read(MOST_NOTEBOOK_MB * 10**6 + 1)
        except Exception as error:  # zipfile and its decompressors raise many kinds
            raise ValueError(f"the file can't be read ({type(error).__name__})") from None
        if len(data) > MOST_NOTEBOOK_MB * 10**6:
            raise ValueError(f"the file is over the limit of {MOST_NOTEBOOK_MB} MB")
        return read_cells(data)

    def owner(self, sheet_name: str) -> str:
        """The student's name, as far as the names of the file and its folders give it."""
        path = PurePosixPath(self.name)
        for folder in path.parts[:-1]:
            if moodle := re.match(r"(.+?)_\d+_assignsubmission", folder):
                return moodle[1]
        stem = re.sub(r"( ?\(\d+\)|-Copy\d+|\.ipynb|\.[a-z]{2,4}$)", "", path.name, flags=re.I)
        if canvas := re.match(r"(.+?)(_LATE)?_\d+_\d+_", stem, re.I):
            return canvas[1]
        is_general = stem == sheet_name or re.fullmatch(_NOBODY, stem, re.I)
        return (path.parent.name if is_general else stem) or stem or path.name


def typed_name(cells: list[Cell]) -> str:
    """The last name given to the variable student, or nothing if it was left blank."""
    name = ""
    for statement in (statement for cell in cells for statement in cell.statements):
        match statement:
            case ast.Assign([ast.Name("student")], ast.Constant(str() | int() as typed)):
                name = _tidy(str(typed)) if str(typed).strip(". …\t") else name
    return name


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


@contextmanager
def hand_ins(source: Path, *, without: Path) -> Iterator[list[HandIn]]:
    """Every file in the folder or zip, but for clutter and what marking itself wrote."""
    if source.is_dir():
        ours = [without.resolve() / "marks.csv", without.resolve() / "feedback"]
        files = (path for path in source.resolve().rglob("*") if path.is_file())
        yield _listed(
            source,
            [
                HandIn(path.relative_to(source.resolve()).as_posix(), partial(_open, path))
                for path in files
                if not any(map(path.is_relative_to, ours))
            ],
        )
    elif not source.exists():
        raise Refused(f"There is no {source}. Give the folder or zip that holds the hand-ins.")
    elif source.suffix.lower() != ".zip" and not zipfile.is_zipfile(source):
        yield [HandIn(source.name, partial(_open, source))]
    else:
        with _open_zip(source) as archive:
            entries = (entry for entry in archive.infolist() if not entry.is_dir())
            yield _listed(source, [HandIn(_name(e), partial(archive.open, e)) for e in entries])


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _listed(source: Path, files: list[HandIn]) -> list[HandIn]:
    kept = [file for file in files if not _IGNORED & set(file.name.split("/"))]
    if not 0 < len(kept) <= MOST_FILES:
        raise Refused(f"{source} holds {len(kept):,} files. It must hold 1 to {MOST_FILES:,}.")
    named = (HandIn(unicodedata.normalize("NFC", file.name), file.open) for file in kept)
    return sorted(named, key=lambda file: file.name.casefold())


def _open_zip(path: Path) -> zipfile.ZipFile:
    too_large = Refused(f"{path} is over the limit of {MOST_ZIP_MB:,} MB, unpacked. Split it.")
    if path.stat().st_size > MOST_ZIP_MB * 10**6:
        raise too_large
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError):
        raise Refused(f"{path} is a damaged zip. Download it again.") from None
    if sum(entry.file_size for entry in archive.infolist()) > MOST_ZIP_MB * 10**6:
        archive.close()
        raise too_large
    return archive


def _name(entry: zipfile.ZipInfo) -> str:
    """A Mac writes its names in UTF-8 without saying so, and Python then reads them as DOS's."""
    name = entry.filename
    if not entry.flag_bits & 0x800:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")
