"""Solves linear systems and quadratics, keeping the arithmetic and not only its results."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import cast

from neurosym.compiler.formulas import Calculator, Formula
from neurosym.compiler.linear import LinearSystem, Row
from neurosym.errors import LoweringError
from neurosym.ir.notation.statements import is_intermediate

CLASH = "the equations clash, so no values fit them"


@dataclass(frozen=True)
class _Weight:
    """`count × formula`. Counts come from the shape of the equations, so they are worked out at
    once; the problem's own numbers stay visible in the formula."""

    count: int
    formula: Formula | None = None

    @property
    def is_unit(self) -> bool:
        return self.formula is None and abs(self.count) == 1

    def __bool__(self) -> bool:
        formula = self.formula
        return bool(self.count and (formula is None or formula.value or formula.error))

    def __neg__(self) -> _Weight:
        return _Weight(-self.count, self.formula)


class FormulaSystem(LinearSystem):
    """Eliminates by cross-multiplying, which brings in no fractions."""

    zero, one = _Weight(0), _Weight(1)

    def __init__(self, known: Mapping[str, Formula], calculator: Calculator, asked: str) -> None:
        super().__init__({name: _Weight(1, f) for name, f in known.items()}, calculator.pay)
        self.calculator, self.asked = calculator, asked

    def pivot(self, rows: list[Row]) -> tuple[str, Row] | None:
        candidates = [(name, row) for row in rows for name in row.unknowns]
        self.pay(len(candidates))
        # Substituting for a lone quantity needs no multiplying. The asked one is kept to last.
        return min(
            candidates,
            key=lambda c: (
                c[0] == self.asked,
                not c[1].weights[c[0]].is_unit,
                not is_intermediate(c[0]),
            ),
            default=None,
        )

    def roots(self, a: _Weight, b: _Weight, c: _Weight) -> list[Formula]:
        if b:
            four_ac = reduce(self.product, (_Weight(4), a, c))
            square = self.quotient(self.sum(self.product(b, b), -four_ac), self.one)
            divisor = self.product(_Weight(2), a)
        else:
            square, divisor = self.quotient(-c, a), self.one
        if cast("Fraction", square.value) < 0:
            raise LoweringError(CLASH)
        root = self.calculator.apply("pow", square, Formula(Fraction(1, 2)))
        signs = (1, -1) if root.value else (1,)
        return [self.quotient(self.sum(_Weight(n, root), -b), divisor) for n in signs]

    def lowest_terms(self, top: _Weight, bottom: _Weight) -> tuple[_Weight, _Weight]:
        if top.formula is bottom.formula:
            return _Weight(top.count), _Weight(bottom.count)
        return top, bottom

    def sum(self, a: _Weight, b: _Weight) -> _Weight:
        if not a.count or not b.count:
            return a if a.count else b
        if a.formula is b.formula:
            return _Weight(a.count + b.count, a.formula)
        first, second = self._unsigned(a), self._unsigned(b)
        if (a.count < 0) == (b.count < 0):
            return _Weight(-1 if a.count < 0 else 1, self.calculator.apply("add", first, second))
        # The smaller is taken from the larger, as a person would.
        if cast("Fraction", first.value) < cast("Fraction", second.value):
            a, first, second = b, second, first
        return _Weight(-1 if a.count < 0 else 1, self.calculator.apply("sub", first, second))

    def product(self, a: _Weight, b: _Weight) -> _Weight:
        self.pay(4 + (a.count * b.count).bit_length())
        formulas = [weight.formula for weight in (a, b) if weight.formula is not None]
        return _Weight(
            a.count * b.count, self.calculator.chain("mul", formulas) if formulas else None
        )

    def quotient(self, top: _Weight, bottom: _Weight) -> Formula:
        ratio = Fraction(top.count, bottom.count)
        result = self._unsigned(_Weight(ratio.numerator, top.formula))
        if not (divisor := _Weight(ratio.denominator, bottom.formula)).is_unit:
            result = self.calculator.apply("div", result, self._unsigned(divisor))
        return self.calculator.negated(result) if ratio < 0 else result

    def _unsigned(self, weight: _Weight) -> Formula:
        count = Formula(Fraction(abs(weight.count)))
        if weight.formula is None:
            return count
        if count.value == 1:
            return weight.formula
        return self.calculator.apply("mul", count, weight.formula)
