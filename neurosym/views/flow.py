"""Which way each edge of a graph points when it is drawn in the order of solving."""

from __future__ import annotations

from collections.abc import Iterator

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Node
from neurosym.solvers.solution import Solution


def solving_order(solution: Solution, graph: QuantityGraph) -> list[tuple[Node, str | None]]:
    """Every node, with the quantity that it leads to. Its other quantities come before it.

    Facts that were solved together, or not at all, have no order of their own. They are drawn
    as one would write them: take an unknown, and express the rest by it.
    """
    placed = {name for name, quantity in graph.quantities.items() if quantity.value is not None}
    waiting = {id(node): node for node in graph.nodes}
    order: list[tuple[Node, str | None]] = []
    for step in solution.steps:
        nodes = [waiting.pop(id(n)) for n in step.together or (step.node,) if id(n) in waiting]
        order += _in_turn(nodes, placed, ())
    return order + list(_in_turn(list(waiting.values()), placed, solution.missing, graph.asked))


def _in_turn(
    nodes: list[Node], placed: set[str], missing: tuple[str, ...], asked: str | None = None
) -> Iterator[tuple[Node, str | None]]:
    placed.update(name for name in missing if name != asked)
    while nodes:
        node = min(nodes, key=lambda node: len(set(node.names) - placed))
        unplaced = [name for name in node.names if name not in placed]
        if asked in unplaced:
            unplaced.append(asked)
        nodes = [other for other in nodes if other is not node]
        placed.update(unplaced)
        yield node, unplaced[-1] if unplaced else None
