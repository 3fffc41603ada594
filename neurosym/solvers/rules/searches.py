"""Searches among whole numbers: the text gives every bound, and the rule adds none."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from neurosym.errors import LimitError
from neurosym.ir.values import format_readable
from neurosym.lang.language import Language
from neurosym.lang.searches import SearchWords
from neurosym.parsers.text.maths.expressions import (
    Expression,
    Letter,
    call,
    letters_of,
    number_of,
)
from neurosym.parsers.text.maths.wording import Wording, hides_digits
from neurosym.solvers.rules.conditions import Conditions
from neurosym.solvers.rules.working import Working
from neurosym.solvers.solution import Solution, Status

MOST_TRIED = 20_000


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
    if letters and not set(letters_of(*named)) <= {*letters, min(letters)[0]}:
        return None
    for relation in relations:
        found.relation(relation)
    for numeral in wording.hidden_digits():
        found.from_to(
            Fraction(not numeral.value[0].isdigit() and numeral.value[1] != "."), Fraction(9)
        )
    return found.solve()


class Search(Conditions):
    def solve(self) -> Solution | None:
        asks = [ask for ask in self._asks if ask != "every"]
        if len(asks) > 1 or not self._is_whole or (self._first and self._rank):
            return None
        if self._included - {self._low, self._high}:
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
