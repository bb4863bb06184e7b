"""Pickles made by version 1.0 name modules that have since moved."""

import sys
from types import ModuleType


def answer_to(module: ModuleType, *old_paths: str) -> None:
    for path in old_paths:
        sys.modules[path] = module
