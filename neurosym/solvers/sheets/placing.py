"""Moves a solution of an excerpt back to the problem as it was printed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from neurosym.ir.nodes import Node
from neurosym.ir.schemas import Sense
from neurosym.parsers.parse import Parse, Relation, Span
from neurosym.parsers.text.excerpts import Excerpt
from neurosym.solvers.solution import Solution


def placed(solution: Solution, excerpt: Excerpt, text: str) -> Solution:
    """With `text` as its question, and every offset counted in it."""
    if excerpt.text == text:
        return solution
    moved: dict[int, Node] = {}
    systems: dict[int, tuple[Node, ...]] = {}

    def move(node: Node) -> Node:
        if id(node) not in moved:
            moved[id(node)] = replace(node, clause=node.clause and excerpt.source(node.clause))
        return moved[id(node)]

    if graph := solution.graph and solution.graph.copy():
        graph.text, graph.nodes = text, list(map(move, graph.nodes))
        for name, quantity in graph.quantities.items():
            span = quantity.span and excerpt.source(quantity.span)
            graph.quantities[name] = replace(quantity, span=span)
    steps = []
    for step in solution.steps:
        # The steps of one system share their tuple, which is how they are told together.
        together = systems.setdefault(id(step.together), tuple(map(move, step.together)))
        steps.append(replace(step, node=move(step.node), together=together))
    return replace(
        solution,
        question=text,
        graph=graph,
        steps=tuple(steps),
        clashing=tuple(map(move, solution.clashing)),
        parse=solution.parse and placed_parse(solution.parse, excerpt, text),
        alternatives=tuple(placed(other, excerpt, text) for other in solution.alternatives),
        parts=tuple(placed(part, excerpt, text) for part in solution.parts),
    )


def placed_parse(parse: Parse, excerpt: Excerpt, text: str) -> Parse:
    def move(span: Span | None) -> Span:
        start, end = (span and excerpt.source((span.start, span.end))) or (0, 0)
        return Span(text[start:end], start, end)

    def relate(relation: Relation) -> Relation:
        connective = move(relation.connective)
        return replace(relation, connective=connective if connective.text else None)

    if excerpt.text == text:
        return parse
    relations, links = (tuple(map(relate, kind)) for kind in (parse.relations, parse.links))
    return joint_parse(text, [Parse(text, tuple(map(move, parse.clauses)), relations, links)])


def with_whole_maths(parse: Parse, read: str) -> Parse:
    """In the text `read`, a value and blanks stood for each expression. A clause may end in one."""

    def whole(clause: Span) -> Span:
        if not read[clause.end - 1 : clause.end].isdecimal():
            return clause
        text = parse.text[clause.start : len(read) - len(read[clause.end :].lstrip(" "))].rstrip()
        return Span(text, clause.start, clause.start + len(text))

    return replace(parse, clauses=tuple(map(whole, parse.clauses)))


def joint_parse(text: str, parses: Iterable[Parse]) -> Parse:
    """The clauses of them all, in order and apart, with the relations that still join two."""
    found: dict[tuple[int, int], Relation] = {}
    spans: list[Span] = []
    for parse in parses:
        spans += parse.clauses
        for relation in (*parse.relations, *parse.links):
            pair = parse.clauses[relation.arg1].start, parse.clauses[relation.arg2].start
            found.setdefault(pair, relation)
    clauses: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if span.text and (not clauses or clauses[-1].end <= span.start):
            clauses.append(span)
    index = {clause.start: i for i, clause in enumerate(clauses)}
    joined = {
        (index[a], index[b]): replace(relation, arg1=index[a], arg2=index[b])
        for (a, b), relation in found.items()
        if a in index and b in index and a < b
    }
    adjacent = pairwise(range(len(clauses)))
    relations = tuple(joined.pop(pair, Relation(*pair, Sense.OTHER)) for pair in adjacent)
    return Parse(text, tuple(clauses), relations, tuple(joined[pair] for pair in sorted(joined)))
