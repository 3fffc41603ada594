"""Builds the graph of a rule's calculation, and solves it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from neurosym.errors import OperatorError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import INFIX, Span
from neurosym.ir.notation.statements import Term, call_term, value_term
from neurosym.ir.values import Value
from neurosym.parsers.text.maths.expressions import (
    Call,
    Expression,
    Letter,
    Number,
    Statement,
    evaluate,
    letters_of,
    number_of,
    walk,
)
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.rules.telling import retold
from neurosym.solvers.sheets.merging import with_shared_graph, with_working
from neurosym.solvers.solution import Solution, Status

_RESULTS = {"add": "sum", "sub": "difference", "mul": "product", "div": "quotient", "pow": "power"}


class Working:
    def __init__(self, text: str) -> None:
        self.graph = QuantityGraph(text)
        self._names: dict[object, str] = {}
        self._written: dict[str, str] = {}
        self._terms: dict[str, str] = {}
        self._is_undone = False

    def name(self, node: Expression, result: str | None = None) -> str:
        """The quantity that holds an expression's value. Only a step is named `result`."""
        graph = self.graph
        if isinstance(node, Letter):
            if node.name not in self._names:
                stem = node.name if node.name.isalpha() else "missing"
                self._names[node.name] = graph.add_quantity(graph.fresh_name(stem))
            return self._names[node.name]
        if result is None and self._is_fraction(node):
            node = Number(number_of(node), node.span)
        if isinstance(node, Number):
            if node.span is None and not node.written:
                return graph.literal(node.value)
            if (key := (node.value, node.span, node.written)) not in self._names:
                self._names[key] = self.given("number", node.value, node.span)
        elif not isinstance(node, Call) or node.op == "ratio":
            raise OperatorError("this is no plain number")
        elif (key := (node, node.span)) not in self._names:  # type: ignore[assignment]
            self._names[key] = self._step(node, node.name or result)
        if node.written:
            self._written[self._names[key]] = node.written
        return self._names[key]

    def given(self, stem: str, value: Value, span: Span | None, unit: str | None = None) -> str:
        return self.graph.add_quantity(self.graph.fresh_name(stem), value, span=span, unit=unit)

    def state(self, fact: Statement) -> None:
        for left, sign, right in fact.pairs():
            if sign == "=" and (
                self._equate(left, right, fact.span) or self._equate(right, left, fact.span)
            ):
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
        return self.told(solve_graph(graph))

    def told(self, solution: Solution) -> Solution:
        return retold(solution, self._written, self._terms)

    def _step(self, node: Call, stem: str | None) -> str:
        operands, has_letters = list(map(self.name, node.operands)), letters_of(node)
        is_term = self._is_undone and has_letters and node.op in INFIX
        name = self.graph.fresh_name(stem or (_RESULTS[node.op] if is_term else "_"))
        if is_term:
            self._terms[name] = self._term(node).text
        # A relation is quoted whole, so its steps with unknowns quote nothing.
        self.graph.add_operator(node.op, operands, name, clause=None if has_letters else node.span)
        return name

    def _equate(self, side: Expression, other: Expression, clause: Span) -> bool:
        """Makes a number the very value of the side that equals it, so no step only copies it."""
        if isinstance(side, Letter) and isinstance(other, Number):
            if is_new := self.graph.quantities[self.name(side)].value is None:
                self.graph.describe(self.name(side), value=other.value, span=other.span)
            return is_new
        if not isinstance(side, Call) or side.op not in INFIX or letters_of(other):
            return False
        # An unknown that stands once is found by undoing each step, and each is then told by name.
        self._is_undone = sum(isinstance(node, Letter) for node in walk(side)) == 1
        operands = list(map(self.name, side.operands))
        self._is_undone = False
        self.graph.add_operator(side.op, operands, self.name(other), clause=clause)
        return True

    def _term(self, node: Expression) -> Term:
        if isinstance(node, Letter):
            return Term(node.name if node.name.isalpha() else "□")
        if isinstance(node, Call) and letters_of(node):
            return call_term(node.op, list(map(self._term, node.operands)), school=True)
        return value_term(evaluate(node))

    def _is_fraction(self, node: Expression) -> bool:
        """3/4 is a number, and no division to work out."""
        if not (isinstance(node, Call) and node.op == "div" and node.depth == 1 and node.span):
            return False
        printed = (self.graph.text or "")[slice(*node.span)]
        return re.fullmatch(r"\d+/[1-9]\d*", printed) is not None and not letters_of(node)


def together(parts: Sequence[Solution], joiner: str = "; ") -> Solution:
    """One solution for several things asked. It fails where any of them does."""
    failed = next((part for part in parts if part.status is not Status.SOLVED), None)
    if failed or len(parts) == 1:
        return failed or parts[0]
    answers: list[Fraction | str] = []
    for part in parts:
        answers += part.answer if isinstance(part.answer, tuple) else [part.answer or Fraction(0)]
    whole = Solution(
        Status.SOLVED,
        tuple(answers),
        parts[0].question,
        parts[0].confidence,
        parts=tuple(parts),
        written=joiner.join(part.display or "" for part in parts),
        is_exact=all(part.is_exact for part in parts),
    )
    shared = with_shared_graph(whole)
    # Two irrational roots are more than the solver finds at once.
    return shared if shared.graph else with_working(whole, parts[-1], parts[-1])


def labelled(solution: Solution, label: str) -> Solution:
    """The answer is a word or a form that the graph's value stands for."""
    if solution.status is not Status.SOLVED:
        return solution
    return replace(solution, answer=label, written=label)
