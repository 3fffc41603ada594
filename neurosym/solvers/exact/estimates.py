"""Answers that rest on irrational roots, found with bounded errors. z3 stalls on a few roots."""

from __future__ import annotations

from fractions import Fraction
from typing import cast

from neurosym.compiler.formulas import Formula
from neurosym.compiler.rearranging import Rearranger
from neurosym.errors import LoweringError, OperatorError
from neurosym.ir.budget import BACKEND_COST
from neurosym.ir.values import MAX_DECIMALS, approximate, to_digits
from neurosym.solvers.exact.knowledge import Knowledge


def estimate(knowledge: Knowledge) -> Formula | None:
    """The answer, if the facts are proved to hold and its error leaves the digits shown alone."""
    if not any(c.op == "pow" or len(set(c.right)) < len(c.right) for c in knowledge.open):
        return None
    knowledge.budget.spend(BACKEND_COST, "the search")
    rearranger = Rearranger(knowledge.graph, knowledge.asked, knowledge.budget)
    try:
        near = rearranger.run()
    except (LoweringError, OperatorError):
        return None
    if not (rearranger.is_proved and isinstance(near.value, Fraction)):
        return None
    is_steady = approximate(near.value - near.error) == approximate(near.value + near.error)
    return near if is_steady else None


def may_be_rational(near: Formula) -> bool:
    """Whether a plain fraction lies within the error, so that z3 may find the answer exactly."""
    value = cast("Fraction", near.value)
    plain = value.limit_denominator(10**MAX_DECIMALS), Fraction(to_digits(value))
    return bool(near.error) and any(abs(value - other) <= near.error for other in plain)
