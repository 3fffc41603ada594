"""Writes a graph in the notation."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from neurosym.ir.notation.statements import Statements, is_intermediate, value_term
from neurosym.ir.schemas import Domain
from neurosym.ir.values import format_literal

if TYPE_CHECKING:
    from neurosym.ir.graph import QuantityGraph
    from neurosym.ir.nodes import Quantity

_BARE = re.compile(r"\w[\w'.%°-]*(?: [\w'.%°-]+)*")


def write_notation(graph: QuantityGraph) -> str:
    """Declarations, given values, the meanings of other quantities, nodes, and the question."""
    lines = [f"{domain} {', '.join(names)}" for domain, names in _declarations(graph).items()]
    givens = _givens(graph)
    lines += [line + _meaning(graph.quantities[name]) for name, line in givens.items()]
    lines += [
        name + _meaning(quantity)
        for name, quantity in graph.quantities.items()
        if quantity.meaning and name not in givens and not is_intermediate(name)
    ]
    return "\n".join(lines + _facts(graph))


def _meaning(quantity: Quantity) -> str:
    entries = [
        f"{key}: {words if _BARE.fullmatch(words) else format_literal(words)}"
        for key, words in quantity.meaning.items()
    ]
    return f" {{{', '.join(entries)}}}" if entries else ""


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
