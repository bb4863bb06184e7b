"""Running the programs that build the site."""

import subprocess
import sys
from pathlib import Path

from ..command import Refused


def run_module(folder: Path, module: str, *arguments: str | Path) -> None:
    """Its output is shown only if it fails."""
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode != 0:
        printed = (done.stdout + done.stderr).decode(errors="replace")
        raise Refused(f"{module} failed:\n{printed[-3000:]}")
