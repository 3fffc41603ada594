"""Puts every amount of a calculation into one unit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from neurosym.errors import OperatorError
from neurosym.ir.units import Unit, main_unit
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Amount, Call, Expression, Letter, call, walk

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
        is_sign = not self.spelling[0].isalpha() or self.spelling == "p"
        is_word = self._units.plural(self._units.singular(self.spelling)) != self.spelling
        unit = self._find(self.spelling)
        return (
            self._units.name(unit)
            if is_sign or (is_word and len(self.spelling) > 3)
            else self.spelling
        )

    def convert(self, node: Expression) -> tuple[Expression, int]:
        """The expression without units, and the power of the one unit in its value."""
        if isinstance(node, Amount):
            own, common = self._find(node.unit), self._find(self.spelling or "")
            inside, power = self.convert(node.of)
            if own.kind != common.kind or power:
                raise OperatorError("these units do not convert")
            factor = own.size / common.size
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
