"""Solves the graph of one candidate reading."""

from __future__ import annotations

from neurosym.ir.budget import DEFAULT_WORK
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import SchemaNode
from neurosym.ir.schemas import Domain
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution, Status

# In DMath's trees these search only up to 50, and count equal cards as different.
_TREE_OPERATORS = ("num_unk_solver", "list_get_perm", "list_get_product")


def solve_reading(graph: QuantityGraph, work: int = DEFAULT_WORK) -> Solution:
    solution = solve_graph(graph, work=work)
    if solution.status is Status.UNDERDETERMINED:
        solution = _positive_root(graph, work) or solution
    if any(node.label in _TREE_OPERATORS for node in graph.nodes):
        from neurosym.solvers.rules.tree_habits import without_tree_habits

        return without_tree_habits(solution, work)
    return solution


def _positive_root(graph: QuantityGraph, work: int) -> Solution | None:
    """With a fact for each unknown, what leaves the answer open is a quadratic's second root."""
    unknowns = [name for name, quantity in graph.quantities.items() if quantity.value is None]
    if len(graph.nodes) < len(unknowns):
        return None
    restricted = graph.copy()
    for node in graph.nodes:
        if isinstance(node, SchemaNode):
            for name in set(node.names).intersection(unknowns):
                restricted.restrict(name, Domain.POSITIVE)
    solution = solve_graph(restricted, work=work)
    return solution if solution.status is Status.SOLVED else None
