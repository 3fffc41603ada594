"""Words the steps of a rule as a pupil would write them: 3/4 + 5/6, √81, 4:15 p.m. + 50 minutes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from neurosym.ir.nodes import INFIX, OperatorNode
from neurosym.ir.notation.statements import Term, call_term, value_term
from neurosym.ir.values import Value
from neurosym.solvers.exact.steps import show
from neurosym.solvers.solution import Solution, Step

_ROOTS: dict[Value, str] = {Fraction(1, 2): "√", Fraction(1, 3): "∛"}


def retold(solution: Solution, written: Mapping[str, str], terms: Mapping[str, str]) -> Solution:
    """`written` has how some values are shown, and `terms` what some unknowns stand for."""
    text = solution.question or ""
    in_fractions = re.search(r"\d/\d", text) and not re.search(r"\d\.\d", text)

    def term(name: str) -> Term:
        value = solution.values[name]
        if name in written:
            return Term(written[name])
        if in_fractions and isinstance(value, Fraction) and value.denominator > 1:
            return value_term(Fraction(1, 3))._replace(text=str(value))  # It binds as any fraction.
        return value_term(value)

    def arithmetic(step: Step) -> str:
        node, graph = step.node, solution.graph
        if step.together or graph is None or not isinstance(node, OperatorNode):
            return step.arithmetic
        if node.result != step.quantity:
            return " = ".join(filter(None, (terms.get(step.quantity), step.arithmetic)))
        if node.op not in INFIX or not solution.is_exact:
            return step.arithmetic
        # An explanation puts the unit after the plain value.
        has_unit = graph.quantities[node.result].unit
        result = show(step.value) if has_unit else term(node.result).text
        operands = list(map(term, node.operands))
        worked = call_term(node.op, operands, school=True).text
        if node.op == "pow" and (root := _ROOTS.get(solution.values[node.operands[1]])):
            radicand = operands[0].text
            worked = root + (radicand if radicand.isdecimal() else f"({radicand})")
        return f"{worked} = {result}"

    steps = tuple(replace(step, arithmetic=arithmetic(step)) for step in solution.steps)
    return replace(solution, steps=steps)
