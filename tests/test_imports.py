"""Imports run one way. The rules are in pyproject.toml."""

import subprocess
import sys

from tests.lessons import ROOT


def test_the_import_rules_hold():
    code = "from importlinter.cli import lint_imports; exit(lint_imports(no_cache=True))"
    done = subprocess.run([sys.executable, "-Xutf8", "-c", code], cwd=ROOT, capture_output=True)
    assert done.returncode == 0 and b"6 kept" in done.stdout, done.stdout.decode()
