"""Solves a reading that a person has edited, and ties it to the problem's words."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction

from neurosym.compiler.discourse import make_parse
from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Node, Span
from neurosym.ir.notation.tokens import tokenize
from neurosym.lang.registry import language_of
from neurosym.parsers.neural.clauses import Clause
from neurosym.parsers.parse import Parse
from neurosym.parsers.text.mentions import Mention, find_mentions
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.sheets.parts import in_parts, with_written
from neurosym.solvers.solution import Solution
from neurosym.views.marked_text import stem_of


def solve_edit(reading: Solution, notation: str) -> Solution:
    """The notation has no offsets, so they come from the `reading` that it was edited from."""
    # First as it was typed, so that a mistake is reported at its own column.
    graph = QuantityGraph.from_notation(notation)
    if (spaced := _with_divisions(notation, reading)) != notation:
        graph = QuantityGraph.from_notation(spaced)
    if graph.asked is None:
        raise NeurosymError("Say what the problem asks for, in a last line such as: ask total")
    text = graph.text = reading.question or ""
    earlier = reading.graph or QuantityGraph()
    _anchor_quantities(graph, earlier, text)
    parse = reading.parse
    if parse is not None:
        clauses = _clauses(parse)
        spans = [clause.span for clause in clauses]
        graph.nodes = [replace(n, clause=_clause_of(n, graph, earlier, spans)) for n in graph.nodes]
        parse = make_parse(text, clauses, graph, None)
    # The model's confidence was in another reading, and says nothing of this one.
    solution = replace(solve_graph(graph), parse=parse, confidence=None)
    language = language_of(text)
    return in_parts(with_written(solution, language), language)


def _with_divisions(notation: str, reading: Solution) -> str:
    """To the notation `84/6` is one number, 14. Here it divides, if the problem has 84 or 6."""
    text = reading.question or ""
    stated = {mention.value for mention in _mentions(text)}
    givens = {q.value for q in reading.graph.quantities.values()} if reading.graph else set()
    tokens = list(tokenize(notation))
    for top, slash, bottom in reversed(list(zip(tokens, tokens[1:], tokens[2:], strict=False))):
        if (top.kind, slash.text, bottom.kind) != ("number", "/", "number") or not bottom.value:
            continue
        assert isinstance(top.value, Fraction) and isinstance(bottom.value, Fraction)
        value = top.value / bottom.value
        is_printed = re.search(rf"(?<![\d.]){re.escape(f'{top.text}/{bottom.text}')}(?!\d)", text)
        is_fraction = value.denominator == bottom.value != 1 and value in stated | givens
        if {top.value, bottom.value} & stated and not (
            is_fraction or is_printed and value in stated
        ):
            notation = f"{notation[: slash.start]} / {notation[slash.end :]}"
    return notation


def _mentions(text: str) -> list[Mention]:
    in_stem = set(stem_of(text).offsets)
    return [mention for mention in find_mentions(text) if mention.start in in_stem]


def _anchor_quantities(graph: QuantityGraph, earlier: QuantityGraph, text: str) -> None:
    """A quantity keeps its words if it keeps its name and value. A new one takes a free number."""
    new = []
    for name, quantity in graph.quantities.items():
        before = earlier.quantities.get(name)
        if before is not None and before.value == quantity.value and earlier.text == text:
            graph.quantities[name] = replace(quantity, span=before.span)
        elif quantity.value is not None:
            new.append(quantity)
    taken = {quantity.span for quantity in graph.quantities.values()}
    mentions = _mentions(text) if new else []
    for quantity in new:
        spans = [(m.start, m.end) for m in mentions if m.value == quantity.value]
        if span := next((span for span in spans if span not in taken), None):
            graph.quantities[quantity.name] = replace(quantity, span=span)
            taken.add(span)


def _clause_of(
    node: Node, graph: QuantityGraph, earlier: QuantityGraph, clauses: list[Span]
) -> Span | None:
    """That of the earlier node over the same quantities, or else of its last number."""
    for before in earlier.nodes:
        if set(before.names) == set(node.names) and before.clause in clauses:
            return before.clause
    told = [span[0] for name in node.names if (span := graph.quantities[name].span)]
    return next((c for c in reversed(clauses) if told and c[0] <= max(told)), None)


def _clauses(parse: Parse) -> list[Clause]:
    connectives = {
        relation.arg2: (relation.connective.start, relation.connective.end)
        for relation in parse.relations
        if relation.connective
    }
    return [
        Clause(range(0), (clause.start, clause.end), connectives.get(index))
        for index, clause in enumerate(parse.clauses)
    ]
