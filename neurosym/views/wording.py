"""The words that every view shares: the answer, values and confidence."""

from __future__ import annotations

from decimal import Context
from fractions import Fraction

from neurosym.ir.values import Value, format_readable, format_value
from neurosym.solvers.exact.steps import show
from neurosym.solvers.solution import Solution

_SHORT_DENOMINATOR = 10**6


def answer_words(solution: Solution) -> tuple[str, str | None]:
    """The answer, and another way to write it where that helps."""
    answer = solution.answer
    if answer is None:
        return "No answer", None
    exact, readable = format_value(answer), format_readable(answer)
    if not solution.is_exact:
        return f"about {readable}", None
    if readable != exact:
        return readable, exact
    if isinstance(answer, Fraction) and answer.denominator != 1:
        return exact, f"about {_six_digits(answer)}"
    return exact, None


def value_words(value: Value, is_exact: bool) -> str:
    if not is_exact and isinstance(value, Fraction) and value.denominator > _SHORT_DENOMINATOR:
        return f"≈{_six_digits(value)}"
    return show(value)


def confidence_words(confidence: float) -> str:
    """Two decimals, which never round a doubt away."""
    return f"{confidence if confidence == 1 else min(confidence, 0.99):.2f}"


def _six_digits(number: Fraction) -> str:
    return f"{Context(prec=6).divide(number.numerator, number.denominator):g}"
