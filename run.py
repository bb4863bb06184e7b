"""Sets up and runs the course, with nothing installed but Python 3.11 or later.

    python3 run.py              open the course in JupyterLab
    python3 run.py test         run the tests, the notebooks included
    python3 run.py refresh      run the notebooks and store their outputs
    python3 run.py mark SHEET HANDED_IN --out FOLDER    mark a class
    python3 run.py key --out FOLDER                     write the answer key
    python3 run.py site         build the website; --serve previews it
    python3 run.py benchmark    measure speed, memory and redraw times
    python3 run.py update       pin the newest versions, for the tests to try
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
VERSIONS = "etc/versions.txt"
# Each task's dependency groups, and the modules that it runs.
TASKS = {
    "lab": ("course", ["jupyterlab --ServerApp.root_dir=. notebooks/00-start.ipynb"]),
    "test": ("course test", ["pytest"]),
    "benchmark": ("course test", ["tests.benchmarks"]),
    "lint": ("course lint", ["ruff check", "mypy"]),
    "refresh": ("course", ["tools.refresh"]),
    "mark": ("course", ["tools.mark"]),
    "key": ("course", ["tools.key"]),
    "site": ("course site", ["tools.site"]),
}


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


def set_up(uv: str, home: Path, groups: list[str]) -> str:
    """The Python of an environment that holds the tested versions.

    It is made afresh unless it was finished in this very folder: an environment can't be moved.
    """
    stamp, here = home / "finished-in", os.fsencode(ROOT)
    if not (stamp.is_file() and stamp.read_bytes() == here and program("python", home)):
        print("Setting up. This takes a minute.", flush=True)
        shutil.rmtree(home, ignore_errors=True)
        subprocess.call([uv, "venv", "--quiet", home], cwd=ROOT)
    python = program("python", home)
    wanted = ["--constraint", VERSIONS, "--editable", ".", *(f"--group={name}" for name in groups)]
    install = [uv, "pip", "install", "--quiet", f"--python={python}", *wanted]
    if not python or subprocess.call(install, cwd=ROOT):
        sys.exit("The set-up did not finish. Check your connection, and run this again.")
    stamp.write_bytes(here)
    return python


def update_versions(uv: str) -> int:
    """Pin the newest versions that pyproject.toml allows, for every system, with no index named."""
    groups = (f"--group={name}" for name in ("course", "test", "lint", "site"))
    plain = ["--quiet", "--no-header", "--no-annotate", "--universal", "--python-version=3.11"]
    pin = [uv, "pip", "compile", "pyproject.toml", *groups, *plain, "--upgrade", "-o", VERSIONS]
    return subprocess.call(pin, cwd=ROOT)


def main(arguments: list[str]) -> int:
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        arguments = ["lab", *arguments]
    task, *extra = arguments
    if task == "update":
        return update_versions(find_uv())
    if task not in TASKS:
        print(__doc__)
        return 0 if task in ("-h", "--help") else sys.exit(f"There is no task called {task!r}.")
    groups, modules = TASKS[task]
    # JupyterLite's extensions would get into JupyterLab, so the site has an environment apart.
    python = set_up(find_uv(), ROOT / (".venv-site" if task == "site" else ".venv"), groups.split())
    os.environ["PATH"] = os.pathsep.join([os.path.dirname(python), os.environ.get("PATH", "")])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the tool to answer
    for module in modules:
        # A tool runs where the command was typed, and -P keeps files there from being imported.
        is_tool = module.startswith("tools.")
        command = [python, "-Pm" if is_tool else "-m", *module.split(), *extra]
        if status := subprocess.call(command, cwd=None if is_tool else ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
