"""Whether an answer is the one that a data set expects."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from itertools import cycle
from typing import TYPE_CHECKING

from neurosym.datasets.problems import Problem, printed_numbers
from neurosym.lang.files import conventions_of, plain_label, read_number

if TYPE_CHECKING:
    from neurosym.ir.values import Scalar, Value
    from neurosym.solvers.solution import Solution

_FLOAT_DECIMALS = 9
_FLOAT_ERROR = Fraction(1, 10**9)


def is_correct_solution(problem: Problem, solution: Solution) -> bool:
    """As `is_correct`, for a problem that may also ask for an option or a written form."""
    choice, display = solution.choice, solution.display
    if problem.left_out or problem.answer is None:
        return is_correct(problem, solution.answer)
    if problem.choice:
        return choice is not None and plain_label(choice) == plain_label(problem.choice)
    if problem.display and not _begins(display or "", problem.display, problem):
        return False
    answers: list[Value | None] = [solution.answer]
    if isinstance(problem.answer, str):
        answers += [choice, display, problem.display]
    elif display and problem.dataset == "textbook":
        # 41/15 hours is given as "2 hours 44 minutes".
        answers.append(tuple(printed_numbers(display)))
    return any(is_correct(problem, answer) for answer in answers)


def is_correct(problem: Problem, answer: Value | None) -> bool:
    """Numbers must be equal, or equal once rounded as the gold answer was; labels ignore case.

    Several answers may come in any order. Where the problem has no answer, giving none is correct.

    >>> third = Problem("Share 2 pies among 3.", Fraction("0.67"), decimals=2)
    >>> is_correct(third, Fraction(2, 3)), is_correct(third, Fraction("0.66"))
    (True, False)
    """
    if problem.left_out:
        return False
    if problem.answer is None or answer is None:
        return problem.answer is None and answer is None
    return any(
        _all_match(_several(gold), _several(answer), problem)
        for gold in (problem.answer, problem.other_answer)
        if gold is not None
    )


def _several(value: Value) -> tuple[Scalar, ...]:
    return value if isinstance(value, tuple) else (value,)


def _all_match(golds: tuple[Scalar, ...], given: tuple[Scalar, ...], problem: Problem) -> bool:
    places = problem.decimals if isinstance(problem.decimals, tuple) else (problem.decimals,)
    wanted = list(zip(golds, cycle(places)))
    if problem.dataset == "textbook":
        # A book may print one value in two forms, as in "1/20, 0.05".
        fits = [[_matches(one, *gold, problem) for one in given] for gold in wanted]
        return all(map(any, fits)) and all(map(any, zip(*fits, strict=True)))
    left = list(given)
    for gold in wanted:
        found = [one for one in left if _matches(one, *gold, problem)]
        if not found:
            return False
        left.remove(found[0])
    return not left


def _matches(answer: Scalar, gold: Scalar, decimals: int, problem: Problem) -> bool:
    if isinstance(gold, str):
        return conventions_of(problem.question).is_same_label(gold, str(answer))
    number = read_number(answer) if isinstance(answer, str) else answer
    return number is not None and (number == gold or _rounds_to(number, gold, decimals, problem))


def _begins(display: str, gold: str, problem: Problem) -> bool:
    """Spacing, case and abbreviation aside; but 2:30 does not begin with 2:3."""

    def plain(text: str) -> str:
        text = re.sub(conventions_of(problem.question).remainder_word, "r", text.casefold())
        return re.sub(r"\s|\.(?!\d)", "", text)

    return re.match(rf"{re.escape(plain(gold))}(?!\.?\d)", plain(display)) is not None


def _rounds_to(number: Fraction, gold: Fraction, decimals: int, problem: Problem) -> bool:
    if problem.dataset == "dmath":
        return _rounded(number, 2) == _rounded(gold, 2)
    if problem.dataset == "textbook":
        return _rounded(number, decimals) == gold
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
