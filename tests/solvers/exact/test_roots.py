"""Irrational roots: an answer's digits are right, and a lowering agrees or refuses."""

import contextlib
import io
import random
from fractions import Fraction

import pytest
import sympy

from neurosym import QuantityGraph, solve_graph, solve_tree
from neurosym.compiler.lowerings import lower
from neurosym.errors import LoweringError
from neurosym.ir.operators.python_helpers import show

read = QuantityGraph.from_notation
THREE = "a = 3^(1/2); b = a^2; "


def printed(graph):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(lower(graph, "python"), {})  # noqa: S102
    return output.getvalue().strip()


@pytest.mark.parametrize("target", ["python", "tree"])
@pytest.mark.parametrize(
    "rest",
    [
        "c = floor(b); ask c",
        "ask ceil(6 - b)",
        "ask round(b / 2)",
        "ask 2 * b // 3",
        "ask mod(b, 3)",
        "ask 1 / (b - 3)",
        "ask b / 200",
        "ask (b - 3) * 10^45",
        "ask len(list_less([b, 1], 3))",
        "ask list_find_num([b, 3], 3)",
        "b < 3; ask a",
        "b = 4; ask a",
        "count a; ask b",
    ],
)
def test_a_lowering_refuses_where_a_cut_root_would_change_the_answer(rest, target):
    with pytest.raises(LoweringError):
        lower(read(THREE + rest), target)


@pytest.mark.parametrize("target", ["sympy", "smtlib"])
def test_no_cut_root_is_stated_as_a_fact(target):
    with pytest.raises(LoweringError):
        lower(read(THREE + "c = max(b, 1); ask c"), target)


@pytest.mark.parametrize(
    ("rest", "text"),
    [("ask b", "3"), ("ask floor(10 * a)", "17"), ("ask list_index([1, a], max(1, a))", "2")],
)
def test_a_lowering_is_written_where_the_root_leaves_no_doubt(rest, text):
    graph = read(THREE + rest)
    assert printed(graph) == show(solve_tree(lower(graph, "tree")).answer) == text


def test_a_tree_is_solved_exactly():
    solution = solve_tree("3 1/2 [POW] 2 [POW] 1 [FLOOR]")
    assert (solution.answer, solution.is_exact) == (3, True)


@pytest.mark.parametrize("backend", ["auto", "z3", "tree"])
@pytest.mark.parametrize("zeros", [15, 200])
def test_a_tiny_answer_keeps_its_digits(zeros, backend):
    solution = solve_graph(f"a = 2^(1/2) / 10^{zeros}; ask a", backend)
    assert solution.to_dict()["answer"] == f"0.{'0' * (zeros - 1)}141421356237"
    assert not solution.is_exact


def test_sums_of_many_roots():
    roots = "2^(1/2) + 3^(1/2) + 5^(1/2) + 7^(1/2)"
    solution = solve_graph(f"ask {roots}")
    assert (solution.status, solution.answer) == ("solved", Fraction("8.028083658506"))
    assert solution.steps[-1].value == solution.answer
    floored = solve_graph(f"x = {roots}; x > 8; ask floor(x)")
    assert (floored.status, floored.answer, floored.is_exact) == ("solved", 8, True)
    assert "x" not in floored.values


def test_random_expressions_against_sympy():
    rng = random.Random(0)
    for _ in range(25):
        text, exact = "1", sympy.Integer(1)
        for prime in rng.sample([2, 3, 5, 7, 11, 13], 5):
            degree, sign = rng.choice([2, 3]), rng.choice("+-*/")
            root = sympy.root(prime, degree)
            text = f"({text}) {sign} {prime}^(1/{degree})"
            exact = {"+": exact + root, "-": exact - root, "*": exact * root, "/": exact / root}[
                sign
            ]
        truth = Fraction(str(exact.evalf(40)))
        assert abs(solve_graph(f"ask {text}").answer - truth) <= min(1, abs(truth) * 10) / 10**12
        assert printed(read(f"ask {text}")) == show(truth)
