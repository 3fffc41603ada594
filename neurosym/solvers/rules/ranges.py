"""The whole numbers that a relation leaves possible, so that a search needs no range of its own."""

from __future__ import annotations

import math
from fractions import Fraction

from neurosym.ir.nodes import COMPARISONS
from neurosym.parsers.text.maths.expressions import Statement, call
from neurosym.parsers.text.maths.polynomials import degree, polynomial

Bounds = tuple[float, float]
"""Whole numbers, or infinite."""


def bounds_of(relation: Statement) -> Bounds:
    """No whole number outside these satisfies a polynomial relation in one letter."""
    low, high = -math.inf, math.inf
    for left, sign, right in relation.pairs():
        terms = polynomial(call("sub", left, right))
        if not (n := degree(terms)):
            continue
        by_power = {len(key): c for key, c in terms.items()}
        lead, holds = by_power.pop(n), COMPARISONS[sign]
        if n == 1:
            root = -by_power.get(0, Fraction(0)) / lead
            is_out = root.denominator == 1 and not holds(0, 0)
            first, last = math.ceil(root) + is_out, math.floor(root) - is_out
        else:  # Fujiwara's bound on the roots
            sizes = (math.ceil(abs(c / lead)).bit_length() / (n - k) for k, c in by_power.items())
            last = 2 << math.ceil(max(sizes, default=0))
            first = -last
        if not holds(lead, 0):
            high = min(high, last)
        if not holds(lead * (-1) ** n, 0):
            low = max(low, first)
    return low, high
