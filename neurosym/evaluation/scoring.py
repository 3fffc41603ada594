"""Whether an answer is the one that a data set expects."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from typing import TYPE_CHECKING

from neurosym.datasets.problems import Problem, read_number
from neurosym.files.conventions import conventions_of

if TYPE_CHECKING:
    from neurosym.ir.values import Value

_FLOAT_DECIMALS = 9
_FLOAT_ERROR = Fraction(1, 10**9)


def is_correct(problem: Problem, answer: Value | None) -> bool:
    """Numbers must be equal, or equal once rounded as the gold answer was; labels ignore case.

    Where the problem has no answer, giving none is correct.

    >>> third = Problem("Share 2 pies among 3.", Fraction("0.67"), decimals=2)
    >>> is_correct(third, Fraction(2, 3)), is_correct(third, Fraction("0.66"))
    (True, False)
    """
    gold = problem.answer
    if problem.left_out or isinstance(answer, tuple):
        return False
    if gold is None or answer is None:
        return gold is None and answer is None
    if isinstance(gold, str):
        return conventions_of(problem.question).is_same_label(gold, str(answer))
    number = read_number(answer) if isinstance(answer, str) else answer
    return number is not None and (number == gold or _rounds_to(number, gold, problem))


def _rounds_to(number: Fraction, gold: Fraction, problem: Problem) -> bool:
    if problem.dataset == "dmath":
        return _rounded(number, 2) == _rounded(gold, 2)
    decimals = problem.decimals
    if decimals >= _FLOAT_DECIMALS:
        return abs(number - gold) <= _FLOAT_ERROR * abs(gold)
    # 2.5 is seldom a rounded 2.46, but 53.3 is a rounded 160/3.
    recurs = bool(10**30 % number.denominator)
    may_be_rounded = decimals > 1 or (
        decimals == 1 and (recurs or _asks_for_rounding(problem.question))
    )
    return may_be_rounded and _rounded(number, decimals) == gold


def _asks_for_rounding(question: str) -> bool:
    return re.search(conventions_of(question).asks_for_rounding, question) is not None


def _rounded(number: Fraction, decimals: int) -> Fraction:
    return Fraction(math.floor(number * 10**decimals + Fraction(1, 2)), 10**decimals)
