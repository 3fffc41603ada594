"""Solves linear systems and quadratics, keeping the arithmetic and not only its results."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import cast

from neurosym.compiler.constraints import Constraint
from neurosym.compiler.formulas import Calculator, Formula
from neurosym.errors import LoweringError
from neurosym.ir.notation.statements import is_intermediate


@dataclass(frozen=True)
class _Weight:
    """`count × formula`. Counts come from the shape of the equations, so they are worked out at
    once; the problem's own numbers stay visible in the formula."""

    count: int
    formula: Formula | None = None

    @property
    def is_zero(self) -> bool:
        return not self.count or (self.formula is not None and self.formula.value == 0)

    @property
    def is_unit(self) -> bool:
        return self.formula is None and abs(self.count) == 1

    def __neg__(self) -> _Weight:
        return _Weight(-self.count, self.formula)


# Σ weight × unknown = 0, with the constant term under the key None.
_Row = dict[str | None, _Weight]
_NOTHING = _Weight(0)


class LinearSystem:
    """The linear constraints, each solved for one unknown in terms of those that stay free."""

    def __init__(
        self,
        constraints: Iterable[Constraint],
        known: Mapping[str, Formula],
        calculator: Calculator,
        asked: str,
    ) -> None:
        self.known = known
        self.algebra = algebra = _Elimination(calculator)
        waiting = [row for constraint in constraints if (row := algebra.row(constraint, known))]
        solved: dict[str, _Row] = {}
        while candidates := [(name, row) for row in waiting for name in row if name is not None]:
            calculator.budget.spend(len(candidates) + len(solved), "rearranging the facts")
            # Substituting for a lone quantity needs no multiplying. The asked one is kept to last.
            name, pivot = min(
                candidates,
                key=lambda c: (c[0] == asked, not c[1][c[0]].is_unit, not is_intermediate(c[0])),
            )
            waiting = [algebra.without(name, row, pivot) for row in waiting if row is not pivot]
            solved = {other: algebra.without(name, row, pivot) for other, row in solved.items()}
            solved[name] = pivot
        left_over = (row[None].formula for row in waiting if row)
        if any(formula is None or formula.exact for formula in left_over):
            raise LoweringError("the equations clash, so no values fit them")
        self.solved = solved

    def fixed(self) -> tuple[str, Formula] | None:
        """One unknown that the system fixes, the asked one for choice, and its formula."""
        for name, row in reversed(self.solved.items()):
            if row.keys() <= {name, None}:
                return name, self.algebra.quotient(-row.get(None, _NOTHING), row[name])
        return None

    def roots(self, product: Constraint, factors: list[str]) -> tuple[str, list[Formula]] | None:
        """The one free unknown of a product of two unknowns, and the roots of its quadratic."""
        algebra, apply = self.algebra, self.algebra.calculator.apply
        names = (*factors, product.left)
        free = {key for name in names for key in self.solved.get(name, (name,)) if key is not None}
        free -= {*self.solved, *self.known}
        if len(free) != 1:
            return None
        [unknown] = free
        (p, q, v), (r, s, w), (t, u, scale) = (self._line(name, unknown) for name in names)
        for name in product.right:
            if name in self.known and product.op == "mul":
                scale = algebra.product(scale, _Weight(1, self.known[name]))
        terms: _Row = {}
        for key, weights in (
            ("a", (scale, p, r)),
            ("b", (scale, p, s)),
            ("b", (scale, q, r)),
            ("b", (-t, v, w)),
            ("c", (scale, q, s)),
            ("c", (-u, v, w)),
        ):
            algebra.add(terms, key, reduce(algebra.product, weights))
        if "a" not in terms:
            return None
        a, b, c = (terms.get(key, _NOTHING) for key in "abc")
        if b.is_zero:
            square, divisor = algebra.quotient(-c, a), _Weight(1)
        else:
            four_ac = reduce(algebra.product, (_Weight(4), a, c))
            square = algebra.quotient(algebra.sum(algebra.product(b, b), -four_ac), _Weight(1))
            divisor = algebra.product(_Weight(2), a)
        if cast("Fraction", square.value) < 0:
            raise LoweringError("the equations clash, so no values fit them")
        root = apply("pow", square, Formula(Fraction(1, 2)))
        signs = (1, -1) if root.value else (1,)
        return unknown, [
            algebra.quotient(algebra.sum(_Weight(n, root), -b), divisor) for n in signs
        ]

    def _line(self, name: str, free: str) -> tuple[_Weight, _Weight, _Weight]:
        """(slope, offset, scale), where scale × name = slope × free + offset."""
        if name in self.known:
            return _NOTHING, _Weight(1, self.known[name]), _Weight(1)
        if name == free:
            return _Weight(1), _NOTHING, _Weight(1)
        row = self.solved[name]
        return -row.get(free, _NOTHING), -row.get(None, _NOTHING), row[name]


