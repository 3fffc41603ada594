import json
import logging
import shutil

import pytest

from neurosym import NeurosymError
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.fingerprints import fingerprint
from neurosym.parsers.neural.model_folder import SHIPPED, ModelFolder
from neurosym.training.config import Source
from neurosym.training.data import searching, sources
from neurosym.training.senses.labels import StepLabels

ATE = "Ida had 9 figs and ate 4. How many figs are left?"
GOT = "Ida had 9 figs and got 4 more. How many figs has she now?"
PLAIN = {"question": ATE, "answer": 5}
LUCKY = {"question": ATE, "answer": 9 * 9 * 9 * 4}
HOPELESS = {"question": ATE, "answer": 987654321987}
WORKED = {"question": GOT, "answer": 13, "equation": "9 + 4"}


@pytest.fixture
def load(tmp_path):
    def load(*rows, start=SHIPPED, **settings):
        (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        source, model = Source(path="rows.jsonl", **settings), start and ModelFolder(start)
        return sources.ProblemSource(source, tmp_path, get_language("en"), tmp_path / "c", model)

    return load


def test_answers_alone_are_searched_and_the_dropped_are_counted(load, caplog):
    source = load(PLAIN, LUCKY, HOPELESS, WORKED)
    assert source.summary == "2 of 4 problems, 1 of them from their answers alone"
    asked = source.worked(0).derivations[0].asked
    assert (asked.op, [arg.value for arg in asked.args], asked.frame) == ("sub", [9, 4], None)
    [warning] = [each.message for each in caplog.records if each.levelno == logging.WARNING]
    assert "of 3 rows with only an answer, 1 have a solution now; 1 are dropped" in warning
    assert "and 1 because no reading gives it" in warning


def test_a_file_of_lucky_rows_is_refused_with_the_cause(load):
    with pytest.raises(NeurosymError, match="no problem in .* too unlikely"):
        load(LUCKY)


def test_without_a_starting_model_the_message_says_what_to_set(load):
    with pytest.raises(NeurosymError, match='start_from = "shipped"'):
        load(PLAIN, start=None)
    assert load(PLAIN, WORKED, start=None).unsearched == 1


@pytest.mark.parametrize(
    "row",
    [
        {**PLAIN, "equation": "77 - 72"},
        {"question": ATE, "answer": "77 - 72 = <<77-72=5>>5\n#### 5"},
        {"question": ATE, "answer": None},
        {"question": f"{ATE}\nA. 5\nB. 13", "answer": "A"},
    ],
)
def test_a_solution_that_does_not_align_is_not_searched_for(load, monkeypatch, row):
    monkeypatch.setattr(sources, "search_all", None)
    assert load(row, WORKED).summary == "1 of 2 problems"


def test_a_problem_marked_faulty_is_not_searched(load, monkeypatch):
    monkeypatch.setattr(sources, "read_step_labels", lambda: StepLabels(faulty={fingerprint(ATE)}))
    assert load(PLAIN, WORKED).summary == "1 of 2 problems"


def test_a_source_may_turn_the_search_off(load):
    source = load(PLAIN, WORKED, search=False)
    assert (source.summary, source.unsearched) == ("1 of 2 problems", 0)


def test_the_search_is_kept_until_the_model_changes(load, tmp_path, monkeypatch, caplog):
    model = shutil.copytree(SHIPPED, tmp_path / "model")
    fresh = load(PLAIN, LUCKY, start=model)
    monkeypatch.setattr(searching, "find_readings", lambda *_: [])
    assert load(PLAIN, LUCKY, start=model).derived == fresh.derived
    assert caplog.text.count("1 are dropped") == 2
    with (model / "config.json").open("a") as config:
        config.write("\n")
    with pytest.raises(NeurosymError, match="2 because no reading"):
        load(PLAIN, LUCKY, start=model)
