"""The operators on numbers that need more than one of Python's own signs."""

from __future__ import annotations

import math
from fractions import Fraction

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.budget import Budget, bit_size, check_digits, size_factor
from neurosym.ir.operators.operands import whole
from neurosym.ir.operators.python_helpers import integer_root, real_power, round_half_up
from neurosym.ir.values import MAX_DIGITS

MAX_ROOT_DEGREE = 100


def divisor(number: Fraction) -> Fraction:
    if not number:
        raise OperatorError("cannot divide by zero")
    return number


def is_irrational(base: Fraction, exponent: Fraction) -> bool:
    degree = exponent.denominator
    if base <= 0 or not 1 < degree <= MAX_ROOT_DEGREE:
        return False
    return any(integer_root(part, degree) ** degree != part for part in base.as_integer_ratio())


def power(budget: Budget, base: Fraction, exponent: Fraction) -> Fraction:
    degree = exponent.denominator
    if base < 0 and degree > 1:
        raise OperatorError("cannot take a root of a negative number")
    if not base and exponent < 0:
        raise OperatorError("cannot raise zero to a negative power")
    if base in (0, 1, -1):
        return base ** (2 - exponent.numerator % 2) if exponent else Fraction(1)
    if degree > MAX_ROOT_DEGREE:
        raise LimitError(f"the degree of a root may be at most {MAX_ROOT_DEGREE}")
    length = math.log10(max(abs(base.numerator), base.denominator))
    digits = length * min(abs(exponent), Fraction(10 * MAX_DIGITS))
    check_digits(digits, "the power")
    budget.spend(size_factor(int(4 * digits)), "the power")
    if degree > 1:
        budget.spend(80 * size_factor(bit_size(base)), "the root")
        if is_irrational(base, exponent):
            budget.spend(200 * size_factor(int(4 * degree * (2 * digits + 40))), "the root")
    return real_power(base, exponent)


def _power_of_ten(budget: Budget, exponent: int) -> int:
    check_digits(exponent, "the rounding place")
    budget.spend(size_factor(4 * exponent), "rounding")
    return 10**exponent


def round_up(budget: Budget, number: Fraction, place: Fraction) -> Fraction:
    step = _power_of_ten(budget, whole(place, "the place", 1) - 1)
    return Fraction(-(-number // step) * step)


def round_down(budget: Budget, number: Fraction, place: Fraction) -> Fraction:
    return -round_up(budget, -number, place)


def round_nearest(budget: Budget, number: Fraction, decimals: Fraction) -> Fraction:
    places = whole(decimals, "the number of decimals", 0)
    _power_of_ten(budget, places)
    return round_half_up(number, places)


def combinations(budget: Budget, pool: Fraction, picked: Fraction) -> Fraction:
    n, k = whole(pool, "the number of things", 0), whole(picked, "the number picked", 0)
    fewer = min(k, n - k)
    if fewer > 0:
        _pay_for_count(budget, fewer, math.log10(n) - math.log10(fewer))
    return Fraction(math.comb(n, k) if k <= n else 0)


def permutations(budget: Budget, pool: Fraction, picked: Fraction) -> Fraction:
    n, k = whole(pool, "the number of things", 0), whole(picked, "the number picked", 0)
    if 0 < k <= n:
        _pay_for_count(budget, k, max(0.0, math.log10(n) - math.log10(math.e)))
    return Fraction(math.perm(n, k) if k <= n else 0)


def _pay_for_count(budget: Budget, factors: int, least_digits_each: float) -> None:
    """The estimate is a lower bound within a factor of three; the result is checked exactly."""
    digits = min(factors, 10 * MAX_DIGITS) * least_digits_each
    check_digits(digits, "the count")
    budget.spend(factors + 10 * size_factor(int(10 * digits)), "counting")


def gcd(a: Fraction, b: Fraction) -> Fraction:
    return Fraction(math.gcd(whole(a, "each number", 0), whole(b, "each number", 0)))


def lcm(a: Fraction, b: Fraction) -> Fraction:
    return Fraction(math.lcm(whole(a, "each number", 0), whole(b, "each number", 0)))
