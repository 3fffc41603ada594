"""Formulas: one-way calculations over known values, which trees and programs are written from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce

from neurosym.compiler.searches import run_operator
from neurosym.ir.budget import STEP_COST, Budget
from neurosym.ir.operators.error_bounds import carried_error, root_error
from neurosym.ir.values import Value


@dataclass(eq=False)
class Formula:
    """`op(*operands)`, or a constant where `op` is None. `name` is that of its quantity.

    An irrational root is cut to 40 digits, so the true value lies within `error` of `value`.
    """

    value: Value
    op: str | None = None
    operands: tuple[Formula, ...] = field(default=(), repr=False)
    name: str | None = None
    error: Fraction = Fraction(0)

    def parts(self) -> list[Formula]:
        """Every formula within this one, each once, and after its operands."""
        done: dict[Formula, None] = {}
        todo = [(self, False)]
        while todo:
            formula, is_ready = todo.pop()
            if is_ready:
                done[formula] = None
            elif formula not in done:
                todo.append((formula, True))
                todo += [(operand, False) for operand in reversed(formula.operands)]
        return list(done)


def constant(value: Value) -> Formula:
    if isinstance(value, tuple):
        return Formula(value, "list", tuple(map(Formula, value)))
    return Formula(value)


class Calculator:
    """Builds formulas, working out the value of each within one budget."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def pay(self, units: int) -> None:
        self.budget.spend(units, "rearranging the facts")

    def apply(self, op: str, *operands: Formula, is_answer: bool = False) -> Formula:
        self.pay(STEP_COST)
        values = [operand.value for operand in operands]
        error = carried_error(op, values, [operand.error for operand in operands], self.budget)
        value = run_operator(op, values, self.budget, is_answer=is_answer)
        return Formula(value, op, operands, error=error + root_error(op, values, value))

    def chain(self, op: str, operands: Iterable[Formula]) -> Formula:
        return reduce(lambda left, right: self.apply(op, left, right), operands)

    def negated(self, formula: Formula) -> Formula:
        if formula.op == "sub":
            return self.apply("sub", *reversed(formula.operands))
        return self.apply("sub", Formula(Fraction(0)), formula)
