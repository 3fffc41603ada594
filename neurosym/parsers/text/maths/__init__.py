"""Written maths, in signs or in words: read by a grammar, and computed exactly."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from neurosym.errors import LimitError, OperatorError
from neurosym.lang.language import Language
from neurosym.lang.registry import language_of
from neurosym.parsers.text.maths.expressions import Statement, holds, number_of
from neurosym.parsers.text.maths.polynomials import polynomial
from neurosym.parsers.text.maths.wording import Wording

__all__ = ["are_equivalent", "is_true", "read_statement", "read_value"]


def read_statement(text: str, language: Language | None = None) -> Statement | None:
    """The one expression or relation that is the whole text, if it is one."""
    with suppress(OperatorError, LimitError):
        wording = Wording(text, language or language_of(text), units=False)
        wording.rewrite(wording.words.phrases)
        stretches = wording.stretches()
        if len(stretches) == 1 and wording.is_spent(wording.words.article):
            return wording.statement(stretches[0][0])
    return None


def read_value(
    text: str, values: Mapping[str, Fraction] | None = None, language: Language | None = None
) -> Fraction | None:
    """The value of an expression, with `values` for its letters. None if it has no one value.

    >>> read_value("3 + 4 × 2²"), read_value("half of 3n", {"n": Fraction(4)}), read_value("3 cats")
    (Fraction(19, 1), Fraction(6, 1), None)
    """
    statement = read_statement(text, language)
    with suppress(OperatorError, LimitError):
        if statement and not statement.signs:
            return number_of(statement.sides[0], values)
    return None


def is_true(
    text: str, values: Mapping[str, Fraction] | None = None, language: Language | None = None
) -> bool | None:
    """The truth of an equation or inequality. None if it is neither, or a letter has no value.

    >>> is_true("−5 > −3"), is_true("8 × t = 56", {"t": Fraction(7)}), is_true("t > 1")
    (False, True, None)
    """
    statement = read_statement(text, language)
    with suppress(OperatorError, LimitError):
        if statement and statement.signs:
            return holds(statement, values)
    return None


def are_equivalent(first: str, second: str, language: Language | None = None) -> bool | None:
    """Whether two polynomials are equal for all values of their letters; None for other texts.

    >>> are_equivalent("9(9m + 3t)", "81m + 27t")
    True
    """
    a, b = read_statement(first, language), read_statement(second, language)
    with suppress(OperatorError, LimitError):
        if a and b and not a.signs and not b.signs:
            return polynomial(a.sides[0]) == polynomial(b.sides[0])
    return None
