"""Reads a quantity graph, such as that of a DMath tree, as a sketch."""

from __future__ import annotations

from functools import reduce

from neurosym.errors import AlignmentError
from neurosym.ir.graph import OperatorNode, QuantityGraph, SchemaNode
from neurosym.ir.schemas import SCHEMAS
from neurosym.training.alignment.sketches import MAX_NODES, check_size, solved_for
from neurosym.training.alignment.values import Equation
from neurosym.training.terms import Call, Constant, Term, Unknown


def read_graph(graph: QuantityGraph) -> Term:
    if graph.asked is None:
        raise AlignmentError("The graph asks for nothing; add an `ask` line.")
    if len(graph.nodes) > MAX_NODES // 4:
        raise AlignmentError(f"The graph has more than {MAX_NODES // 4} nodes.")
    terms: dict[str, Term] = {}

    def term_of(name: str) -> Term:
        if name not in terms:
            value = graph.quantities[name].value
            if isinstance(value, tuple):
                terms[name] = Call("list", tuple(map(Constant, value)))
            else:
                terms[name] = Unknown(len(terms)) if value is None else Constant(value)
        return terms[name]

    equations: list[Equation] = []
    for node in graph.nodes:
        if isinstance(node, OperatorNode):
            result = node.result
            term: Term = Call(node.op, tuple(map(term_of, node.operands)))
        elif isinstance(node, SchemaNode):
            schema = SCHEMAS[node.sense]
            result = dict(node.edges)[schema.total]
            parts = [term_of(name) for role, name in node.edges if role != schema.total]
            term = reduce(lambda left, right: Call(schema.op, (left, right)), parts)
        elif node.op == "=":
            result, term = node.left, term_of(node.right)
        else:
            raise AlignmentError("A solution to learn from cannot rest on an inequality.")
        check_size(term)
        if result in terms or graph.quantities[result].value is not None:
            equations.append((term_of(result), term))
        else:
            terms[result] = term
    return solved_for(term_of(graph.asked), equations)
