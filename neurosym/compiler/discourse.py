"""Reads the relations between clauses off the graph, so that the two never disagree."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import SchemaNode
from neurosym.ir.schemas import Sense
from neurosym.parsers.neural.clauses import Clause, Offsets
from neurosym.parsers.parse import Parse, Relation, Span


def make_parse(
    text: str, clauses: Sequence[Clause], graph: QuantityGraph | None, confidence: float | None
) -> Parse:
    """A clause has the sense of the first schema that it states; one that only asks has none."""
    starts = [clause.span[0] for clause in clauses]
    senses: dict[int, Sense] = {}
    links: dict[tuple[int, int], Sense] = {}
    told = {name: q.span for name, q in graph.quantities.items() if q.span} if graph else {}
    source = {name: bisect_right(starts, span[0]) - 1 for name, span in told.items()}
    telling = set(source.values())
    for node in graph.nodes if graph else ():
        if node.clause is None:
            continue
        here = starts.index(node.clause[0])
        sense = node.sense if isinstance(node, SchemaNode) else Sense.OTHER
        only_asks = here not in telling and here == len(clauses) - 1
        if sense is not Sense.OTHER and not only_asks:
            senses.setdefault(here, sense)
        for name in filter(str.isidentifier, node.names):
            there = source.setdefault(name, here)
            if abs(here - there) > 1:
                links.setdefault((min(here, there), max(here, there)), sense)

    def span(offsets: Offsets) -> Span:
        return Span(text[slice(*offsets)], *offsets)

    return Parse(
        text,
        tuple(span(clause.span) for clause in clauses),
        tuple(
            Relation(
                i - 1,
                i,
                senses.get(i, Sense.OTHER),
                span(clause.connective) if clause.connective else None,
                confidence,
            )
            for i, clause in enumerate(clauses)
            if i
        ),
        tuple(Relation(*pair, links[pair], None, confidence) for pair in sorted(links)),
    )
