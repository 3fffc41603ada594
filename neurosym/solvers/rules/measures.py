"""Puts every amount of a calculation into one unit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from neurosym.errors import OperatorError
from neurosym.ir.units import Unit, main_unit
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, blanked, lowered, spaced, unit_pattern
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import (
    Amount,
    Call,
    Expression,
    Letter,
    call,
    number_of,
    walk,
)
from neurosym.parsers.text.maths.wording import Wording
from neurosym.solvers.rules.working import Working
from neurosym.solvers.solution import Solution

_KEEP_UNIT = ("add", "sub", "abs", "list", "ratio", "mod", "list_sum", "list_mean", "list_median")
_RANKS = ("list_max", "list_min", "list_range", "list_mode")


class Measures:
    """The unit is the one asked for, or a blank's, or else the smallest that is used."""

    def __init__(
        self, expressions: Sequence[Expression], asked: str | None, units: UnitWords, text: str
    ) -> None:
        self._units, self._text = units, text
        amounts = [node for node in walk(*expressions) if isinstance(node, Amount)]
        blanks = {amount.unit for amount in amounts if isinstance(amount.of, Letter)}
        if (asked and not amounts) or len(blanks) > 1:
            raise OperatorError("there is nothing to convert")
        self.spelling = asked or next(iter(blanks), None)
        if not self.spelling and amounts:
            self.spelling = min(
                (amount.unit for amount in amounts), key=lambda u: self._find(u).size
            )
            used = {self._find(amount.unit) for amount in amounts}
            if len(used) > 1 and (unit := self._find(self.spelling)).is_money:
                self.spelling = main_unit(unit).symbol

    @property
    def name(self) -> str | None:
        if self.spelling is None:
            return None
        unit, spelling = self._find(self.spelling), self.spelling
        is_plural = self._units.plural(self._units.singular(spelling)) == spelling
        is_symbol = spelling.lower() == unit.symbol and not unit.is_money and len(spelling) < 3
        return (
            spelling if is_symbol or (is_plural and len(spelling) > 3) else self._units.name(unit)
        )

    def size_of(self, spelling: str) -> Fraction:
        """Another unit, in this one."""
        other, own = self._find(spelling), self._find(self.spelling or "")
        if other.kind != own.kind:
            raise OperatorError("these units do not convert")
        return other.size / own.size

    def convert(self, node: Expression) -> tuple[Expression, int]:
        """The expression without units, and the power of the one unit in its value."""
        if isinstance(node, Amount):
            factor, (inside, power) = self.size_of(node.unit), self.convert(node.of)
            if power:
                raise OperatorError("an amount has two units")
            if factor == 1:
                return inside, 1
            step = call("mul", inside, factor) if factor > 1 else call("div", inside, 1 / factor)
            return replace(step, span=node.span), 1
        if not isinstance(node, Call) or self.spelling is None:
            return node, 0
        operands, powers = zip(*map(self.convert, node.operands), strict=True)
        if node.op in ("mul", "div", "fdiv"):
            power = powers[0] + (powers[1] if node.op == "mul" else -powers[1])
        elif node.op in _RANKS or (node.op in _KEEP_UNIT and len(set(powers)) == 1):
            power = 0 if node.op == "ratio" else powers[0]
        else:
            power = 2 * any(powers)
        if power not in (0, 1):
            raise OperatorError("these units do not fit together")
        return replace(node, operands=operands), power

    def _find(self, spelling: str) -> Unit:
        if unit := self._units.find(spelling, self._text):
            return unit
        raise OperatorError("this is no unit")


def convert_rate(text: str, language: Language) -> Solution | None:
    """72 km/h in m/s."""
    words, units = language.part(MathsWords), language.part(UnitWords)
    lower = lowered(plain_text(text))
    rates = list(spaced(words.rate.replace("{U}", unit_pattern(units))).finditer(lower))
    if len(rates) != 2 or not spaced(f"(?:{words.into}) $").search(lower, 0, rates[1].start()):
        return None
    wording = Wording(blanked(blanked(lower, rates[0].span()), rates[1].span()), language)
    amount = wording.take("{n}")
    if (
        not amount
        or amount.start() > rates[0].start()
        or not wording.is_spent(words.filler, statements=False)
    ):
        return None
    given, asked = (re.sub(r"\s*/\s*", units.per, rate[0]) for rate in rates)
    if not (factor := units.measure(given).factor_to(units.measure(asked))):
        return None
    converted = call("mul", *wording.expressions(amount[0]), factor)
    written = units.write(number_of(converted), rates[1][0])
    return replace(Working(text).solve(converted, asked), written=written)
