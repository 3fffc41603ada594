"""States constraints as conditions in a symbolic algebra. sympy and z3 each supply the algebra."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

from neurosym.compiler.constraints import MAX_EXPONENT, ROUNDINGS, Constraint, given_values, lower
from neurosym.compiler.searches import run_operator
from neurosym.errors import LoweringError, OperatorError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import COMPARISONS
from neurosym.ir.notation.statements import is_intermediate
from neurosym.ir.operators.arithmetic import is_irrational
from neurosym.ir.operators.table import Budget, apply_operator, checked_operator
from neurosym.ir.schemas import Domain
from neurosym.ir.values import Value

_MAX_PLACE = 100


class Algebra(ABC):
    """Terms and conditions of one library, over the unknowns of one graph."""

    language: str

    def __init__(self, graph: QuantityGraph, values: Mapping[str, Value]) -> None:
        self.graph = graph
        self.values = values
        self.unknowns: dict[str, Any] = {}
        self.ranks: list[Any] = []  # of the names in orderings, which stand in for a label

    @abstractmethod
    def number(self, value: Fraction) -> Any: ...

    @abstractmethod
    def variable(self, name: str, domain: Domain) -> Any: ...

    @abstractmethod
    def compare(self, op: str, left: Any, right: Any) -> Any: ...

    @abstractmethod
    def floor(self, term: Any) -> Any: ...

    @abstractmethod
    def magnitude(self, term: Any) -> Any: ...

    def search(self, constraint: Constraint, values: Mapping[str, Value]) -> list[Any] | None:
        """A puzzle or an ordering as conditions, in an algebra that can search them."""
        return None

    def power(self, base: Any, exponent: int) -> Any:
        return reduce(operator.mul, [base] * exponent) if exponent else self.number(Fraction(1))

    def term(self, name: str) -> Any:
        value = self.values.get(name)
        if isinstance(value, Fraction):
            return self.number(value)
        if name not in self.unknowns:
            self.unknowns[name] = self.variable(name, self.graph.quantities[name].domain)
        return self.unknowns[name]

    def sign_conditions(self, name: str) -> list[Any]:
        least_sign = self.graph.quantities[name].domain.least_sign
        if least_sign < 0:
            return []
        return [self._to_zero(">" if least_sign else ">=", self.term(name))]

    def conditions(self, constraint: Constraint) -> list[Any] | None:
        """What the constraint demands, or None if it cannot be stated."""
        if not (constraint.is_numeric(self.values) and self._can_state(constraint)):
            return None
        left, *right = map(self.term, constraint.names)
        if constraint.op in COMPARISONS:
            return [self.compare(constraint.op, left, right[0])]
        if constraint.op == "pow":
            return self._power(left, right[0], self._known(constraint.right[1]))
        conditions = [self.compare("=", left, self.result(constraint))]
        divisor = constraint.right[1] if constraint.op in ("fdiv", "mod") else constraint.divisor
        if divisor is not None and not self.values.get(divisor):
            conditions.append(self._to_zero("!=", self.term(divisor)))
        return conditions

    def _can_state(self, constraint: Constraint) -> bool:
        if not constraint.is_call or constraint.op == "abs":
            return True
        second = self.values.get(constraint.right[1]) if len(constraint.right) == 2 else None
        if constraint.op in ("fdiv", "mod"):
            return second != 0
        if not isinstance(second, Fraction):
            return False
        if constraint.op == "pow":
            return constraint.degree(self.values) <= MAX_EXPONENT
        least_place = {"ceil": 1, "floor": 1, "round": 0}.get(constraint.op, _MAX_PLACE + 1)
        return second.denominator == 1 and least_place <= second <= _MAX_PLACE

    def result(self, constraint: Constraint) -> Any:
        """The term that the left side equals."""
        operands = [self.term(name) for name in constraint.right]
        if constraint.op in ("add", "mul"):
            return reduce(operator.add if constraint.op == "add" else operator.mul, operands)
        first = operands[0]
        if constraint.op == "abs":
            return self.magnitude(first)
        if constraint.op in ("fdiv", "mod"):
            quotient = self.floor(first / operands[1])
            return quotient if constraint.op == "fdiv" else first - quotient * operands[1]
        place = self._known(constraint.right[1]).numerator
        if constraint.op == "round":
            step = self.number(Fraction(1, 10**place))
            return self.floor(first / step + self.number(Fraction(1, 2))) * step
        step = self.number(Fraction(10 ** (place - 1)))
        if constraint.op == "floor":
            return self.floor(first / step) * step
        return -self.floor(-first / step) * step

    def _power(self, result: Any, base: Any, exponent: Fraction) -> list[Any]:
        """Stated as a polynomial: r = b^(p/q) is r^q = b^p, and r^q × b^-p = 1 for p below zero."""
        raised = self.power(base, abs(exponent.numerator))
        lifted = self.power(result, exponent.denominator)
        if exponent >= 0:
            conditions = [self.compare("=", lifted, raised)]
        else:
            conditions = [self.compare("=", lifted * raised, self.number(Fraction(1)))]
        if exponent.denominator > 1:
            conditions += [self._to_zero(">=", base), self._to_zero(">=", result)]
        return conditions

    def _known(self, name: str) -> Fraction:
        value = self.values[name]
        assert isinstance(value, Fraction)
        return value

    def _to_zero(self, op: str, term: Any) -> Any:
        return self.compare(op, term, self.number(Fraction(0)))


def state_graph(graph: QuantityGraph, algebra_type: type[Algebra]) -> tuple[Algebra, list[Any]]:
    """A whole graph as conditions. Named numbers stay variables, each with its own equation.

    Operators that the algebra lacks are evaluated first, and so need known operands.
    """
    constraints = lower(graph)
    values = _evaluate_forwards(graph, constraints)
    budget = Budget()
    kept = {
        name: value
        for name, value in values.items()
        if graph.quantities[name].is_literal or not isinstance(value, Fraction)
    }
    for constraint in constraints:
        if constraint.op in ("pow", *ROUNDINGS) and constraint.right[1] in values:
            kept[constraint.right[1]] = values[constraint.right[1]]
    algebra = algebra_type(graph, kept)
    stated = [
        algebra.compare("=", algebra.term(name), algebra.number(value))
        for name, value in given_values(graph).items()
        if isinstance(value, Fraction) and name not in kept
    ]
    # A named exponent or place is written into its terms, and a caller may still use its name.
    stated += [
        algebra.compare("=", algebra.variable(name, quantity.domain), algebra.number(value))
        for name, value in kept.items()
        if isinstance(value, Fraction)
        and not ((quantity := graph.quantities[name]).is_literal or is_intermediate(name))
    ]
    for constraint in constraints:
        conditions = algebra.search(constraint, values) or algebra.conditions(constraint)
        stated += (
            _evaluated(constraint, values, algebra, budget) if conditions is None else conditions
        )
    if graph.asked is not None:
        if not isinstance(values.get(graph.asked), str | tuple):
            algebra.term(graph.asked)
        elif not algebra.ranks:
            raise LoweringError(
                f"the answer is a label or a list, and {algebra.language} states only numbers:"
                " compile it to python instead, or a label to a tree"
            )
    for name in graph.quantities:
        if name in algebra.unknowns or isinstance(kept.get(name), Fraction):
            stated += algebra.sign_conditions(name)
    return algebra, stated


def _evaluate_forwards(graph: QuantityGraph, constraints: list[Constraint]) -> dict[str, Value]:
    values, budget = given_values(graph), Budget()
    pending = [constraint for constraint in constraints if constraint.op not in COMPARISONS]
    while pending:
        waiting = []
        for constraint in pending:
            op, operands, result = constraint.node.arithmetic  # type: ignore[union-attr]
            if not all(name in values for name in operands):
                waiting.append(constraint)
            elif result not in values:
                known = [values[name] for name in operands]
                try:
                    if not _is_irrational(op, known):
                        values[result] = _apply(op, known, budget, result == graph.asked)
                except OperatorError:
                    continue  # The conditions will say so, or `_evaluated` will.
        if len(waiting) == len(pending):
            break
        pending = waiting
    return values


def _is_irrational(op: str, operands: list[Any]) -> bool:
    """Such a root would be rounded, and all that is worked out from it would be off."""
    return op == "pow" and bool(checked_operator(op, operands)) and is_irrational(*operands)


def _apply(op: str, operands: list[Value], budget: Budget, is_answer: bool) -> Value:
    if op in ("add", "mul"):
        return reduce(lambda a, b: apply_operator(op, (a, b), budget), operands)
    return run_operator(op, operands, budget, is_answer=is_answer)


def _evaluated(
    constraint: Constraint, values: Mapping[str, Value], algebra: Algebra, budget: Budget
) -> list[Any]:
    operands = [values[name] for name in constraint.right if name in values]
    is_known = constraint.is_call and len(operands) == len(constraint.right)
    if not is_known or _is_irrational(constraint.op, operands):
        raise LoweringError(
            f"{algebra.language} cannot state '{constraint.node.label}' of"
            f" {', '.join(constraint.node.names)}: compile it to graph or json instead"
        )
    result = run_operator(constraint.op, operands, budget)
    if isinstance(result, Fraction) and isinstance(values[constraint.left], Fraction):
        return [algebra.compare("=", algebra.term(constraint.left), algebra.number(result))]
    if result == values[constraint.left]:
        return []
    return [algebra.compare("=", algebra.number(Fraction(0)), algebra.number(Fraction(1)))]
