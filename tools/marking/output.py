"""The files that marking writes, and the care that no earlier one is lost."""

import tempfile
from pathlib import Path

from cardlab.pbn.files import replace_file

from ..command import Refused
from ..private import check_not_published, keep_from_git
from .feedback import PAGE_START


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.table = folder / "marks.csv"
        self.gradebook = folder / "gradebook.csv"
        self.pages = folder / "feedback"
        self.zip = folder / "feedback.zip"
        self.paths = [self.table, self.gradebook, self.pages, self.zip]

    def check_is_free(self, replace: bool) -> None:
        """Before the work, so that none is wasted."""
        check_not_published(self.folder)
        for path in self.paths:
            if path.exists() and not replace:
                raise Refused(f"{path} may hold your edits. Add --replace, or change --out.")
            if path.is_file() and _is_open_elsewhere(path):
                raise Refused(f"{path} is read-only, or open in a program such as Excel. Close it.")

    def prepare(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=self.folder).close()  # raises if nothing can be written there
        for path in self.paths:
            keep_from_git(path)

    def write_pages(self, pages: dict[str, bytes]) -> None:
        """Pages of an earlier marking go, or they might be handed out with these."""
        self.pages.mkdir(exist_ok=True)
        for name, page in pages.items():
            replace_file(self.pages / name, page)
        for old in self.pages.glob("*-feedback.html"):
            if old.name not in pages and old.read_bytes().startswith(PAGE_START):
                old.unlink()


def _is_open_elsewhere(path: Path) -> bool:
    """Windows locks an open file. Elsewhere, LibreOffice and Excel leave a small one beside it."""
    if any(path.with_name(lock).exists() for lock in (f".~lock.{path.name}#", f"~${path.name}")):
        return True
    try:
        path.open("ab").close()
    except PermissionError:
        return True
    return False
