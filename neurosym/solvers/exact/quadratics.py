"""Finds a quadratic in one unknown among the facts, and its rational roots, with no library."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import cast

from neurosym.compiler.constraints import Constraint
from neurosym.ir.operators.arithmetic import is_irrational
from neurosym.ir.operators.python_helpers import real_power
from neurosym.ir.values import checked
from neurosym.solvers.exact.elimination import Row, reduced_rows
from neurosym.solvers.exact.knowledge import Knowledge

_ZERO, _ONE, _HALF = Fraction(0), Fraction(1), Fraction(1, 2)


def quadratic_cases(knowledge: Knowledge) -> tuple[str, list[Fraction]] | None:
    """An unknown that a quadratic confines to rational values, and those values."""
    products = [(r, f) for r in knowledge.open if (f := r.two_unknown_factors(knowledge.values))]
    rows = reduced_rows(knowledge) if products else {}
    for constraint, factors in products:
        knowledge.pay(4)
        if cases := _roots(knowledge, constraint, factors, rows):
            return cases
    return None


def _roots(
    knowledge: Knowledge, constraint: Constraint, factors: list[str], rows: dict[str, Row]
) -> tuple[str, list[Fraction]] | None:
    values = cast("dict[str, Fraction]", knowledge.values)
    lines: dict[str, tuple[Fraction, Fraction]] = {}  # each as slope × free + offset
    free: set[str] = set()
    for name in (*factors, constraint.left):
        if name in values:
            lines[name] = (_ZERO, values[name])
        elif name in rows:
            others = {other: w for other, w in rows[name].weights.items() if other != name}
            lines[name] = (-sum(others.values(), _ZERO), rows[name].constant)
            free.update(others)
        else:
            lines[name] = (_ONE, _ZERO)
            free.add(name)
    given = [values[name] for name in constraint.right if name in values and constraint.op == "mul"]
    scale = math.prod(given)
    (p, q), (r, s), (t, u) = (lines[name] for name in (*factors, constraint.left))
    a, b, c = scale * p * r, scale * (p * s + q * r) - t, scale * q * s - u
    if len(free) != 1 or not a or is_irrational(gap := checked(b * b - 4 * a * c), _HALF):
        return None
    signs = () if gap < 0 else (-1, 1)
    roots = {(sign * real_power(gap, _HALF) - b) / (2 * a) for sign in signs}
    name = next(name for name in knowledge.unknowns([constraint]) if lines[name][0])
    return name, sorted(checked(lines[name][0] * root + lines[name][1]) for root in roots)
