import pytest

from neurosym import QuantityGraph, solve_graph
from neurosym.compiler.lowerings import lower
from neurosym.errors import LimitError
from neurosym.ir.budget import Budget
from neurosym.solvers.exact.graph_solver import settle
from neurosym.solvers.exact.knowledge import Knowledge


@pytest.mark.parametrize(
    "graph",
    [
        "a = list_arange(1, 100000, 1); ask a",
        "ask list_more(list_arange(1, 9000, 1), 3)",
        "a = 10^3000; ask [a, a, a, a, a, a, a]",
        f"a = '{'x' * 20_001}'; ask a",
    ],
    ids=["range", "filtered", "long items", "label"],
)
def test_an_answer_past_the_limit_is_refused(graph):
    solution = solve_graph(graph)
    assert (solution.status, solution.answer) == ("limit", None)
    assert "20,000 characters" in solution.reason
    with pytest.raises(LimitError):
        lower(QuantityGraph.from_notation(graph), "python")


def test_a_list_far_past_the_limit_is_never_made():
    graph, budget = QuantityGraph.from_notation("a = list_arange(1, 1500000, 1); ask a"), Budget()
    solution = settle(Knowledge(graph, "a", budget), "auto")
    assert solution.status == "limit"
    assert Budget().work - budget.work < 1000


def test_a_long_list_may_lead_to_a_short_answer():
    assert solve_graph("ask len(list_arange(1, 100000, 1))").answer == 100_000
    assert len(solve_graph("ask list_arange(1, 3000, 1)").answer) == 3000
