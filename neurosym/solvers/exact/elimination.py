"""Solves the linear constraints at once, by exact elimination, with no library to import."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from neurosym.compiler.constraints import Constraint
from neurosym.errors import Clash
from neurosym.ir.values import checked
from neurosym.solvers.exact.knowledge import Knowledge
from neurosym.solvers.exact.propagation import propagate

_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass
class Row:
    """Σ weight × unknown = constant, which follows from the constraints in `sources`."""

    weights: dict[str, Fraction]
    constant: Fraction
    sources: dict[Constraint, None]

    def subtract(self, other: Row, times: Fraction) -> None:
        for name, weight in other.weights.items():
            if remaining := self.weights.get(name, _ZERO) - times * weight:
                self.weights[name] = checked(remaining)
            else:
                del self.weights[name]
        self.constant = checked(self.constant - times * other.constant)
        self.sources.update(other.sources)


def linear_row(knowledge: Knowledge, constraint: Constraint) -> Row | None:
    """The constraint as `right − left`, set against zero, if that is linear in the unknowns."""
    values = knowledge.values
    if constraint.is_call or not constraint.is_numeric(values):
        return None
    terms: list[tuple[str | None, Fraction]] = [(constraint.left, -_ONE)]
    if constraint.op == "mul":
        factors = [name for name in constraint.right if name not in values]
        weight = _ONE
        for name in constraint.right:
            if isinstance(value := values.get(name), Fraction):
                weight = checked(weight * value)
        if weight and len(factors) > 1:
            return None
        terms.append((factors[0] if factors else None, weight))
    else:
        terms += [(name, _ONE) for name in constraint.right]
    weights: dict[str, Fraction] = {}
    constant = _ZERO
    for term, weight in terms:
        if term is None:
            constant -= weight
        elif isinstance(value := values.get(term), Fraction):
            constant -= weight * value
        else:
            weights[term] = weights[term] + weight if term in weights else weight
    return Row({name: w for name, w in weights.items() if w}, constant, {constraint: None})


def deduce(knowledge: Knowledge) -> None:
    """Propagate and eliminate in turn until neither fixes anything more."""
    propagate(knowledge)
    while knowledge.open and (fixed := _eliminate(knowledge)):
        # Fix one quantity and propagate the rest: that is how a person would tell it.
        for name in knowledge.unknowns(knowledge.open):
            if name in fixed and name not in knowledge.values:
                knowledge.learn(name, fixed[name].constant, tuple(fixed[name].sources))
                propagate(knowledge)


def reduced_rows(knowledge: Knowledge) -> dict[str, Row]:
    """Gauss-Jordan form of the linear equations: each row under its pivot, whose weight is 1."""
    pivots: dict[str, Row] = {}
    for constraint in knowledge.open:
        row = linear_row(knowledge, constraint) if constraint.op in ("add", "mul", "=") else None
        if row is None:
            continue
        knowledge.pay(len(constraint.names) + len(pivots) // 100)
        for name in [name for name in row.weights if name in pivots]:
            knowledge.pay(len(pivots[name].weights))
            row.subtract(pivots[name], row.weights[name])
        if not row.weights:
            if row.constant:
                raise Clash("no values fit", row.sources)
            continue
        pivot = next(iter(row.weights))
        if (scale := row.weights[pivot]) != 1:
            row.weights = {name: weight / scale for name, weight in row.weights.items()}
            row.constant /= scale
        for other in pivots.values():
            if pivot in other.weights:
                knowledge.pay(len(row.weights))
                other.subtract(row, other.weights[pivot])
        pivots[pivot] = row
    return pivots


def _eliminate(knowledge: Knowledge) -> dict[str, Row]:
    return {name: row for name, row in reduced_rows(knowledge).items() if len(row.weights) == 1}
