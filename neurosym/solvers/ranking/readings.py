"""Solves the graph of one candidate reading."""

from __future__ import annotations

from neurosym.ir.budget import DEFAULT_WORK
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.schemas import Domain
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution

# In DMath's trees these search only up to 50, and count equal cards as different.
_TREE_OPERATORS = ("num_unk_solver", "list_get_perm", "list_get_product")


def solve_reading(graph: QuantityGraph, work: int = DEFAULT_WORK) -> Solution:
    for node in graph.nodes:
        factors = [name for role, name in node.edges if role == "factors"]
        for name in factors:
            # A story that squares an unknown means its positive root.
            if factors.count(name) > 1 and graph.quantities[name].value is None:
                graph.restrict(name, Domain.POSITIVE)
    solution = solve_graph(graph, work=work)
    if any(node.label in _TREE_OPERATORS for node in graph.nodes):
        from neurosym.solvers.rules.tree_habits import without_tree_habits

        return without_tree_habits(solution, work)
    return solution
