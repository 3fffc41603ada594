"""Formulas: one-way calculations over known values, which trees and programs are written from."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce

from neurosym.compiler.searches import run_operator
from neurosym.ir.budget import STEP_COST, Budget
from neurosym.ir.operators.arithmetic import is_irrational
from neurosym.ir.values import Value


@dataclass(eq=False)
class Formula:
    """`op(*operands)`, or a constant where `op` is None. `name` is that of its quantity.

    It is not `exact` once an irrational root, cut to 40 digits, has gone into it.
    """

    value: Value
    op: str | None = None
    operands: tuple[Formula, ...] = field(default=(), repr=False)
    name: str | None = None
    exact: bool = True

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

    def apply(self, op: str, *operands: Formula) -> Formula:
        self.budget.spend(STEP_COST, "rearranging the facts")
        values = [operand.value for operand in operands]
        value = run_operator(op, values, self.budget)
        exact = all(operand.exact for operand in operands)
        if op == "pow" and is_irrational(*values):  # type: ignore[arg-type]
            exact = False
        return Formula(value, op, operands, exact=exact)

    def chain(self, op: str, operands: Iterable[Formula]) -> Formula:
        return reduce(lambda left, right: self.apply(op, left, right), operands)

    def negated(self, formula: Formula) -> Formula:
        if formula.op == "sub":
            return self.apply("sub", *reversed(formula.operands))
        return self.apply("sub", Formula(Fraction(0)), formula)
