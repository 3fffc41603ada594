"""Reads a quantity graph, such as that of a DMath tree, as sketches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from neurosym.errors import AlignmentError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import ComparisonNode, Node
from neurosym.parsers.neural.frames import INVERSE
from neurosym.training.alignment.sketches import MAX_NODES, Named, Unnamed, check_size, solved_for
from neurosym.training.alignment.values import ARITHMETIC, Equation
from neurosym.training.terms import Call, Constant, Term, Unknown

_TRIES = 3


class _Fact(NamedTuple):
    """`result = op(*operands)`. A sum or product has any number of operands."""

    op: str
    operands: tuple[str, ...]
    result: str

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.operands, self.result)


def read_graph(graph: QuantityGraph, names_tell: bool = False) -> Iterator[Term]:
    """A sketch for each likely choice of the quantity to call unknown, if one is needed.

    With `names_tell`, a given that has a name is taken to be one that the question states.
    """
    if graph.asked is None:
        raise AlignmentError("The graph asks for nothing; add an `ask` line.")
    if len(graph.nodes) > MAX_NODES // 4:
        raise AlignmentError(f"The graph has more than {MAX_NODES // 4} nodes.")
    for attempt in range(_TRIES):
        reader = _Reader(graph, graph.asked, names_tell)
        yield reader.read(attempt)
        if attempt + 1 >= reader.alternatives:
            return


def _fact(node: Node) -> _Fact:
    if not isinstance(node, ComparisonNode):
        return _Fact(*node.arithmetic)
    if node.op != "=":
        raise AlignmentError("A solution to learn from cannot rest on an inequality.")
    return _Fact("=", (node.right,), node.left)


class _Reader:
    """Works forwards and backwards from the givens, and takes an unknown only when stuck."""

    def __init__(self, graph: QuantityGraph, asked: str, names_tell: bool) -> None:
        self.asked, self.alternatives = asked, 0
        self.facts = [_fact(node) for node in graph.nodes]
        self.terms: dict[str, Term] = {}
        named = Counter(q.value for q in graph.quantities.values() if not q.is_literal)
        for name, quantity in graph.quantities.items():
            if isinstance(quantity.value, tuple):
                self.terms[name] = Call("list", tuple(map(Constant, quantity.value)))
            elif quantity.value is None:
                continue
            elif not names_tell or not named[quantity.value]:
                self.terms[name] = Constant(quantity.value)
            elif quantity.is_literal:
                self.terms[name] = Unnamed(quantity.value, named[quantity.value])
            else:
                self.terms[name] = Named(quantity.value)

    def read(self, attempt: int) -> Term:
        equations: list[Equation] = []
        while self.facts:
            fact = next(filter(self._is_ready, self.facts), None)
            if fact is None:
                names = self._likely_unknowns()
                self.terms[names[0 if self.alternatives else attempt]] = Unknown(len(self.terms))
                self.alternatives = self.alternatives or len(names)
                continue
            self.facts.remove(fact)
            if names := self._open(fact):
                self.terms[names[0]] = check_size(self._solve(fact, names[0]))
            else:
                equations.append((self.terms[fact.result], self._solve(fact, fact.result, True)))
        return solved_for(self.terms.get(self.asked, Unknown(len(self.terms))), equations)

    def _open(self, fact: _Fact) -> list[str]:
        return [name for name in fact.names if name not in self.terms]

    def _is_ready(self, fact: _Fact) -> bool:
        names = self._open(fact)
        invertible = fact.op in (*ARITHMETIC, "=")
        return names in ([], [fact.result]) or (len(names) == 1 and invertible)

    def _likely_unknowns(self) -> list[str]:
        """With too few facts, the quantity left untold; otherwise one that others rest on."""
        uses = Counter(name for f in self.facts if f.op != "list" for name in self._open(f))
        asked = {self.asked}.union(
            *(f.operands for f in self.facts if (f.op, f.result) == ("list", self.asked))
        )
        if len(uses) > sum(fact.op != "list" for fact in self.facts):
            return sorted(uses, key=lambda name: (name in asked, uses[name]))
        first = dict.fromkeys(self._open(self.facts[0]))
        product = self.facts[0].result if self.facts[0].op == "mul" else None
        return sorted(first, key=lambda name: (name == product, -uses[name], name not in asked))

    def _solve(self, fact: _Fact, name: str, forwards: bool = False) -> Term:
        op = fact.op
        others = [self.terms[other] for other in fact.operands if forwards or other != name]
        if op in (*INVERSE, "="):
            others = others and [reduce(lambda left, right: Call(op, (left, right)), others)]
        if name == fact.result:
            return others[0] if op in (*INVERSE, "=") else Call(op, tuple(others))
        result = self.terms[fact.result]
        if not others:
            return result
        if op in INVERSE:
            return Call(INVERSE[op], (result, others[0]))
        if name == fact.operands[0]:
            return Call("add" if op == "sub" else "mul", (result, others[0]))
        return Call(op, (others[0], result))
