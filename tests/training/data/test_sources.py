import json

import pytest

from neurosym.lang.registry import get_language
from neurosym.training.config import Source
from neurosym.training.data import sources
from neurosym.training.terms import Call, walk

ROWS = [
    {
        "question": "Bo had 9 figs and ate 2/3 of a fig. How many are left?",
        "graph": "Decrease(start=9, delta=2/3, result=r); ask r",
    },
    {"question": "Bo had 9 figs. What is his name?", "answer": "Bo"},
    {"question": "A number and its triple make 28. Find it.", "equation": "x + 3 * x = 28"},
]


@pytest.fixture
def load(tmp_path):
    for name, rows in (("a.jsonl", ROWS[:2]), ("b.jsonl", ROWS[2:]), ("notes.txt", [])):
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))
    return lambda **settings: sources.ProblemSource(
        Source(path=".", **settings), tmp_path, get_language("en"), tmp_path / "cache"
    )


def test_a_folder_gives_the_files_that_match(load):
    assert load().summary == "2 of 3 problems"
    assert load(files="b*").summary == "1 of 1 problems"


def test_cached_derivations_keep_their_terms_and_frames(load, tmp_path, monkeypatch):
    paths = sorted(tmp_path.glob("*.jsonl"))
    fresh = [sources._derive_with_senses(sources.read_problems(path)[0]) for path in paths]
    load()
    monkeypatch.setattr(sources, "_derive_with_senses", None)
    cached = [load().worked(i).derivations for i in range(2)]
    assert cached == fresh
    frames = [t.frame for t in walk(cached[0][0].asked) if isinstance(t, Call)]
    assert frames == [fresh[0][0].asked.frame] != [None]


def test_a_changed_file_is_derived_again(load, tmp_path):
    load()
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, [ROWS[0], ROWS[2]])))
    assert load().summary == "3 of 3 problems"
