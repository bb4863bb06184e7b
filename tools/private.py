"""Keeps hand-ins, marks and keys out of what students can see."""

import os
import re
import subprocess
from pathlib import Path

from .notebooks import NOTEBOOKS, ROOT, Refused


def check_not_published(folder: Path) -> None:
    for public in (NOTEBOOKS, ROOT / "docs"):
        if folder.resolve().is_relative_to(public):
            raise Refused(f"{folder} is inside {public.name}/, which students get. Choose another.")
    if folder.exists() and not folder.is_dir():
        raise Refused(f"{folder} is a file. Give --out a folder.")


def keep_from_git(*paths: Path) -> None:
    """List each path that lies in a repository in that clone's own .git/info/exclude."""
    for path in map(Path.resolve, paths):
        home = next(parent for parent in path.parents if parent.is_dir())
        ask = ["git", "rev-parse", "--show-toplevel", "--git-path", "info/exclude"]
        try:
            run = subprocess.run(ask, cwd=home, capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):  # no git, or no repository
            continue
        top, exclude = (home / os.fsdecode(line) for line in run.stdout.splitlines())
        inside = path.relative_to(top.resolve()).as_posix()
        line = os.fsencode("/" + re.sub(r"([\\*?\[ ])", r"\\\1", inside))
        exclude.parent.mkdir(exist_ok=True)
        with exclude.open("a+b") as file:
            file.seek(0)
            if line not in file.read().splitlines():
                file.write(b"\n" + line + b"\n")
