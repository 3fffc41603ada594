"""Builds the graph of a rule's calculation, and solves it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from neurosym.errors import OperatorError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Span
from neurosym.ir.values import Value
from neurosym.parsers.text.maths.expressions import (
    Call,
    Expression,
    Letter,
    Number,
    Statement,
    letters_of,
)
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution, Status


class Working:
    def __init__(self, text: str) -> None:
        self.graph = QuantityGraph(text)
        self._names: dict[object, str] = {}

    def name(self, node: Expression, result: str | None = None) -> str:
        """The quantity that holds an expression's value. Only a step is named `result`."""
        graph = self.graph
        if isinstance(node, Letter):
            if node.name not in self._names:
                stem = node.name if node.name.isalpha() else "missing"
                self._names[node.name] = graph.add_quantity(graph.fresh_name(stem))
            return self._names[node.name]
        if isinstance(node, Number):
            if node.span is None:
                return graph.literal(node.value)
            if (key := (node.value, node.span)) not in self._names:
                self._names[key] = self.given("number", node.value, node.span)
            return self._names[key]
        if not isinstance(node, Call) or node.op == "ratio":
            raise OperatorError("this is no plain number")
        if (key := (node, node.span)) not in self._names:  # type: ignore[assignment]
            operands = [self.name(operand) for operand in node.operands]
            self._names[key] = graph.fresh_name(result or "_")
            # A relation is quoted whole, so its steps with unknowns quote nothing.
            clause = None if letters_of(node) else node.span
            graph.add_operator(node.op, operands, self._names[key], clause=clause)
        return self._names[key]

    def given(self, stem: str, value: Value, span: Span | None, unit: str | None = None) -> str:
        return self.graph.add_quantity(self.graph.fresh_name(stem), value, span=span, unit=unit)

    def state(self, fact: Statement) -> None:
        for left, sign, right in fact.pairs():
            if sign == "=" and isinstance(left, Letter) and isinstance(right, Number):
                name = self.name(left)
                if self.graph.quantities[name].value is None:
                    self.graph.describe(name, value=right.value, span=right.span)
                    continue
            self.graph.add_comparison(sign, self.name(left), self.name(right), clause=fact.span)

    def solve(self, asked: Expression, unit: str | None = None) -> Solution:
        """Each solution has a graph of its own, so more can be asked afterwards."""
        name = self.name(asked, "answer")
        graph = self.graph.copy()
        if graph.quantities[name].is_literal:
            name = graph.add_quantity(graph.fresh_name("answer"), graph.quantities[name].value)
        graph.ask(name)
        if unit:
            graph.describe(name, unit=unit)
        return solve_graph(graph)


def together(parts: Sequence[Solution], joiner: str = "; ") -> Solution:
    """One solution for several things asked. It fails where any of them does."""
    failed = next((part for part in parts if part.status is not Status.SOLVED), None)
    if failed or len(parts) == 1:
        return failed or parts[0]
    answers: list[Fraction | str] = []
    for part in parts:
        answers += part.answer if isinstance(part.answer, tuple) else [part.answer or Fraction(0)]
    return replace(
        parts[-1],
        answer=tuple(answers),
        parts=tuple(parts),
        written=joiner.join(part.display or "" for part in parts),
        is_exact=all(part.is_exact for part in parts),
    )


def labelled(solution: Solution, label: str) -> Solution:
    """The answer is a word or a form that the graph's value stands for."""
    if solution.status is not Status.SOLVED:
        return solution
    return replace(solution, answer=label, written=label)
