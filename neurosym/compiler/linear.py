"""Gauss-Jordan elimination, over exact numbers or over anything else that adds and multiplies.

sympy is not used: it is slow to import, and cannot tell which equations a result rests on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from typing import Any

from neurosym.compiler.constraints import Constraint
from neurosym.ir.values import checked

Weight = Any
"""A Fraction, or a subclass's own kind of number. It has a unary minus, and is false at zero."""


@dataclass(eq=False)
class Row:
    """Σ weight × unknown = 0, with the constant term under None. It follows from `sources`."""

    weights: dict[str | None, Weight] = field(default_factory=dict)
    sources: dict[Constraint, None] = field(default_factory=dict)

    @property
    def unknowns(self) -> list[str]:
        return [name for name in self.weights if name is not None]


class LinearSystem:
    """`solved` holds a row for each unknown that is stated in terms of those that stay free."""

    zero: Weight = Fraction(0)
    one: Weight = Fraction(1)

    def __init__(
        self, known: Mapping[str, Weight], pay: Callable[[int], None] = lambda steps: None
    ) -> None:
        self.known, self.pay = known, pay
        self.solved: dict[str, Row] = {}

    def sum(self, a: Weight, b: Weight) -> Weight:
        return checked(a + b)

    def product(self, a: Weight, b: Weight) -> Weight:
        return checked(a * b)

    def quotient(self, top: Weight, bottom: Weight) -> Any:
        return checked(top / bottom)

    def lowest_terms(self, top: Weight, bottom: Weight) -> tuple[Weight, Weight]:
        return top / bottom, self.one

    def pivot(self, rows: list[Row]) -> tuple[str, Row] | None:
        """The unknown to eliminate next, and the row to do it with."""
        return next(((name, row) for row in rows for name in row.unknowns), None)

    def row(self, constraint: Constraint) -> Row:
        """A linear constraint's right side less its left."""
        right, row = constraint.right, Row(sources={constraint: None})
        terms = [right] if constraint.op == "mul" else [(name,) for name in right]
        for sign, factors in [
            (-self.one, (constraint.left,)),
            *((self.one, term) for term in terms),
        ]:
            given = (self.known[name] for name in factors if name in self.known)
            unknown = next((name for name in factors if name not in self.known), None)
            self._add(row, unknown, reduce(self.product, given, sign))
        return row

    def solve(self, rows: Iterable[Row]) -> list[Row]:
        """Add these equations. What comes back are those that set a constant equal to zero."""
        waiting = list(rows)
        for row in waiting:
            for name in [name for name in row.unknowns if name in self.solved]:
                self._cancel(name, row, self.solved[name])
        while picked := self.pivot(waiting):
            name, pivot = picked
            waiting.remove(pivot)
            self.pay(len(pivot.weights) + len(self.solved) // 100)
            for row in (*waiting, *self.solved.values()):
                if name in row.weights:
                    self._cancel(name, row, pivot)
            self.solved[name] = pivot
        return [row for row in waiting if row.weights]

    def fixed(self) -> list[str]:
        """The unknowns that have one value, in the order of their elimination."""
        return [name for name, row in self.solved.items() if len(row.unknowns) == 1]

    def value(self, name: str) -> Any:
        _, offset, scale = self.line(name, "")
        return self.quotient(offset, scale)

    def line(self, name: str, free: str) -> tuple[Weight, Weight, Weight]:
        """(slope, offset, scale), where scale × name = slope × free + offset."""
        if name in self.known:
            return self.zero, self.known[name], self.one
        if name == free:
            return self.one, self.zero, self.one
        weights: Any = self.solved[name].weights
        return -weights.get(free, self.zero), -weights.get(None, self.zero), weights[name]

    def quadratic(self, product: Constraint, factors: list[str]) -> tuple[str, list[Weight]] | None:
        """The one free unknown in a product of two unknowns, and a, b, c of its quadratic."""
        names, solved = (*factors, product.left), self.solved
        free = {n for name in names for n in (solved[name].unknowns if name in solved else [name])}
        free -= {*solved, *self.known}
        if len(free) != 1:
            return None
        [unknown] = free
        (p, q, v), (r, s, w), (t, u, scale) = (self.line(name, unknown) for name in names)
        for name in product.right:
            if name in self.known and product.op == "mul":
                scale = self.product(scale, self.known[name])
        row = Row()
        for key, weights in (
            ("a", (scale, p, r)),
            ("b", (scale, p, s)),
            ("b", (scale, q, r)),
            ("b", (-t, v, w)),
            ("c", (scale, q, s)),
            ("c", (-u, v, w)),
        ):
            self._add(row, key, reduce(self.product, weights))
        if "a" not in row.weights:
            return None
        return unknown, [row.weights.get(key, self.zero) for key in "abc"]

    def _cancel(self, name: str, row: Row, pivot: Row) -> None:
        self.pay(len(pivot.weights))
        times, scale = self.lowest_terms(row.weights.pop(name), pivot.weights[name])
        if scale != self.one:
            row.weights = {key: self.product(weight, scale) for key, weight in row.weights.items()}
        for key, weight in pivot.weights.items():
            if key != name:
                self._add(row, key, self.product(weight, -times))
        row.sources.update(pivot.sources)

    def _add(self, row: Row, key: str | None, weight: Weight) -> None:
        row.weights[key] = self.sum(row.weights[key], weight) if key in row.weights else weight
        if not row.weights[key]:
            del row.weights[key]
