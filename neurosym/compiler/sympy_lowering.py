"""Lowers a graph to sympy. Expressions are built from objects: no text is ever parsed."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from typing import Any

import sympy

from neurosym.compiler.conditions import Algebra, state_graph
from neurosym.compiler.formulas import Formula
from neurosym.compiler.rearranging import Rearranger
from neurosym.errors import NeurosymError
from neurosym.ir.budget import Budget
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


class _ByEquationsAlone(Rearranger):
    def only(self, name: str, options: list[Formula]) -> None:
        """No domain may choose among roots."""


def graph_to_sympy(graph: QuantityGraph) -> list[Any]:
    """The facts as sympy relations. A quantity is `sympy.Symbol(name)`, with no assumptions.

    `sympy.solve` takes only equations, so a domain or a nonzero divisor is stated only where the
    equations do not already see to it. A whole number is then `Contains(n, Integers)`.

    >>> facts = graph_to_sympy(QuantityGraph.from_notation("a + b = 32; ask b"))
    >>> sympy.solve([*facts, sympy.Eq(sympy.Symbol("a"), 22)])
    {a: 22, b: 10}
    """
    rearranger = _ByEquationsAlone(graph, graph.asked or "", Budget())
    with suppress(NeurosymError):  # What was fixed before it got stuck still holds.
        rearranger.run()
    fixed = {name: f.value for name, f in rearranger.known.items() if not f.error}

    def is_implied(condition: Any) -> bool:
        subject, bound = condition.args
        if condition.is_Equality or not subject.is_Symbol or bound not in (0, sympy.S.Integers):
            return False
        value = fixed.get(subject.name)
        return isinstance(value, Fraction) and bool(condition.func(sympy.Rational(value), bound))

    return [condition for condition in _conditions(graph) if not is_implied(condition)]


def _conditions(graph: QuantityGraph) -> list[Any]:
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
    lines = [str(condition) for condition in _conditions(graph)]
    return "\n".join(lines + ([] if graph.asked is None else [f"# solve for {graph.asked}"]))
