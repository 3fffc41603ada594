"""How far an operator's result may be off, once an irrational root has been cut to 40 digits.

A list has one bound for all of its items.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from neurosym.errors import OperatorError
from neurosym.ir.budget import ITEM_COST, Budget
from neurosym.ir.operators.arithmetic import is_irrational
from neurosym.ir.operators.table import apply_operator, checked_operator
from neurosym.ir.values import to_digits

TOO_CLOSE = "the result depends on digits of an irrational root past the 40 that are kept"

_ZERO = Fraction(0)
_ROOT_ERROR = Fraction(1, 10**38)
# These are furthest from their value at the ends of their operands' ranges.
_ARITHMETIC = ("add", "sub", "mul", "div", "fdiv", "mod", "pow", "abs", "ceil", "floor", "round")
# How many times the items' error can reach the result.
_OF_LISTS = {
    "list": 1, "list_len": 0, "list_get": 1, "list_max": 1, "list_min": 1,
    "list_mean": 1, "list_median": 1, "list_range": 2,
}  # fmt: skip
# These compare items, and give the same result while no two come close enough to change places.
_COMPARING = {
    "list_index": 0, "list_find_num": 0, "list_more": 1, "list_less": 1,
    "list_more_equal": 1, "list_less_equal": 1,
}  # fmt: skip


def root_error(op: str, operands: Sequence[Any], result: Any) -> Fraction:
    """What the operator itself adds to the error."""
    if op == "pow" and is_irrational(*operands):
        return _rounded_up(min(result, Fraction(1)) * _ROOT_ERROR)
    return _ZERO


def carried_error(
    op: str, operands: Sequence[Any], errors: Sequence[Fraction], budget: Budget
) -> Fraction:
    """What the operands' errors make of the result. Raises OperatorError if it is unbounded."""
    if not any(errors):
        return _ZERO
    checked_operator(op, operands)
    if op in _ARITHMETIC:
        return _at_the_ends(op, operands, errors, budget)
    if op == "list_sum":
        return errors[0] * len(operands[0])
    if op in _OF_LISTS and (op == "list" or not any(errors[1:])):
        return max(errors) * _OF_LISTS[op]
    if op in _COMPARING:
        items, sought = operands
        budget.spend(4 * ITEM_COST * len(items), op)
        numbers = [x for x in items if not isinstance(x, str) and not isinstance(sought, str)]
        gaps = [abs(x - sought) for x in numbers if abs(x - sought) <= sum(errors)]
        # An item that was read from the list is the very same cut root.
        if not gaps or (all(errors) and not any(gaps)):
            return errors[0] * _COMPARING[op]
    raise OperatorError(TOO_CLOSE, op)


def _at_the_ends(
    op: str, operands: Sequence[Any], errors: Sequence[Fraction], budget: Budget
) -> Fraction:
    divides_by = (
        1 if op in ("div", "fdiv", "mod") else 0 if op == "pow" and operands[1] < 0 else None
    )
    if divides_by is not None and 0 < errors[divides_by] >= abs(operands[divides_by]):
        raise OperatorError(TOO_CLOSE, op)
    if op == "mod":
        _at_the_ends("fdiv", operands, errors, budget)
    middle: Any = apply_operator(op, operands, budget)
    ranges = [{x - error, x + error} for x, error in zip(operands, errors, strict=True)]
    worst = _ZERO
    for corner in itertools.product(*ranges):
        try:
            end: Any = apply_operator(op, corner, budget)
        except OperatorError:
            raise OperatorError(TOO_CLOSE, op) from None
        worst = max(worst, abs(end - middle) + root_error(op, corner, end))
    if worst and op in ("fdiv", "ceil", "floor", "round"):
        raise OperatorError(TOO_CLOSE, op)
    return _rounded_up(worst)


def _rounded_up(error: Fraction) -> Fraction:
    """To a few digits, so that bounds stay cheap to work with."""
    return Fraction(to_digits(error * Fraction(1001, 1000), 4))
