from collections import Counter

import pytest

from cardlab.exercises import checker


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch):
    monkeypatch.setattr(checker, "_latest", {})
    monkeypatch.setattr(checker, "_added", {})
    monkeypatch.setattr(checker, "_hints_given", Counter())
