"""Sets up and runs the course, with nothing installed but Python 3.11 or later.

    python3 run.py              open the course in JupyterLab
    python3 run.py test         run every test, the notebooks included
    python3 run.py refresh      run the notebooks and store their outputs
    python3 run.py benchmark    measure speed, memory and redraw times
    python3 run.py lint         run ruff and mypy

Further arguments go to the tool. Everything is installed inside this folder, in .uv and .venv.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TASKS = {
    "lab": [
        [
            "--no-group",
            "test",
            "jupyter",
            "lab",
            "--ServerApp.root_dir=.",
            "notebooks/00-start.ipynb",
        ]
    ],
    "test": [["pytest"]],
    "refresh": [["python", "tools/refresh.py"]],
    "benchmark": [["python", "-m", "tests.benchmarks"]],
    "lint": [["--group", "lint", "ruff", "check"], ["--group", "lint", "mypy"]],
}


def find_uv() -> str:
    """uv from the PATH, or else a copy of our own."""
    home = ROOT / ".uv"
    scripts = os.pathsep.join(str(home / name) for name in ("bin", "Scripts"))
    if uv := shutil.which("uv") or shutil.which("uv", path=scripts):
        return uv
    print("Fetching uv, which installs everything else.", flush=True)
    quiet = subprocess.DEVNULL
    # Some Pythons come with venv and no pip, and some with pip and no venv.
    if subprocess.call([sys.executable, "-m", "venv", home], stdout=quiet, stderr=quiet) == 0:
        pip = [str(shutil.which("python", path=scripts)), "-m", "pip", "install"]
    else:
        shutil.rmtree(home, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--target", str(home)]
    subprocess.call([*pip, "--quiet", "uv"])
    return shutil.which("uv", path=scripts) or sys.exit(
        "Could not fetch uv. Check your connection. On Debian or Ubuntu, Python also needs: "
        "sudo apt install python3-venv"
    )


def main(arguments: list[str]) -> int:
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments = ["lab", *arguments]
    task, *extra = arguments
    if task not in TASKS:
        print(__doc__)
        return 0 if task in ("-h", "--help") else sys.exit(f"There is no task called {task!r}.")
    uv = find_uv()
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the tool to answer
    for command in TASKS[task]:
        if status := subprocess.call([uv, "run", *command, *extra], cwd=ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
