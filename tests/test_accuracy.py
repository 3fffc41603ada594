"""Floors a few points under the shipped models' dev figures, to catch a change that harms them."""

from pathlib import Path

import pytest

import neurosym

pytestmark = pytest.mark.slow

TRAPS = Path(__file__).parent / "solvers" / "fixtures" / "traps.jsonl"


@pytest.mark.parametrize(
    ("name", "lang", "floor"),
    [
        ("svamp/dev.json", None, 0.87),
        ("gsm8k/dev.jsonl", None, 0.51),
        ("textbook/dev.jsonl", None, 0.68),
        ("exam/dev.jsonl", None, 0.83),
        ("dmath/dev.json", "ko", 0.61),
    ],
)
def test_dev_accuracy_holds(data_dir, name, lang, floor):
    assert neurosym.evaluate(data_dir / name, lang=lang).accuracy >= floor


def test_accuracy_on_our_own_traps_holds():
    assert neurosym.evaluate(TRAPS).accuracy >= 0.8
