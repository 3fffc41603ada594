"""Chooses between trying every value and asking z3."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.operators.orderings import read_comparisons
from neurosym.ir.operators.puzzles import read_puzzle
from neurosym.ir.operators.table import OPERATORS, Budget, apply_operator, checked_operator
from neurosym.ir.values import ANSWER_TOO_LONG, MAX_ANSWER_CHARACTERS, Value

# About what it costs to import and start z3.
Z3_START_COST = 400_000
# These spend their work on making items, and no answer within the limit takes this much.
_LISTS_ALL = ("list_arange", "list_odd", "list_even", "list_get_perm", "list_get_product")
_LONGEST_LIST_COST = 25 * MAX_ANSWER_CHARACTERS


def search_operator(
    name: str, operands: Sequence[Value], budget: Budget | None = None, *, always: bool = False
) -> Value | None:
    """The value of a puzzle or an ordering, by z3, or None where plain evaluation serves.

    The value is the one that `apply_operator` would give. `always` sends small ones to z3 too.
    """
    entry = OPERATORS.get(name)
    if entry is None or (entry.largest is None and name != "list_cond_max_min"):
        return None
    checked_operator(name, operands)
    budget = Budget() if budget is None else budget
    given: Sequence[Any] = operands
    try:
        if entry.largest is None:
            problem: Any = read_comparisons(budget, *given)
        else:
            problem = read_puzzle(given[0], given[1], entry.largest)
        if problem.cost <= Z3_START_COST and not always:
            return None
        budget.spend(Z3_START_COST // 10 if always else Z3_START_COST, "the search")
        from neurosym.compiler.z3 import searches as z3_searches

        if entry.largest is None:
            return z3_searches.find_order(problem, budget)
        return z3_searches.solve_puzzle(problem, budget)
    except OperatorError as error:
        raise type(error)(error.cause, name) from None


def run_operator(
    name: str,
    operands: Sequence[Value],
    budget: Budget,
    *,
    always: bool = False,
    is_answer: bool = False,
) -> Value:
    """An operator's value, by whichever way is quicker.

    A list that `is_answer` is refused before it is made, if it would be far too long to give.
    """
    if is_answer and name in _LISTS_ALL and budget.work > _LONGEST_LIST_COST:
        try:
            apply_operator(name, operands, Budget(_LONGEST_LIST_COST))
        except LimitError:
            raise LimitError(ANSWER_TOO_LONG) from None
    found = search_operator(name, operands, budget, always=always)
    return apply_operator(name, operands, budget) if found is None else found
