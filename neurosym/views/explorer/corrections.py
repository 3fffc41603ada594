"""Solves a reading that a person has edited, and turns it into a training example."""

from __future__ import annotations

from dataclasses import replace

from neurosym.compiler.discourse import make_parse
from neurosym.datasets.layouts import ROWS_VERSION
from neurosym.datasets.problems import Problem
from neurosym.files.writer import RowEncoder
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Node, Span
from neurosym.ir.values import format_readable, format_value
from neurosym.parsers.neural.clauses import Clause
from neurosym.parsers.parse import Parse
from neurosym.parsers.text.mentions import find_mentions
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution
from neurosym.training.alignment.derivations import derive


def solve_edit(reading: Solution, notation: str) -> Solution:
    """The notation has no offsets, so they come from the `reading` that it was edited from."""
    graph = QuantityGraph.from_notation(notation)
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
    return replace(solve_graph(graph), parse=parse, confidence=None)


def training_row(solution: Solution) -> str | None:
    """A line of JSON Lines as docs/datasets.md lays out, if there is a graph with an answer."""
    if solution.answer is None or solution.graph is None or solution.source != "graph":
        return None
    row = {
        "version": ROWS_VERSION,
        "question": solution.question,
        "answer": (format_value if solution.is_exact else format_readable)(solution.answer),
        "graph": solution.graph.to_notation(),
    }
    return RowEncoder("jsonl").row(row, is_first=True).decode()


def is_trainable(solution: Solution) -> bool:
    """Whether training can tie the graph to the words of the question."""
    if solution.answer is None or isinstance(solution.answer, tuple) or solution.graph is None:
        return False
    notation = solution.graph.to_notation()
    return bool(derive(Problem(solution.question or "", solution.answer, graph=notation)))


def _anchor_quantities(graph: QuantityGraph, earlier: QuantityGraph, text: str) -> None:
    """A quantity keeps its words if it keeps its name and value. A new one takes a free number."""
    new = []
    for name, quantity in graph.quantities.items():
        before = earlier.quantities.get(name)
        if before is not None and before.value == quantity.value and earlier.text == text:
            graph.quantities[name] = replace(quantity, span=before.span, unit=before.unit)
        elif quantity.value is not None:
            new.append(quantity)
    taken = {quantity.span for quantity in graph.quantities.values()}
    mentions = find_mentions(text) if new else []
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
