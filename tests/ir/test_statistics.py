"""The operators that graphs have beyond DMath's 50."""

import contextlib
import io
from fractions import Fraction

import pytest

from neurosym import QuantityGraph, solve_graph, solve_tree
from neurosym.compiler.lowerings import lower
from neurosym.errors import LoweringError, TreeError

CASES = [
    ("factorial(5)", Fraction(120), "120"),
    ("factorial(0)", Fraction(1), "1"),
    ("list_median([9, 2, 4])", Fraction(4), "4"),
    ("list_median([9, 2, 4, 5]) + list_range([1, 3])", Fraction(13, 2), "6.5"),
    ("list_median(list_odd(1, 7))", Fraction(4), "4"),
    ("2 * list_range([3.5, -1, 2])", Fraction(9), "9"),
    ("list_mode([4, 1, 4, 2])", Fraction(4), "4"),
    ("list_mode([7, 0.5, 7, 0.5, 3])", (Fraction(1, 2), Fraction(7)), "[0.5, 7]"),
    ('list_mode(["red", "tan", "red"])', "red", "red"),
]


@pytest.mark.parametrize(("call", "answer", "printed"), CASES)
def test_graph_program_and_tree_agree(call, answer, printed):
    graph = QuantityGraph.from_notation(f"x = {call}; ask x")
    solution = solve_graph(graph)
    assert (solution.status, solution.answer) == ("solved", answer)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(lower(graph, "python"), {})  # noqa: S102
    assert output.getvalue().strip() == printed
    if "mode" in call:
        with pytest.raises(LoweringError):
            lower(graph, "tree")
    else:
        assert solve_tree(lower(graph, "tree")).answer == answer


@pytest.mark.parametrize(
    ("call", "status"),
    [
        ("factorial(-1)", "inconsistent"),
        ("factorial(2.5)", "inconsistent"),
        ("factorial(10 ^ 9)", "limit"),
        ("list_mode([1, 2, 3])", "inconsistent"),
        ("list_median(list_odd(2, 2))", "inconsistent"),
        ('list_range(["a", 2])', "inconsistent"),
    ],
)
def test_no_value(call, status):
    assert solve_graph(f"x = {call}; ask x").status == status


def test_trees_keep_their_own_operators():
    with pytest.raises(TreeError) as caught:
        solve_tree("5 [OP_FACTORIAL]")
    assert (caught.value.position, caught.value.token) == (2, "[OP_FACTORIAL]")
