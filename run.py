"""Sets up and runs the course, with nothing installed but Python 3.11 or later.

    python3 run.py              open the course in JupyterLab
    python3 run.py test         run every test, the notebooks included
    python3 run.py refresh      run the notebooks and store their outputs
    python3 run.py mark SHEET HANDED_IN --out FOLDER    mark a class
    python3 run.py key --out FOLDER                     write the answer key
    python3 run.py site         build the website; --serve previews it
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
VENV = ROOT / ".venv"
COURSE_ONLY = ["--no-group", "test"]
# The tasks that run in this folder, each a list of arguments for "uv run".
TASKS = {
    "lab": [[*COURSE_ONLY, "jupyter", "lab", "--ServerApp.root_dir=.", "notebooks/00-start.ipynb"]],
    "test": [["pytest"]],
    "benchmark": [["python", "-m", "tests.benchmarks"]],
    "lint": [["--group", "lint", "ruff", "check"], ["--group", "lint", "mypy"]],
}
# The instructor's tools, which run where the command was typed. -P keeps files there from
# being imported.
TOOLS = {
    name: [[*COURSE_ONLY, "python", "-P", "-m", f"tools.{name}"]]
    for name in ["refresh", "mark", "key"]
}
# JupyterLite's extensions would get into JupyterLab, so the site has an environment of its own.
TOOLS["site"] = [["--isolated", "--group", "site", *COURSE_ONLY, "python", "-Pm", "tools.site"]]


def works(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def program(name: str, home: Path) -> str | None:
    """The program of that name in an environment, if it is there and starts."""
    found = shutil.which(name, path=os.pathsep.join([str(home / "bin"), str(home / "Scripts")]))
    return found if found and works(found, "--version") else None


def find_uv() -> str:
    """uv from the PATH, or else a copy of our own."""
    home = ROOT / ".uv"
    if uv := shutil.which("uv") or program("uv", home):
        return uv
    print("Fetching uv, which installs everything else.", flush=True)
    shutil.rmtree(home, ignore_errors=True)
    # Some Pythons come with venv and no pip, and some with pip and no venv.
    if works(sys.executable, "-m", "venv", home):
        pip = [str(program("python", home)), "-m", "pip", "install"]
    else:
        shutil.rmtree(home, ignore_errors=True)
        pip = [sys.executable, "-m", "pip", "install", "--target", str(home)]
    subprocess.call([*pip, "--quiet", "uv"])
    return program("uv", home) or sys.exit(
        "Could not fetch uv. Check your connection. On Debian or Ubuntu, Python also needs: "
        "sudo apt install python3-venv"
    )


def set_up(uv: str) -> None:
    """Make .venv afresh, unless it was finished in this very folder: it can't be moved."""
    stamp, here = VENV / "finished-in", os.fsencode(ROOT)
    if stamp.is_file() and stamp.read_bytes() == here and program("python", VENV):
        return
    shutil.rmtree(VENV, ignore_errors=True)
    if subprocess.call([uv, "sync", *COURSE_ONLY], cwd=ROOT):
        sys.exit("The set-up did not finish. Check your connection, and run this again.")
    stamp.write_bytes(here)


def main(arguments: list[str]) -> int:
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments = ["lab", *arguments]
    task, *extra = arguments
    if task not in TASKS | TOOLS:
        print(__doc__)
        return 0 if task in ("-h", "--help") else sys.exit(f"There is no task called {task!r}.")
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(VENV)
    uv = find_uv()
    set_up(uv)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the tool to answer
    for command in (TASKS | TOOLS)[task]:
        run = [uv, "run", "--project", str(ROOT), *command, *extra]
        if status := subprocess.call(run, cwd=ROOT if task in TASKS else None):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
