import io
import json
import sys
from argparse import Namespace

import pytest

from neurosym.cli.main import main
from neurosym.cli.sources import problem_text
from neurosym.ir.graph import QuantityGraph

SUM = "사과_개 = 12\nChange.Decrease(start=사과_개, delta=3, result=남은_개)\nask 남은_개"
NAME = '이름 = ["정국", "지민"]\n답 = list_get(이름, 2)\nask 답'


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Gives the bytes that a command prints, with its graph saved as Korean Windows would."""

    def run(command, graph, encoding, *options):
        (tmp_path / "g").write_bytes(graph.encode("cp949"))
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed := io.BytesIO(), encoding))
        assert main([command, "--graph", str(tmp_path / "g"), *options]) == 0
        return printed.getvalue()

    return run


@pytest.mark.parametrize(
    ("encoding", "step"),
    [
        ("utf-8", "남은_개: 12 − 3 = 9"),
        ("cp949", r"남은_개: 12 \u2212 3 = 9"),
        ("ascii", r"\ub0a8\uc740_\uac1c: 12 \u2212 3 = 9"),
    ],
)
def test_an_explanation_in_each_encoding(run, encoding, step):
    assert step in run("solve", SUM, encoding, "--explain").decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "cp949", "ascii"])
def test_json_is_legible_where_it_can_be_and_always_valid(run, encoding):
    printed = run("solve", NAME, encoding, "--json")
    assert json.loads(printed)["answer"] == "지민"
    assert printed.isascii() == (encoding != "utf-8")


@pytest.mark.parametrize("graph", [SUM, NAME])
def test_lowerings_are_utf8_and_read_back(run, graph):
    def lowered(target):
        return run("compile", graph, "ascii", "--to", target).decode()

    original = QuantityGraph.from_notation(graph)
    assert QuantityGraph.from_notation(lowered("graph")) == original
    assert QuantityGraph.from_json(lowered("json")) == original
    assert original.asked in compile(lowered("python"), "", "exec").co_names


def test_smtlib_with_hangul_names_is_solved_by_z3(run):
    import z3

    solver = z3.Solver()
    solver.from_string(run("compile", SUM, "cp949", "--to", "smtlib").decode())
    assert solver.check() == z3.sat
    assert solver.model()[z3.Real("남은_개")] == 9


@pytest.mark.parametrize("encoding", ["ascii", "utf-8"])
def test_an_argument_is_read_in_any_locale(encoding):
    given = "사과 3개".encode().decode(encoding, "surrogateescape")
    assert problem_text(Namespace(text=given)) == "사과 3개"
