import argparse
import json
from fractions import Fraction

import pytest

from neurosym.cli import evaluate
from neurosym.errors import NeurosymError
from neurosym.files.reader import read_records
from neurosym.files.writer import write_records
from neurosym.solvers.solution import Solution, Status

ROWS = [{"Problem": "One?", "Answer": 1}, {"Problem": "Two?", "Answer": 2}]


class AlwaysOne:
    def solve_many(self, texts):
        return (Solution(Status.SOLVED, Fraction(1), text, 0.9) for text in texts)

    def was_trained_on(self, question):
        return False


@pytest.fixture
def settings():
    return {}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, settings):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        evaluate, "make_solver", lambda _, **more: settings.update(more) or AlwaysOne()
    )
    write_records("a.csv", ROWS)
    write_records("b.xlsx", ROWS[:1])

    def run(*words):
        parser = argparse.ArgumentParser()
        evaluate.add_arguments(parser)
        assert evaluate.run(parser.parse_args(words)) == 0
        return capsys.readouterr().out

    return run


def test_several_files(run, tmp_path):
    out = run("a.csv", "b.xlsx", "--errors", "wrong.csv", "--plot", "p.svg")
    assert [line.split()[:3] for line in out.splitlines()[1:4]] == [
        ["a.csv", "2", "50.0%"],
        ["b.xlsx", "1", "100.0%"],
        ["pooled", "3", "66.7%"],
    ]
    (wrong,) = read_records("wrong.csv")
    assert [wrong.get(name) for name in ("question", "expected", "answer")] == ["Two?", "2", "1"]
    assert (tmp_path / "p.svg").read_text().count("<polyline") == 3


def test_options(run, settings):
    out = run("a.csv", "--json", "--limit", "1", "--perturb", "distractor", "--no-expectations")
    (figures,) = json.loads(out)["files"]
    assert (figures["n"], figures["perturbations"]["distractor"]["survived"]) == (1, 1)
    assert settings == {"expectations": False}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--errors", "a.csv"], "overwrite the input"),
        (["--errors", "no/wrong.csv"], "folder does not exist"),
        (["--plot", "p.png"], ".svg"),
        (["gone.json"], "No such file"),
    ],
)
def test_refuses_before_loading_the_model(run, settings, words, cause):
    with pytest.raises(NeurosymError, match=cause):
        run("a.csv", *words)
    assert not settings


@pytest.mark.parametrize(("options", "question"), [([], "Two?"), (["--lang", "ko"], "둘은?")])
def test_the_language_picks_the_side_of_dmath(run, tmp_path, options, question):
    sides = {"question_en": "Two?", "answer_en": 2, "question_ko": "둘은?", "answer_ko": 2}
    write_records("d.json", [sides])
    run("d.json", "--errors", "wrong.csv", *options)
    assert [row.question() for row in read_records("wrong.csv")] == [question]
    assert (tmp_path / "wrong.csv").read_bytes().startswith(b"\xef\xbb\xbf") == bool(options)
