"""What every operator needs: its errors, checks of its operands, and DMath's literals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from neurosym.errors import OperatorError
from neurosym.ir.budget import Budget, bit_size, check_digits, size_factor
from neurosym.ir.values import Scalar

Items = tuple[Scalar, ...]

_DECIMAL = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
_NUMBER = re.compile(rf"({_DECIMAL})(?:/({_DECIMAL}))?")


def read_literal(text: str) -> Scalar:
    """A number if the text is one in DMath's spelling, and otherwise the word itself.

    >>> read_literal("-9/4"), read_literal("2E3")
    (Fraction(-9, 4), '2E3')
    """
    match = _NUMBER.fullmatch(text)
    if not match:
        return text
    top, bottom = match[1], match[2] or "1"
    check_digits(max(len(top.lstrip("+-")), len(bottom.lstrip("+-"))), "a number")
    if not Fraction(bottom):
        raise OperatorError(f"{brief(text)} divides by zero")
    return Fraction(top) / Fraction(bottom)


def brief(value: Scalar | Items) -> str:
    """A value, cut to fit in a message."""
    if isinstance(value, tuple):
        return f"a list of {len(value)} item{'' if len(value) == 1 else 's'}"
    if isinstance(value, Fraction) and bit_size(value) > 200:
        return "a very long number"
    text = str(value) if len(str(value)) <= 60 else f"{str(value)[:57]}..."
    return repr(text) if isinstance(value, str) else text


def whole(number: Scalar, role: str, least: int | None = None) -> int:
    if isinstance(number, str) or number.denominator != 1:
        raise OperatorError(f"{role} must be a whole number, not {brief(number)}")
    if least is not None and number.numerator < least:
        raise OperatorError(f"{role} must be at least {least}, not {brief(number)}")
    return number.numerator


def plain(items: Items, budget: Budget, passes: int = 1) -> list[int | Fraction | str]:
    """The items with whole numbers as ints, which compare and hash far faster than fractions.

    Pays for this and for `passes` cheap passes over the result.
    """
    budget.spend(len(items), "reading the list")
    keys = [x if isinstance(x, str) or x.denominator != 1 else x.numerator for x in items]
    budget.spend(len(keys) * (passes * _item_weight(keys) - 1), "reading the list")
    return keys


def _item_weight(keys: list) -> int:
    types = set(map(type, keys))
    if types <= {int}:
        return size_factor(max(map(int.bit_length, keys), default=0))
    sizes = (8 * len(x) if isinstance(x, str) else bit_size(x) for x in keys)
    return (8 if Fraction in types else 3) * size_factor(max(sizes))


def numbers(items: Items, budget: Budget, passes: int = 1) -> Sequence[int | Fraction]:
    keys: list = plain(items, budget, passes)
    if str in set(map(type, keys)):
        word = next(x for x in keys if isinstance(x, str))
        raise OperatorError(f"the items must be numbers, not {brief(word)}")
    return keys


def integers(items: Items, budget: Budget, passes: int = 1) -> list[int]:
    keys: list = plain(items, budget, passes)
    if set(map(type, keys)) - {int}:
        whole(next(x for x in keys if not isinstance(x, int)), "each item")
    return keys


def settle(found: Sequence[int]) -> Fraction | Items:
    """One distinct value stands alone; none or several make an ascending list."""
    values = tuple(map(Fraction, sorted(set(found))))
    return values[0] if len(values) == 1 else values
