import argparse
import shutil
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import networkx
import pytest

from neurosym.cli import compile as command
from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution, Status

GRAPH = "had = 12\nChange.Decrease(start=had, delta=3, result=left)\nask left\n"
AWKWARD = 'a "b" <i>&amp; \\N 사과\\'


@pytest.fixture
def run(capsys):
    def run(*words):
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        assert command.run(parser.parse_args(words)) == 0
        return capsys.readouterr()

    return run


@pytest.fixture
def awkward(tmp_path):
    graph = QuantityGraph(f"{AWKWARD}\x00")
    graph.add_quantity("node", 0.5, unit="</data>")
    graph.add_operator("mul", ["node", "node"], "edge", clause=(0, len(graph.text)))
    graph.ask("edge")
    (tmp_path / "graph.json").write_text(graph.to_json(), encoding="utf-8")
    return str(tmp_path / "graph.json")


@pytest.mark.parametrize(
    ("target", "part"),
    [
        ("graph", GRAPH),
        ("sympy", "Eq(had, left + 3)"),
        ("smtlib", "(get-value (left))"),
        ("tree", "12 3 [OP_SUB]\n"),
        ("python", "left = had - 3\nprint(left)\n"),
        ("dot", 'label="Change.Decrease"'),
        ("graphml", '<data key="label">had = 12</data>'),
        ("json", '"sense": "Change.Decrease"'),
    ],
)
def test_every_target(run, tmp_path, target, part):
    (tmp_path / "graph.txt").write_text(GRAPH)
    assert part in run("--graph", str(tmp_path / "graph.txt"), "--to", target).out


def test_a_tree(run):
    assert run("--tree", "7 2 [FDIV]", "--to", "python").out == "answer = 7 // 2\nprint(answer)\n"


def test_text_goes_through_the_solver(run, monkeypatch):
    readings = {
        "clear": solve_graph(GRAPH),
        "vague": solve_graph("a + b = 3; ask a"),
        "hello": Solution(Status.UNSUPPORTED, reason="there is no question"),
    }
    module = SimpleNamespace(Solver=lambda model, lang: SimpleNamespace(solve=readings.get))
    monkeypatch.setitem(sys.modules, "neurosym.api", module)
    assert run("clear") == (GRAPH, "")
    assert run("vague").err.startswith("This reading is underdetermined: ")
    with pytest.raises(NeurosymError, match="no tree exists"):
        run("vague", "--to", "tree")
    with pytest.raises(NeurosymError, match="there is no question"):
        run("hello")


def test_graphml_keeps_text_as_text(run, awkward):
    graph = networkx.parse_graphml(run("--graph", awkward, "--to", "graphml").out)
    assert graph.nodes["n0"]["clause"] == graph.graph["text"] == f"{AWKWARD}\ufffd"
    assert (graph.nodes["q0"]["value"], graph.nodes["q0"]["unit"]) == ("0.5", "</data>")
    assert graph.nodes["q1"]["asked"] is True
    assert graph.number_of_edges("q0", "n0") == 2


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_text_as_text(run, awkward):
    source = run("--graph", awkward, "--to", "dot").out.encode()
    drawn = subprocess.run(["dot", "-Tsvg"], input=source, capture_output=True, check=True)
    texts = {text.text for text in ElementTree.fromstring(drawn.stdout).iterfind(".//{*}text")}
    assert {f"{AWKWARD}\ufffd", "node = 0.5 (</data>)", "edge"} <= texts


def test_an_answer_that_the_graph_does_not_give_is_named(run):
    assert run("What time is 50 minutes after 4:15 p.m.?").err.endswith("5:05 p.m.\n")
    assert not run("Expand (x + 2)(x - 3)").err
