"""Gives a derivation's steps their frames, from schemas whose roles are known by value."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, permutations
from operator import add, mul
from typing import NamedTuple

from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph, SchemaNode
from neurosym.ir.schemas import SCHEMAS, Sense
from neurosym.parsers.neural.frames import SHAPES, Frame
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.training.alignment.values import ARITHMETIC, number_of, solve_equations
from neurosym.training.terms import Call, Derivation, Term


class SolvedSchema(NamedTuple):
    """A schema with the values of its roles, in the order of the sense's `Shape`."""

    sense: Sense
    first: Fraction
    second: Fraction
    total: Fraction


def with_frames(derivation: Derivation, relations: Collection[SolvedSchema]) -> Derivation:
    """A step gets a frame if exactly one fits both its values and its arithmetic."""
    unknowns = {}
    with suppress(NeurosymError):  # The problem has no answer.
        unknowns = solve_equations(derivation.equations, (v for r in relations for v in r[1:]))
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if isinstance(term, Call) and term not in done:
            frame = None
            if term.op in ARITHMETIC:
                values = [number_of(part, unknowns) for part in (*term.args, term)]
                frame = _only_frame(term.op, values, relations)
            done[term] = replace(term, args=tuple(map(visit, term.args)), frame=frame)
        return done.get(term, term)

    equations = tuple((visit(left), visit(right)) for left, right in derivation.equations)
    return Derivation(visit(derivation.asked), equations)


def _only_frame(
    op: str, values: list[Fraction | None], relations: Collection[SolvedSchema]
) -> Frame | None:
    frames = set()
    for sense, *stated in relations:
        roles = (*SHAPES[sense].terms, SHAPES[sense].total)
        for order in permutations(range(3)):
            frame = Frame(sense, *(roles[i] for i in order))
            if frame.arithmetic == op and [stated[i] for i in order] == values:
                frames.add(frame)
    return frames.pop() if len(frames) == 1 else None


def relations_of(graph: QuantityGraph) -> list[SolvedSchema]:
    """The graph's schemas once it is solved. A sum or product of many is taken two at a time."""
    values = solve_graph(graph).values
    relations = []
    for node in graph.nodes:
        if not isinstance(node, SchemaNode) or node.sense not in SHAPES:
            continue
        shape = SHAPES[node.sense]
        names = [name for role in dict.fromkeys(shape.terms) for r, name in node.edges if r == role]
        terms = [value for name in names if isinstance(value := values.get(name), Fraction)]
        if len(terms) == len(names):
            totals = list(accumulate(terms, add if SCHEMAS[node.sense].op == "add" else mul))
            steps = zip(totals, terms[1:], totals[1:], strict=False)
            relations += [SolvedSchema(node.sense, *step) for step in steps]
    return relations
