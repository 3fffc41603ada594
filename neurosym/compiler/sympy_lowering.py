"""Lowers a graph to sympy. Expressions are built from objects: no text is ever parsed."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import sympy

from neurosym.compiler.conditions import Algebra, state_graph
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.schemas import Domain

_RELATIONALS = {
    "=": sympy.Eq,
    "!=": sympy.Ne,
    "<": sympy.Lt,
    "<=": sympy.Le,
    ">": sympy.Gt,
    ">=": sympy.Ge,
}


class SympyAlgebra(Algebra):
    language = "sympy"

    def number(self, value: Fraction) -> sympy.Rational:
        return sympy.Rational(value.numerator, value.denominator)

    def variable(self, name: str, domain: Domain) -> sympy.Symbol:
        return sympy.Symbol(name)

    def compare(self, op: str, left: Any, right: Any) -> Any:
        return _RELATIONALS[op](left, right, evaluate=False)

    def floor(self, term: Any) -> Any:
        return sympy.floor(term)

    def magnitude(self, term: Any) -> Any:
        return sympy.Abs(term)


def graph_to_sympy(graph: QuantityGraph) -> list[Any]:
    """The graph as sympy equations, inequalities and memberships of the integers."""
    algebra, conditions = state_graph(graph, SympyAlgebra)
    for name, quantity in graph.quantities.items():
        if quantity.domain.whole and not isinstance(algebra.values.get(name), str | tuple):
            conditions.append(sympy.Contains(algebra.term(name), sympy.S.Integers, evaluate=False))
    return conditions


def sympy_text(graph: QuantityGraph) -> str:
    """The lowering as sympy prints it, one condition a line.

    >>> print(sympy_text(QuantityGraph.from_notation("3 * x = 12; ask x")))
    Eq(12, 3*x)
    # solve for x
    """
    lines = [str(condition) for condition in graph_to_sympy(graph)]
    return "\n".join(lines + ([] if graph.asked is None else [f"# solve for {graph.asked}"]))
