import argparse
import io
import json
import sys
from dataclasses import replace

import pytest

from neurosym.cli import solve, solve_file
from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.solvers.exact.graph_solver import solve_graph

GRAPH = "Change.Decrease(start=12, delta=8.75, result=left)\nask left\n"


class OneReading:
    """Reads every text as GRAPH."""

    def solve(self, text):
        return replace(solve_graph(GRAPH), question=text, confidence=0.93)

    def solve_many(self, texts):
        return map(self.solve, texts)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for command in (solve, solve_file):
        monkeypatch.setattr(command, "make_solver", lambda args: OneReading())

    def run(*words):
        parser = argparse.ArgumentParser()
        solve.add_arguments(parser)
        assert solve.run(parser.parse_args(words)) == 0
        return capsys.readouterr()

    return run


def test_prints_answer_status_confidence_and_graph(run):
    facts, notation = run("How many?").out.split("\n\n", 1)
    assert facts.splitlines() == [
        "Answer:     3.25 (13/4)",
        "Status:     solved",
        "Confidence: 0.93",
    ]
    assert solve_graph(notation).answer == 3.25


def test_json_and_explain(run):
    result = json.loads(run("How many?", "--json", "--explain").out)
    assert (result["question"], result["answer"], result["value"]) == ("How many?", "13/4", 3.25)
    assert result["explanation"] in run("How many?", "--explain").out
    assert "explanation" not in json.loads(run("How many?", "--json").out)


@pytest.mark.parametrize("on_terminal", [True, False])
def test_reads_the_problem_from_standard_input(run, monkeypatch, on_terminal):
    typed = io.TextIOWrapper(io.BytesIO(b"How many?\n"))
    monkeypatch.setattr(typed, "isatty", lambda: on_terminal)
    monkeypatch.setattr(sys, "stdin", typed)
    printed = run("--json")
    assert json.loads(printed.out)["question"] == "How many?"
    assert ("Type a word problem" in printed.err) == on_terminal


@pytest.mark.parametrize("written", [GRAPH, QuantityGraph.from_notation(GRAPH).to_json()])
def test_graph_file(run, tmp_path, written):
    (tmp_path / "g").write_text(written, encoding="utf-16")
    assert json.loads(run("--graph", "g", "--json").out)["answer"] == "13/4"


def test_a_graph_with_no_answer_gives_the_reason(run, tmp_path):
    (tmp_path / "g").write_text("x + y = 3\nask x")
    out = run("--graph", "g").out
    assert out.startswith("Status:     underdetermined\nReason:")


@pytest.mark.parametrize("backend", ["auto", "z3"])
def test_tree(run, backend):
    out = run("--tree", "7 3 [OP_DIV]", "--backend", backend).out
    assert out.startswith("Answer:     7/3 (about 2.33333)")


def test_an_irrational_answer_is_given_as_about(run, tmp_path):
    (tmp_path / "g").write_text("ask sqrt(2)")
    assert run("--graph", "g").out.startswith("Answer:     about 1.414213562373\n")


def test_file(run, tmp_path):
    (tmp_path / "in.csv").write_text("id;story\n1;How many?\n2;a;b\n")
    printed = run("--input", "in.csv", "--output", "out.json", "--column", "story", "--explain")
    good, bad = json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))
    assert (good["id"], good["answer"], bad["status"]) == ("1", "13/4", "error")
    assert "Change.Decrease" in good["explanation"]
    assert printed.err == "2 rows: 1 solved, 1 error.\n"


def test_misuse(run):
    with pytest.raises(NeurosymError, match="--output goes with --input"):
        run("How many?", "--output", "out.csv")
    for words in (["How many?", "--tree", "1"], ["How many?", "--threshold", "90"]):
        with pytest.raises(SystemExit):
            run(*words)


@pytest.mark.parametrize("backend", ["auto", "sympy", "z3", "tree"])
def test_a_tree_past_the_limits_is_a_result_on_every_back_end(run, backend):
    assert run("--tree", "9" * 5000, "--backend", backend).out.startswith("Status:     limit")
