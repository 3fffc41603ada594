import json
import random
from fractions import Fraction
from types import SimpleNamespace

import pytest

from neurosym.datasets.reader import Problem, read_problems
from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.schemas import Sense
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.fingerprints import fingerprint
from neurosym.parsers.neural.frames import SHAPES, Frame
from neurosym.training.alignment import derive
from neurosym.training.config import Source
from neurosym.training.data import sources
from neurosym.training.senses import __main__ as command
from neurosym.training.senses.labels import read_families, read_step_labels
from neurosym.training.senses.relations import SolvedSchema, with_frames

ATE = "Bo had 9 figs and has 5 left. How many did he eat?"
TWO_STEPS = "Bo had 20 figs, ate 3 and picked 8. How many has he now?"


def source_of(tmp_path, *rows):
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return sources.ProblemSource(Source(path=path.name), tmp_path, get_language("en"))


@pytest.mark.parametrize(
    ("values", "frame"),
    [
        ((Sense.DECREASE, 5, 4, 9), Frame(Sense.DECREASE, "start", "result", "delta")),
        ((Sense.DIFFERENCE, 4, 5, 9), Frame(Sense.DIFFERENCE, "larger", "difference", "smaller")),
        ((Sense.DECREASE, 5, 3, 8), None),
        ((Sense.RATIO, 5, 4, 9), None),
        ((Sense.INCREASE, 9, 5, 4), None),
    ],
)
def test_a_label_must_fit_the_step(values, frame):
    (derivation,) = derive(Problem(ATE, Fraction(4), equation="9-5"))
    assert with_frames(derivation, [SolvedSchema(*values)]).asked.frame == frame


def test_a_graph_teaches_its_senses(tmp_path):
    graph = (
        "Change.Decrease(start=20, delta=3, result=left)\n"
        "Change.Increase(start=left, delta=8, result=now)\nask now"
    )
    source = source_of(tmp_path, {"question": TWO_STEPS, "answer": 25, "graph": graph})
    last = source.draw(random.Random(0)).derivations[0].asked
    assert last.frame == Frame(Sense.INCREASE, "start", "delta", "result")
    assert last.args[0].frame == Frame(Sense.DECREASE, "start", "delta", "result")


def test_labels_reach_the_order_of_steps_that_they_describe(tmp_path, monkeypatch):
    key = fingerprint(TWO_STEPS)
    path = tmp_path / "labels.txt"
    path.write_text(
        f"# A comment\nversion 1\n{key} Change.Decrease 17 3 20\n{key} Change.Increase 17 8 25\n"
        f"{fingerprint(ATE)} faulty\n"
    )
    monkeypatch.setattr(sources, "read_step_labels", lambda: read_step_labels(path))
    source = source_of(
        tmp_path,
        {"question": TWO_STEPS, "answer": 25, "equation": "20+8-3"},
        {"question": ATE, "answer": 14, "equation": "9+5"},
    )
    assert source.fingerprints == {key}
    drawn = [derivation.asked for derivation in source.draw(random.Random(1)).derivations]
    senses = [(last.args[0].frame.sense, last.frame.sense) for last in drawn if last.frame]
    assert senses == [(Sense.DECREASE, Sense.INCREASE)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version 2", "must begin with `version 1`"),
        ("version 1\nabc Change.Sideways 1 2 3", "line 2"),
        ("version 1\n\nabc Change.Increase 1 2", "line 3"),
        ("version 1\nabc Other 1 2 3", "line 2"),
    ],
)
def test_bad_label_files(tmp_path, text, message):
    (tmp_path / "labels.txt").write_text(text)
    for read in (read_step_labels, read_families):
        with pytest.raises(NeurosymError, match=message):
            read(tmp_path / "labels.txt")


def test_shipped_labels_hold_and_keep_clear_of_the_dev_sample():
    labels = read_step_labels()
    assert len(labels.relations) > 600
    for relations in labels.relations.values():
        for sense, first, second, total in relations:
            assert total == (first + second if SHAPES[sense].op == "add" else first * second)
    assert labels.relations.keys().isdisjoint(read_families())


def test_shipped_labels_belong_to_their_splits(data_dir):
    def keys(*names):
        return {fingerprint(p.question) for name in names for p in read_problems(data_dir / name)}

    assert read_step_labels().relations.keys() <= keys("mawps/train.json", "dmath/train.json")
    assert read_families().keys() <= keys("svamp/dev.json", "asdiv/dev.xml")


def test_the_command_scores_only_labelled_problems(tmp_path, monkeypatch, capsys):
    change = "Change.Decrease(start=9, delta=x, result=5)\n"
    graphs = {"a": change, "b": change, "c": change + "Combine.Product(factors=[x, 2], product=y)"}

    def solve_many(texts):
        read = QuantityGraph.from_notation
        return [SimpleNamespace(graph=read(graphs[t]) if t in graphs else None) for t in texts]

    monkeypatch.setattr(command, "Solver", lambda model: SimpleNamespace(solve_many=solve_many))
    rows, labels = tmp_path / "rows.jsonl", tmp_path / "labels.txt"
    rows.write_text("\n".join(json.dumps({"question": text, "answer": 4}) for text in "abcde"))
    families = {"a": "Change", "b": "Compare", "c": "Change", "d": "Change"}
    labels.write_text("version 1\n" + "".join(f"{fingerprint(q)} {families[q]}\n" for q in "abcd"))
    assert command.main([str(rows), "--labels", str(labels)]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "25.0% (1 of 4 " in lines[0]
    assert {"Always Change: 75.0%", "Change 1 0 0 0 1 1", "Compare 1 0 0 0 0 0"} <= set(lines)
    with pytest.raises(SystemExit):
        command.main([str(rows)])
    assert "has a label" in capsys.readouterr().err
