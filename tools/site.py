"""Build the course as a static website: pages to read, and JupyterLite to run the notebooks."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from html import escape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from .notebooks import NOTEBOOKS, ROOT, Refused, course, parse, tags, to_bytes
from .private import check_not_published, keep_from_git
from .refresh import holds_answers

_STAMP = ".nojekyll"  # GitHub Pages would otherwise drop the folders whose names begin with _


def build(out: Path, repository: str, pyodide: Path | None) -> None:
    """An earlier site is replaced only once the new one is whole."""
    check_not_published(out)
    ours = (out / _STAMP).exists() and (out / "lite").is_dir() and not (out / ".git").exists()
    if out.exists() and any(out.iterdir()) and not ours:
        raise Refused(f"{out} holds files that are not an earlier site. Choose another --out.")
    for path in course():
        if holds_answers(parse(path.read_bytes())):
            raise Refused(f"{path} holds answers. Move it, or run: python3 run.py refresh --blank")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        _build_pages(work, repository)
        _build_lite(work, pyodide)
        (work / "site" / _STAMP).touch()
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(work / "site", out)
    keep_from_git(out)


def _run(folder: Path, *command: str | Path) -> None:
    done = subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True)
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace")[-3000:]
        raise Refused(f"{command[0]} failed:\n{said}")


def _build_pages(work: Path, repository: str) -> None:
    source = shutil.copytree(ROOT / "etc/site", work / "pages")
    files = [
        ROOT / "README.md",
        ROOT / "LICENSE",
        *ROOT.glob("docs/*.md"),
        *ROOT.glob("docs/*.png"),
    ]
    for path in [*files, *course()]:
        page = source / path.relative_to(ROOT)
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_bytes(path.read_bytes() if path in files else _for_reading(path, repository))
    _run(work, "sphinx", "--fail-on-warning", "-q", "-d", "doctrees", "pages", "site")


def _for_reading(path: Path, repository: str) -> bytes:
    """The notebook with its answers folded, and with links under its title."""
    notebook, name = parse(path.read_bytes()), quote(path.relative_to(NOTEBOOKS).as_posix())
    lite = "../" * (name.count("/") + 1) + "lite"
    links = [
        f'<a href="{lite}/lab/index.html?path={name}">Run in your browser</a>',
        f'<a href="{lite}/files/{name}" download>Download</a>',
    ]
    if repository:
        binder = f"https://mybinder.org/v2/gh/{repository}/HEAD?urlpath=lab/tree/notebooks/{name}"
        links.append(f'<a href="{escape(binder)}">Run on Binder</a>')
    title, _, rest = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f'{title}\n\n<p class="launch">{" ".join(links)}</p>\n{rest}'
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if cell.cell_type == "markdown":  # Jupyter keeps a heading's capitals in its anchor
            cell.source = re.sub(r"\.ipynb#[\w-]+", lambda link: link[0].lower(), cell.source)
        elif "answer" in tags(cell):
            cell.metadata.tags.append("hide-output")
            cell.outputs = [output for output in cell.outputs if output.get("data", True)]
    return to_bytes(notebook)


def _build_lite(work: Path, pyodide: Path | None) -> None:
    """The kernel loads our wheel from the site as it starts, and never turns to PyPI."""
    widgets = (f"{name}=={version(name)}" for name in ("ipywidgets", "comm"))
    _run(work, "pip", "wheel", "--no-deps", "--wheel-dir", "wheels", ROOT, *widgets)
    # These paths start from the kernel's worker, in extensions/@jupyterlite/NAME/static/.
    wheels = [f"../../../../wheels/{path.name}" for path in sorted(work.glob("wheels/*.whl"))]
    kernel = {
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": ["numpy", "matplotlib", "tqdm", *wheels]},
    }
    settings = {
        "appName": "cardlab",
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    for path in course():
        copy = work / "lite/files" / path.relative_to(NOTEBOOKS)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (work / "lite/jupyter-lite.json").write_text(json.dumps(config), "utf-8")
    options = ["--apps=lab", "--no-sourcemaps", f"--output-dir={work / 'site/lite'}"]
    if pyodide:
        shutil.copytree(pyodide, work / "lite/static/pyodide")
    _run(work / "lite", "jupyterlite_core", "build", *options)
    shutil.move(work / "wheels", work / "site/lite/wheels")


def _serve(folder: Path, port: int) -> None:
    handler = partial(SimpleHTTPRequestHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", port), handler) as server, suppress(KeyboardInterrupt):
        print(f"Open http://127.0.0.1:{server.server_port}/ and stop with Ctrl+C.", flush=True)
        server.serve_forever()


def _repository(text: str) -> str:
    if not (found := re.fullmatch(r"(?:https://github\.com/)?([\w-]+/[\w.-]+?)(?:\.git|/)?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a GitHub repository. Give OWNER/REPO.")
    return found[1]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python3 run.py site", description=__doc__)
    add = parser.add_argument
    add("--out", metavar="FOLDER", type=Path, default=ROOT / "site", help="site/ in the course")
    add("--repo", metavar="OWNER/REPO", type=_repository, help="on GitHub, for Binder links")
    add("--pyodide", metavar="FOLDER", type=Path, help="a copy of Pyodide to serve, not its CDN's")
    add("--serve", action="store_true", help="then preview it on localhost")
    add("--port", type=int, default=8000, help="for --serve (8000)")
    options = parser.parse_args(arguments)
    try:
        print("Building the site. This takes about a minute.", flush=True)
        build(options.out.resolve(), options.repo, options.pyodide)
        print(f"Wrote {options.out}.")
        if options.serve:
            _serve(options.out, options.port)
    except (Refused, ValueError, OSError, OverflowError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