def is_linear(constraint: Constraint, known: Mapping[str, Formula]) -> bool:
    values = [known[name].value for name in constraint.names if name in known]
    if constraint.op not in ("add", "mul", "=") or not all(isinstance(v, Fraction) for v in values):
        return False
    factors = [known[name].value if name in known else None for name in constraint.right]
    return constraint.op != "mul" or factors.count(None) <= 1 or 0 in factors


class _Elimination:
    def __init__(self, calculator: Calculator) -> None:
        self.calculator = calculator

    def row(self, constraint: Constraint, known: Mapping[str, Formula]) -> _Row | None:
        if not is_linear(constraint, known):
            return None
        groups = (
            [constraint.right] if constraint.op == "mul" else [(name,) for name in constraint.right]
        )
        row: _Row = {}
        for sign, factors in [*((1, group) for group in groups), (-1, (constraint.left,))]:
            unknown = next((name for name in factors if name not in known), None)
            given = [known[name] for name in factors if name in known]
            weight = _Weight(sign, self.calculator.chain("mul", given) if given else None)
            self.add(row, unknown, weight)
        return row

    def without(self, name: str, row: _Row, pivot: _Row) -> _Row:
        """The row with `name` eliminated by cross-multiplying, which brings in no fractions."""
        if name not in row:
            return row
        ours, theirs = row[name], pivot[name]
        if ours.formula is theirs.formula:
            ours, theirs = _Weight(ours.count), _Weight(theirs.count)
        result: _Row = {}
        for source, scale in ((row, theirs), (pivot, -ours)):
            for key, weight in source.items():
                if key != name:
                    self.add(result, key, self.product(weight, scale))
        return result

    def add(self, row: _Row, key: str | None, weight: _Weight) -> None:
        if key in row:
            weight = self.sum(row.pop(key), weight)
        if not weight.is_zero:
            row[key] = weight

    def sum(self, a: _Weight, b: _Weight) -> _Weight:
        if not a.count or not b.count:
            return a if a.count else b
        if a.formula is b.formula:
            return _Weight(a.count + b.count, a.formula)
        first, second = self.unsigned(a), self.unsigned(b)
        if (a.count < 0) == (b.count < 0):
            return _Weight(-1 if a.count < 0 else 1, self.calculator.apply("add", first, second))
        # The smaller is taken from the larger, as a person would.
        if cast("Fraction", first.value) < cast("Fraction", second.value):
            a, first, second = b, second, first
        return _Weight(-1 if a.count < 0 else 1, self.calculator.apply("sub", first, second))

    def product(self, a: _Weight, b: _Weight) -> _Weight:
        self.calculator.budget.spend(4 + (a.count * b.count).bit_length(), "rearranging the facts")
        formulas = [weight.formula for weight in (a, b) if weight.formula is not None]
        return _Weight(
            a.count * b.count, self.calculator.chain("mul", formulas) if formulas else None
        )

    def quotient(self, top: _Weight, bottom: _Weight) -> Formula:
        ratio = Fraction(top.count, bottom.count)
        result = self.unsigned(_Weight(ratio.numerator, top.formula))
        if not (divisor := _Weight(ratio.denominator, bottom.formula)).is_unit:
            result = self.calculator.apply("div", result, self.unsigned(divisor))
        return self.calculator.negated(result) if ratio < 0 else result

    def unsigned(self, weight: _Weight) -> Formula:
        count = Formula(Fraction(abs(weight.count)))
        if weight.formula is None:
            return count
        if count.value == 1:
            return weight.formula
        return self.calculator.apply("mul", count, weight.formula)
