"""python3 run.py benchmark [PART ...]: prints Markdown tables."""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

PARTS = ["speed", "guards", "scaling", "lessons", "marking", "redraw"]

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"
if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark called {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")

libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "matplotlib", "jupyterlab"))
print(f"Python {platform.python_version()}, {libraries}, {platform.machine()}")
for part in sys.argv[1:] or PARTS:
    header, *rows = import_module(f"tests.benchmarks.{part}").table()
    print(f"\n### {part}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(row), "|", flush=True)
