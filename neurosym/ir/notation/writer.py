"""Writes a graph in the notation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from neurosym.ir.notation.statements import Statements, value_term
from neurosym.ir.schemas import Domain

if TYPE_CHECKING:
    from neurosym.ir.graph import QuantityGraph


def write_notation(graph: QuantityGraph) -> str:
    """Declarations, given values with their units as comments, nodes, and the question."""
    lines = [f"{domain} {', '.join(names)}" for domain, names in _declarations(graph).items()]
    for name, line in _givens(graph).items():
        unit = " ".join((graph.quantities[name].unit or "").split())
        lines.append(f"{line}  # {unit}" if unit else line)
    return "\n".join(lines + _facts(graph))


def list_statements(graph: QuantityGraph) -> list[str]:
    """Everything that a graph states, one claim an item, with nothing of where it came from."""
    declared = [f"{kind} {name}" for kind, names in _declarations(graph).items() for name in names]
    return [*declared, *_givens(graph).values(), *_facts(graph)]


def _declarations(graph: QuantityGraph) -> dict[Domain, list[str]]:
    mentioned = {graph.asked, *(name for node in graph.nodes for name in node.names)}
    declared: dict[Domain, list[str]] = {}
    for name, quantity in graph.quantities.items():
        would_be_lost = quantity.value is None and name not in mentioned
        if quantity.domain is not Domain.REAL or would_be_lost:
            declared.setdefault(quantity.domain, []).append(name)
    return declared


def _givens(graph: QuantityGraph) -> dict[str, str]:
    return {
        name: f"{name} = {value_term(quantity.value).text}"
        for name, quantity in graph.quantities.items()
        if quantity.value is not None and not quantity.is_literal
    }


def _facts(graph: QuantityGraph) -> list[str]:
    statements = Statements(graph)
    question = [] if graph.asked is None else [f"ask {statements.term(graph.asked).text}"]
    return [*statements.lines.values(), *question]
