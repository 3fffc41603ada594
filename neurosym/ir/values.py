"""Exact values, and how they are written."""

from __future__ import annotations

import json
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from neurosym.errors import LimitError, NeurosymError

Scalar = Fraction | str
Value = Fraction | str | tuple[Fraction | str, ...]

# Python refuses to print whole numbers of more than 4,300 digits.
MAX_DIGITS = 4000
_TOO_LARGE = 10**MAX_DIGITS
MAX_DECIMALS = 12
MAX_ANSWER_CHARACTERS = 20_000
ANSWER_TOO_LONG = (
    f"the answer would have more than {MAX_ANSWER_CHARACTERS:,} characters;"
    " ask for less, such as a list's length or sum"
)


def checked(number: Fraction) -> Fraction:
    """Return `number`, or raise LimitError if it has grown too long to work with."""
    if -_TOO_LARGE < number.numerator < _TOO_LARGE and number.denominator < _TOO_LARGE:
        return number
    raise LimitError(f"a number has more than {MAX_DIGITS:,} digits")


def check_answer_size(answer: Value) -> None:
    room = MAX_ANSWER_CHARACTERS
    for item in answer if isinstance(answer, tuple) else (answer,):
        room -= len(str(item)) + 2 * isinstance(answer, tuple)
        if room < 0:
            raise LimitError(ANSWER_TOO_LONG)


def to_digits(number: Fraction, digits: int = MAX_DECIMALS) -> Decimal:
    """Rounded to significant digits."""
    return Context(digits, ROUND_HALF_UP).divide(number.numerator, number.denominator)


def approximate(number: Fraction) -> Fraction:
    """Rounded to 12 decimals, or to 12 significant digits where that keeps more.

    >>> format_readable(approximate(Fraction(1, 3000)))
    '0.000333333333333'
    """
    if abs(number) < Fraction(1, 10):
        return Fraction(to_digits(number))
    return round(number, MAX_DECIMALS)


def as_value(value: object) -> Value:
    """Make an exact value of a Python one. A float counts as the decimal it prints as.

    >>> as_value(0.1), as_value([1, "Ana"])
    (Fraction(1, 10), (Fraction(1, 1), 'Ana'))
    """
    if isinstance(value, tuple | list):
        return tuple(_as_scalar(item) for item in value)
    return _as_scalar(value)


def _as_scalar(value: object) -> Scalar:
    if type(value) is Fraction:
        return checked(value)
    if isinstance(value, str):
        return str(value)
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return checked(Fraction(value))
    if isinstance(value, float | Decimal) and (decimal := Decimal(str(value))).is_finite():
        if abs(decimal.adjusted()) > MAX_DIGITS:
            raise LimitError(f"a number has more than {MAX_DIGITS:,} digits")
        return checked(Fraction(decimal))
    raise NeurosymError(f"{value!r} is not a value: give a number, a label or a flat list of them")


def format_value(value: Value) -> str:
    """The exact text of an answer.

    >>> format_value(Fraction(13, 4)), format_value((Fraction(9), "Ana"))
    ('13/4', '[9, Ana]')
    """
    if isinstance(value, tuple):
        return f"[{', '.join(map(str, value))}]"
    return str(value)


def format_readable(value: Value) -> str:
    """As `format_value`, but as a decimal wherever a short one is exact.

    >>> format_readable(Fraction(13, 4)), format_readable(Fraction(1, 3))
    ('3.25', '1/3')
    """
    if isinstance(value, tuple):
        return f"[{', '.join(map(format_readable, value))}]"
    if isinstance(value, str) or value.denominator == 1:
        return str(value)
    scale = 10**MAX_DECIMALS
    if scale % value.denominator:
        decimal = to_digits(value)
        return min(str(value), f"{decimal:f}", key=len) if decimal == value else str(value)
    whole, part = divmod(abs(value.numerator) * (scale // value.denominator), scale)
    return f"{'-' if value < 0 else ''}{whole}.{part:0{MAX_DECIMALS}d}".rstrip("0")


def format_literal(value: Value) -> str:
    """A value as the notation writes it: labels are quoted, so no two values look alike."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(format_literal, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value)


def to_float(value: Value | None) -> float | None:
    """The nearest float, or None for a label, a list or a number past the range of floats."""
    try:
        return float(value) if isinstance(value, Fraction) else None
    except OverflowError:
        return None
