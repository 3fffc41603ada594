import shutil
from pathlib import Path

import pytest

from neurosym.errors import NeurosymError
from neurosym.ir.schemas import Sense
from neurosym.mathdb.tagger.runtime import DiscourseTagger


@pytest.fixture
def model():
    """A tiny tagger, trained from random weights on evaluation/fixtures/mathdb.csv."""
    return Path(__file__).parents[1] / "fixtures" / "tagger_v1"


def test_format_version_1_still_parses(model):
    parse = DiscourseTagger(model).parse(
        "A jar holds 8 beads, but Ivo loses 3 of them. How many beads remain?"
    )
    assert [(clause.start, clause.end) for clause in parse.clauses] == [(0, 20), (21, 45), (46, 68)]
    assert [relation.sense for relation in parse.relations] == [Sense.DECREASE, Sense.OTHER]
    assert parse.relations[0].connective.text == "but"


@pytest.mark.parametrize("text", ["", " \n", "?", "사과 🍎", "\x00", "Ivo keeps 9 hens. " * 150])
def test_any_text_gives_spans_of_itself(model, text):
    parse = DiscourseTagger(model).parse(text)
    assert all(text[clause.start : clause.end] == clause.text for clause in parse.clauses)
    assert (parse.clauses[-1].end if parse.clauses else 0) >= len(text.strip()) - 1
    assert len(parse.relations) == max(len(parse.clauses) - 1, 0)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("config.json", '{"kind": "tagger", "format_version": 2}', "format version 2"),
        ("reader.onnx", "cut short", "Cannot load the tagger"),
        ("cues.json", "{}", "Cannot load the tagger"),
    ],
)
def test_a_broken_folder_is_refused(model, tmp_path, name, content, message):
    copy = shutil.copytree(model, tmp_path / "copy")
    (copy / name).write_text(content)
    with pytest.raises(NeurosymError, match=message):
        DiscourseTagger(copy)


@pytest.mark.parametrize(("odds", "start"), [(1.0, 21), (-1.0, 25)])
def test_the_regression_decides_whether_arg2_includes_its_connective(model, odds, start):
    text = "A jar holds 8 beads, but Ivo loses 3 of them."
    tagger = DiscourseTagger(model)
    tagger.leading = {"bias": odds}
    assert tagger.read(text).window((0, len(text))) == ((0, 20), (start, 45), (21, 24))


def test_a_listed_connective_is_found_though_never_trained_on(model):
    text = "A jar holds 8 beads, yet Ivo loses 3 of them."
    assert DiscourseTagger(model).read(text).window((0, len(text)))[2] == (21, 24)
