"""Expressions multiplied out, to compare them, simplify them and find where they turn."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.operators.arithmetic import is_irrational
from neurosym.ir.values import checked, format_readable
from neurosym.parsers.text.maths.expressions import Call, Expression, Letter, letters_of, number_of

Polynomial = dict[tuple[str, ...], Fraction]
"""The coefficient of each product of letters: 3x²y is {("x", "x", "y"): 3}."""

_MOST_TERMS, _HIGHEST_DEGREE = 60, 20
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def polynomial(node: Expression) -> Polynomial:
    """Raises OperatorError for any other kind of expression."""
    if isinstance(node, Letter):
        return {(node.name,): Fraction(1)}
    if not isinstance(node, Call) or not letters_of(node):
        return _collected([((), _rational(node))])
    left, right = polynomial(node.operands[0]), node.operands[-1]
    if node.op in ("add", "sub"):
        sign = 1 if node.op == "add" else -1
        return _collected([*left.items(), *((k, sign * c) for k, c in polynomial(right).items())])
    if node.op == "mul":
        return _product(left, polynomial(right))
    if node.op == "div" and (divisor := _rational(right)):
        return {key: c / divisor for key, c in left.items()}
    if node.op == "pow" and (n := _rational(right)) in range(_HIGHEST_DEGREE + 1):
        result: Polynomial = {(): Fraction(1)}
        for _ in range(int(n)):
            result = _product(result, left)
        return result
    raise OperatorError("this is no polynomial")


def degree(terms: Polynomial) -> int:
    return max(map(len, terms), default=0)


def write_polynomial(terms: Polynomial) -> str:
    """
    >>> write_polynomial({(): Fraction(-6), ("x", "x"): Fraction(1), ("x",): Fraction(5)})
    'x² + 5x - 6'
    """
    text = ""
    for key in sorted(terms, key=lambda key: (-len(key), key)):
        size = format_readable(abs(terms[key]))
        letters = "".join(
            name + (str(n).translate(_RAISED) if n > 1 else "") for name, n in Counter(key).items()
        )
        if letters:
            size = "" if size == "1" else f"({size})" if "/" in size else size
        text += (" - " if terms[key] < 0 else " + ") + size + letters
    return ("-" * text.startswith(" -") + text[3:]) or "0"


def _rational(node: Expression) -> Fraction:
    if _has_root(node):
        raise OperatorError("a root may have no exact value")
    return number_of(node)


def _has_root(node: Expression) -> bool:
    if not isinstance(node, Call):
        return False
    if any(map(_has_root, node.operands)):
        return True
    return node.op == "pow" and is_irrational(*map(number_of, node.operands))


def _product(a: Polynomial, b: Polynomial) -> Polynomial:
    pairs = itertools.product(a.items(), b.items())
    return _collected((tuple(sorted(j + k)), checked(c * d)) for (j, c), (k, d) in pairs)


def _collected(terms: Iterable[tuple[tuple[str, ...], Fraction]]) -> Polynomial:
    sums: Polynomial = defaultdict(Fraction)
    for key, coefficient in terms:
        sums[key] += coefficient
    if len(sums) > _MOST_TERMS or degree(sums) > _HIGHEST_DEGREE:
        raise LimitError(f"a polynomial may have {_MOST_TERMS} terms, of degree {_HIGHEST_DEGREE}")
    return {key: coefficient for key, coefficient in sums.items() if coefficient}
