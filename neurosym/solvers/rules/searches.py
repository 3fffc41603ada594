"""Searches among whole numbers: the text gives every bound, and the rule adds none."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.nodes import Span
from neurosym.ir.operators.operands import whole
from neurosym.ir.values import format_readable
from neurosym.lang.language import Language
from neurosym.lang.searches import SearchWords
from neurosym.parsers.text.maths.expressions import (
    Expression,
    Letter,
    Statement,
    call,
    holds,
    number_of,
)
from neurosym.parsers.text.maths.functions import prime_factors
from neurosym.parsers.text.maths.wording import Wording, hides_digits
from neurosym.solvers.rules.ranges import bounds_of
from neurosym.solvers.rules.working import Working
from neurosym.solvers.solution import Solution, Status

MOST_TRIED = 20_000
_MOST_CARDS = 7


class Condition(NamedTuple):
    """`step` is the operator that keeps the same numbers, and its operands, where there is one."""

    test: Callable[[int], bool]
    span: Span
    step: tuple[str | int, ...] = ()


def search(text: str, language: Language) -> Solution | None:
    words = language.part(SearchWords)
    if (hides := hides_digits(text, language)) is None:
        return None
    wording = Wording(text, language, digits_hide=hides, units=False)
    found = Search(text)
    table: list[tuple[str, str | Fraction]] = [*words.places.items(), *words.conditions]
    for pattern, meaning in table:
        while match := wording.take(pattern):
            slots = match.groupdict()
            stretch = "".join(slots.get(slot) or "" for slot in "onmL")
            numbers = list(map(number_of, wording.expressions(stretch)))
            found.span = match.span()
            if isinstance(meaning, Fraction):
                found.digit(meaning, *numbers)
            else:
                getattr(found, meaning)(*numbers)
    is_of_digits = found.has_cards or wording.hidden_digits()
    if found.has_cards and not wording.find(words.making):
        return None
    if not wording.is_spent(words.filler + f"|{words.digit_filler}" * bool(is_of_digits)):
        return None
    statements = [wording.statement(stretch[0]) for stretch in wording.stretches()]
    relations = [statement for statement in statements if statement.signs]
    letters = {name for relation in relations for name in relation.letters}
    named = {s.sides[0] for s in statements if not s.signs}
    if len(letters) > 1 or len(named) > 1 or not all(isinstance(x, Letter) for x in named):
        return None
    if letters and any(x.name not in (*letters, min(letters)[0]) for x in named):  # type: ignore[union-attr]
        return None
    for relation in relations:
        found.relation(relation)
    for numeral in wording.hidden_digits():
        found.from_to(
            Fraction(not numeral.value[0].isdigit() and numeral.value[1] != "."), Fraction(9)
        )
    return found.solve()


class Search:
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
        self.above(min(ends))
        self.below(max(ends))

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

    def solve(self) -> Solution | None:
        asks = [ask for ask in self._asks if ask != "every"]
        if len(asks) > 1 or not self._is_whole or (self._first and self._rank):
            return None
        ask = asks[0] if asks else None
        if self._low == -math.inf and not self._is_signed:
            self._low = 1  # "the even numbers below 10"
        if self._cards:
            if self._repeats is None and not self._rank and len(self._cards) != self._length:
                return None  # Books differ on whether a digit may then be used twice.
            pool, numbers = self._arrangements()
        else:
            if self._repeats is False:
                self._keep(lambda n: len(set(str(n))) == len(str(n)))
            if not (self._conditions or self._first or self._rank or self._high < math.inf):
                return None
            if (ends := self._window(ask)) is None:
                reason = "the text sets no bound, so there is no end to the numbers that fit"
                return Solution(Status.UNDERDETERMINED, question=self.text, reason=reason)
            if ends[1] - ends[0] > 1000 and (formula := self._by_formula(ask, *ends)):
                return Working(self.text).solve(formula)
            if ends[1] - ends[0] > MOST_TRIED:
                raise LimitError(f"a search may try at most {MOST_TRIED:,} numbers")
            pool = replace(call("list_arange", *ends, 1), span=(0, len(self.text)))
            numbers = list(range(ends[0], ends[1] + 1))
        for test, span, step in self._conditions:
            kept = list(filter(test, numbers))
            if len(kept) < len(numbers) and step:
                pool = replace(call(str(step[0]), pool, *map(int, step[1:])), span=span)
            elif len(kept) < len(numbers):
                pool = replace(call("set_intersect", pool, call("list", *kept)), span=span)
            numbers = kept
        return self._conclude(ask, pool, numbers)

    def _conclude(self, ask: str | None, pool: Expression, numbers: list[int]) -> Solution | None:
        working = Working(self.text)
        if ask in ("add", "sub"):
            return working.solve(call(ask, call("list_max", pool, 1), call("list_min", pool, 1)))
        if ask:
            return working.solve(call(ask, pool, *[self._rank] * bool(self._rank)))
        if len(numbers) == 1:
            return working.solve(call("list_get", pool, 1))
        if not numbers or not (self._asks or self._first):
            return None
        written = ", ".join(format_readable(Fraction(n)) for n in numbers)
        return replace(working.solve(pool), written=written)

    def _by_formula(self, ask: str | None, low: int, high: int) -> Expression | None:
        """Numbers at even steps are counted and summed without being listed."""
        steps = [condition.step for condition in self._conditions]
        if ask not in ("list_len", "list_sum") or any("list_divi" not in str(s[:1]) for s in steps):
            return None
        period = math.lcm(*(int(step[1]) for step in steps))
        tried = range(low, min(low + min(period, MOST_TRIED), high + 1))
        first = next((n for n in tried if all(c.test(n) for c in self._conditions)), None)
        if first is None:
            return None
        last = high - (high - first) % period
        size = call("add", call("div", call("sub", last, first), period), 1)
        return (
            size
            if ask == "list_len"
            else call("div", call("mul", call("add", first, last), size), 2)
        )

    def _window(self, ask: str | None) -> tuple[int, int] | None:
        """The stretch that holds the answer: from one end, only as far as is needed."""
        wanted = self._first or self._rank
        if not wanted:
            is_bounded = math.isfinite(self._high - self._low)
            return (int(self._low), int(self._high)) if is_bounded else None
        start, step = (self._high, -1) if ask == "list_max" else (self._low, 1)
        if abs(start) == math.inf:
            return None
        for n in itertools.islice(itertools.count(int(start), step), MOST_TRIED):
            is_inside = self._low <= n <= self._high
            wanted -= is_inside and all(condition.test(n) for condition in self._conditions)
            if not wanted or not is_inside:
                last = n if is_inside else n - step
                return (int(start), last) if step > 0 else (last, int(start))
        raise LimitError(f"a search may try at most {MOST_TRIED:,} numbers")

    def _arrangements(self) -> tuple[Expression, list[int]]:
        """Equal cards make the same number, which counts once."""
        cards, length = self._cards, self._length or len(self._cards)
        if len(cards) ** min(length, 9) > MOST_TRIED and self._repeats:
            raise LimitError(f"a search may try at most {MOST_TRIED:,} numbers")
        rows: Iterable[tuple[int, ...]] = itertools.permutations(cards, length)
        op = "list_get_product" if self._repeats else "list_get_perm"
        if self._repeats:
            rows = itertools.product(cards, repeat=length)
        numbers = sorted({int("".join(map(str, row))) for row in rows if row[0]})
        pool = replace(call(op, call("list", *cards), length), span=self._cards_span)
        low, high = self._low, self._high
        self._keep(lambda n: low <= n <= high)
        return call("set_union", pool, pool), numbers
