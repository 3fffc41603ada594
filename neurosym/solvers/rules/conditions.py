"""What a text asks of the numbers in a search."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from neurosym.errors import OperatorError
from neurosym.ir.nodes import Span
from neurosym.ir.operators.operands import whole
from neurosym.parsers.text.maths.expressions import (
    Statement,
    holds,
)
from neurosym.parsers.text.maths.functions import prime_factors
from neurosym.solvers.rules.ranges import bounds_of

_MOST_CARDS = 7


class Condition(NamedTuple):
    """`step` is the operator that keeps the same numbers, and its operands, where there is one."""

    test: Callable[[int], bool]
    span: Span
    step: tuple[str | int, ...] = ()


class Conditions:
    """Each method is a condition or a question that a language has words for."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.span: Span = (0, 0)
        self._low, self._high = -math.inf, math.inf
        self._is_whole = self._is_signed = False
        self._conditions: list[Condition] = []
        self._asks: list[str] = []
        self._rank = self._first = self._length = 0
        self._cards: list[int] = []
        self._repeats: bool | None = None
        self._included: set[Fraction] = set()

    @property
    def has_cards(self) -> bool:
        return bool(self._cards)

    def natural(self) -> None:
        self._is_whole = True
        self.at_least(Fraction(1))

    def whole(self) -> None:
        self._is_whole = self._is_signed = True
        self.at_least(Fraction(0))

    def integer(self) -> None:
        self._is_whole = self._is_signed = True

    def negative(self) -> None:
        self.below(Fraction(0))

    def at_least(self, n: Fraction) -> None:
        self._low = max(self._low, math.ceil(n))

    def at_most(self, n: Fraction) -> None:
        self._high = min(self._high, math.floor(n))

    def above(self, n: Fraction) -> None:
        self._low = max(self._low, math.floor(n) + 1)

    def below(self, n: Fraction) -> None:
        self._high = min(self._high, math.ceil(n) - 1)

    def between(self, *ends: Fraction) -> None:
        if self._included:
            if self._included != set(ends):
                raise OperatorError("these are not the ends")
            self._included = set()
            self.from_to(*ends)
        else:
            self.above(min(ends))
            self.below(max(ends))

    def including(self, *ends: Fraction) -> None:
        self._included = set(ends)

    def from_to(self, *ends: Fraction) -> None:
        self._is_whole |= all(end.denominator == 1 for end in ends)
        self.at_least(min(ends))
        self.at_most(max(ends))

    def excluding(self, *numbers: Fraction) -> None:
        self._keep(lambda n: n not in numbers)

    def length(self, digits: Fraction) -> None:
        if self._length not in (0, digits) or not 0 < digits < 19:
            raise OperatorError("these numbers have no one length")
        self._length = whole(digits, "the length", 1)
        self.from_to(Fraction(10 ** (self._length - 1)), Fraction(10**self._length - 1))

    def one_digit(self) -> None:
        self.length(Fraction(1))

    def multiple(self, *factors: Fraction) -> None:
        for factor in factors:
            self.remainder(Fraction(0), factor)

    def remainder(self, left: Fraction, divisor: Fraction) -> None:
        r, d = whole(left, "the remainder", 0), whole(divisor, "the divisor", 1)
        step = ("list_divide_and_remain", d, r) if r else ("list_divisible", d)
        self._keep(lambda n: n % d == r, *step)

    def no_multiple(self, factor: Fraction) -> None:
        d = whole(factor, "the divisor", 1)
        self._keep(lambda n: n % d != 0)

    def multiple_of_either(self, *factors: Fraction) -> None:
        divisors = [whole(factor, "the divisor", 1) for factor in factors]
        self._keep(lambda n: any(n % d == 0 for d in divisors))

    def factor(self, *numbers: Fraction) -> None:
        common = math.gcd(*(whole(number, "the number", 1) for number in numbers))
        self.from_to(Fraction(1), Fraction(common))
        self._keep(lambda n: common % n == 0)

    def odd(self) -> None:
        self.remainder(Fraction(1), Fraction(2))

    def even(self) -> None:
        self.multiple(Fraction(2))

    def prime(self) -> None:
        self._keep(lambda n: n > 1 and len(prime_factors(n, 10**8)) == 1)

    def composite(self) -> None:
        self._keep(lambda n: n > 1 and len(prime_factors(n, 10**8)) > 1)

    def square(self) -> None:
        self._keep(lambda n: n >= 0 and math.isqrt(n) ** 2 == n)

    def digit(self, place: Fraction, digit: Fraction) -> None:
        worth, d = int(place), whole(digit, "the digit", 0)
        self._keep(lambda n: abs(n) // worth % 10 == d, "list_search_fixed_digit", worth, d)

    def last_digit(self, digit: Fraction) -> None:
        if digit > 9:
            raise OperatorError("this is no digit")
        self.digit(Fraction(1), digit)

    def digit_sum(self, total: Fraction) -> None:
        self._keep(lambda n: sum(map(int, str(abs(n)))) == total)

    def relation(self, relation: Statement) -> None:
        low, high = bounds_of(relation)
        self._low, self._high = max(self._low, low), min(self._high, high)
        names = relation.letters

        def test(n: int) -> bool:
            return holds(relation, dict.fromkeys(names, Fraction(n)))

        self._conditions.append(Condition(test, relation.span))

    def cards(self, *digits: Fraction) -> None:
        if self._cards or len(digits) > _MOST_CARDS or not all(d in range(10) for d in digits):
            raise OperatorError("these are not digit cards")
        self._cards, self._cards_span, self._is_whole = list(map(int, digits)), self.span, True

    def physical_cards(self, *digits: Fraction) -> None:
        self.cards(*digits)
        self._repeats = False

    def once(self, times: Fraction = Fraction(1)) -> None:
        if times != 1:
            raise OperatorError("each digit is used several times")
        self._repeats = False

    def with_repeats(self) -> None:
        self._repeats = True

    def first(self, rank: Fraction, count: Fraction) -> None:
        if rank != 1:
            raise OperatorError("these are not the first")
        self._first = whole(count, "the count", 1)

    def largest(self, rank: Fraction = Fraction(1)) -> None:
        self._asks.append("list_max")
        self._rank = whole(rank, "the rank", 1)

    def smallest(self, rank: Fraction = Fraction(1)) -> None:
        self._asks.append("list_min")
        self._rank = whole(rank, "the rank", 1)

    def count(self) -> None:
        self._asks.append("list_len")

    def total(self) -> None:
        self._asks.append("list_sum")

    def mean(self) -> None:
        self._asks.append("list_mean")

    def sum_of_extremes(self) -> None:
        self._asks.append("add")

    def difference_of_extremes(self) -> None:
        self._asks.append("sub")

    def every(self) -> None:
        self._asks.append("every")

    def _keep(self, test: Callable[[int], bool], *step: str | int) -> None:
        self._is_whole = True
        self._conditions.append(Condition(test, self.span, step))
