"""A bounded search for arithmetic over a few numbers that gives a target, cheapest first."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from neurosym.training.terms import Call, Constant, Term

MAX_OPERANDS = 6
_KEPT = 1500  # expressions of each size that larger ones are built from
_KEPT_AS_SMALLER = 150  # of those, the ones tried as the smaller of two operands
_PAIRS = 12_000  # tried for each way of splitting a size in two
_REUSE, _NEGATIVE, _RECURRING = 3.0, 2.0, 1.5
# Each operator, and whether it takes its operands backwards, in the order of `_combine`.
_OPERATORS = (("add", 0), ("mul", 0), ("sub", 0), ("sub", 1), ("div", 0), ("div", 1))
_ROW = np.dtype(
    [
        ("value", float),
        # The value with random numbers for the problem's: equal for two forms of one formula.
        ("probe", float),
        ("cost", float),
        ("uses", np.int64),
        ("operator", np.int64),
        ("first", np.int64),
        ("second", np.int64),
    ]
)

Rows = NDArray[np.void]


class Operand(NamedTuple):
    """`cost` is below zero for a number that is likelier to be needed than not."""

    term: Term
    value: float
    cost: float


def expressions_near(
    target: float, tolerance: float, operands: Sequence[Operand], most: int
) -> Iterator[Term]:
    """Up to `most` formulas, no two of them algebraically equal, whose value is about `target`.

    >>> from fractions import Fraction
    >>> from neurosym.training.terms import Given
    >>> operands = [Operand(Given(n, Fraction(n)), n, 0.0) for n in (3, 8, 5)]
    >>> best = next(expressions_near(19, 1e-9, operands, 1))
    >>> best.op, sorted(type(arg).__name__ for arg in best.args)
    ('sub', ['Call', 'Given'])
    """
    table = _leaves(operands)
    sizes = {1: np.arange(len(table))}
    found = table[:0]
    for size in range(2, MAX_OPERANDS + 1):
        splits = range(1, size // 2 + 1)
        rows = np.concatenate(
            [_combine(table, operands, sizes[n], sizes[size - n]) for n in splits]
        )
        hits = rows[np.abs(rows["value"] - target) <= tolerance]
        found = np.concatenate([found, _novel(hits, np.concatenate([table, found]), most)])
        if size < MAX_OPERANDS:
            rows = _novel(rows, table, _KEPT)
            sizes[size] = np.arange(len(rows)) + len(table)
            table = np.concatenate([table, rows])

    def term(row: np.void) -> Term:
        if row["operator"] < 0:
            return operands[row["first"]].term
        op, backwards = _OPERATORS[row["operator"]]
        args = term(table[row["first"]]), term(table[row["second"]])
        return Call(op, args[::-1] if backwards else args)

    return map(term, found[_cheapest(found["cost"], most)])


def _leaves(operands: Sequence[Operand]) -> Rows:
    rng, bits = random.Random(0), count()
    rows = [
        (value, value, cost, 0, -1, i, -1)
        if isinstance(term, Constant)
        else (value, rng.uniform(2, 9), cost, 1 << next(bits), -1, i, -1)
        for i, (term, value, cost) in enumerate(operands)
    ]
    return np.array(rows, _ROW)


def _combine(
    table: Rows, operands: Sequence[Operand], firsts: NDArray[np.intp], seconds: NDArray[np.intp]
) -> Rows:
    """Every operator on the cheapest pairs of these rows of the table."""
    firsts = firsts[:_KEPT_AS_SMALLER]
    uses = table["uses"][firsts, None], table["uses"][seconds]
    # A number's gain is earned once, and each further use costs.
    penalties = np.zeros(1)
    for operand in (each for each in operands if not isinstance(each.term, Constant)):
        penalties = np.concatenate([penalties, penalties + _REUSE - min(operand.cost, 0)])
    costs = table["cost"][firsts, None] + table["cost"][seconds] + penalties[uses[0] & uses[1]]
    best = _cheapest(costs.ravel(), _PAIRS)
    first, second = firsts[best // len(seconds)], seconds[best % len(seconds)]

    rows = np.zeros((len(_OPERATORS), len(best)), _ROW)
    with np.errstate(all="ignore"):
        for name in ("value", "probe"):
            a, b = table[name][first], table[name][second]
            rows[name] = a + b, a * b, a - b, b - a, a / b, b / a
        scaled = rows["value"] * 10**4
        recurs = np.abs(scaled - scaled.round()) > 1e-4
    rows["cost"] = costs.ravel()[best] + _NEGATIVE * (rows["value"] < 0) + _RECURRING * recurs
    rows["uses"] = table["uses"][first] | table["uses"][second]
    rows["operator"] = np.arange(len(_OPERATORS))[:, None]
    rows["first"], rows["second"] = first, second
    return rows[np.isfinite(rows["value"]) & np.isfinite(rows["probe"]) & (rows["uses"] > 0)]


def _novel(rows: Rows, known: Rows, most: int) -> Rows:
    """The cheapest rows that are no other form of a known one, as `a + b - b` is of `a`."""
    rows = rows[_cheapest(rows["cost"], 8 * most)]
    probes = np.concatenate([known["probe"], rows["probe"]])
    mantissas, exponents = np.frexp(probes.round(10))
    _, firsts = np.unique(np.ldexp(mantissas.round(9), exponents), return_index=True)
    return rows[np.sort(firsts[firsts >= len(known)])[:most] - len(known)]


def _cheapest(costs: NDArray[np.float64], most: int) -> NDArray[np.intp]:
    """Ties go to the earlier, so that every machine finds the same."""
    limit = np.partition(costs, most)[most] if len(costs) > most else np.inf
    within = np.flatnonzero(costs <= limit)
    return within[np.argsort(costs[within], kind="stable")[:most]]
