"""Digit puzzles, bounded unknowns and orderings, lowered to z3."""

from __future__ import annotations

import time
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import z3

from neurosym.ir.budget import UNITS_PER_SECOND, Budget
from neurosym.ir.nodes import COMPARISONS
from neurosym.ir.operators.equations import Side
from neurosym.ir.operators.operands import Items, settle
from neurosym.ir.operators.orderings import Comparisons, Ordering
from neurosym.ir.operators.puzzles import Puzzle, place_values

_RESOURCE_LIMIT = 50_000_000


def _model(solver: z3.Solver, budget: Budget) -> z3.ModelRef | None:
    """z3's work cannot be estimated, so it gets the time that the budget stands for."""
    solver.set(timeout=1 + 1000 * budget.work // UNITS_PER_SECOND, rlimit=_RESOURCE_LIMIT)
    solver.set(ctrl_c=False)  # Signals do not work in threads.
    started = time.monotonic()
    verdict = solver.check()
    used = int((time.monotonic() - started) * UNITS_PER_SECOND)
    budget.spend(budget.work + 1 if verdict == z3.unknown else used, "the search")
    return solver.model() if verdict == z3.sat else None


@dataclass(frozen=True)
class _Ratio:
    """Whole numerator and denominator, each an int or a z3 term. Nothing is ever divided."""

    top: Any
    bottom: Any = 1


class _Bound:
    """The most that a term's magnitude can be, through the same arithmetic as the term."""

    def __init__(self, most: int, varies: bool = True, nonlinear: bool = False) -> None:
        self.most, self.varies, self.nonlinear = max(most, 1), varies, nonlinear

    @staticmethod
    def of(term: _Bound | int) -> _Bound:
        return term if isinstance(term, _Bound) else _Bound(abs(term), varies=False)

    def __add__(self, other: _Bound | int) -> _Bound:
        other = _Bound.of(other)
        return _Bound(self.most + other.most, True, self.nonlinear or other.nonlinear)

    def __mul__(self, other: _Bound | int) -> _Bound:
        other = _Bound.of(other)
        return _Bound(self.most * other.most, True, self.nonlinear or other.varies)

    __radd__ = __sub__ = __rsub__ = __add__
    __rmul__ = __mul__


class _Lowering:
    """Turns each comparison of a puzzle into `gap sign 0`, and lists what may not be 0."""

    def __init__(self, puzzle: Puzzle, capitals: dict[str, Any], shifts: dict[str, Any]) -> None:
        self.puzzle, self.capitals, self.shifts = puzzle, capitals, shifts
        self.divisors: list[Any] = []
        sides = [self.side(side) for side in puzzle.equation.sides]
        self.gaps = []
        for sign, a, b in zip(puzzle.equation.signs, sides, sides[1:], strict=False):
            gap = a.top * b.bottom - b.top * a.bottom
            self.gaps.append((sign, gap if sign == "=" else gap * a.bottom * b.bottom))

    def side(self, side: Side) -> _Ratio:
        if isinstance(side, str):
            return self.numeral(side)
        a, b = self.side(side.left), self.side(side.right)
        if side.sign == "*":
            return _Ratio(a.top * b.top, a.bottom * b.bottom)
        if side.sign == "/":
            self.divisors.append(b.top)
            return _Ratio(a.top * b.bottom, a.bottom * b.top)
        left, right = a.top * b.bottom, b.top * a.bottom
        return _Ratio(left + right if side.sign == "+" else left - right, a.bottom * b.bottom)

    def numeral(self, numeral: str) -> _Ratio:
        if not self.puzzle.joins_text(numeral):
            worth, known, scale = place_values(numeral)
            return _Ratio(sum((self.capitals[c] * w for c, w in worth.items()), known), scale)
        top: Any = 0
        bottom: Any = 1
        for character in numeral.replace(".", ""):
            piece = int(character) if character.isdigit() else self.capitals[character]
            top = top * self.shifts.get(character, 10) + piece
        for character in numeral.partition(".")[2]:
            bottom = bottom * self.shifts.get(character, 10)
        return _Ratio(top, bottom)


def puzzle_conditions(puzzle: Puzzle, capitals: dict[str, Any]) -> list[Any]:
    """What the puzzle demands of its capitals. A condition with no capital in it is a bool."""
    shifts = {c: z3.If(v > 9, v.sort().cast(100), v.sort().cast(10)) for c, v in capitals.items()}
    lowered = _Lowering(puzzle, capitals, shifts)
    conditions = []
    for name, capital in capitals.items():
        conditions += [capital >= puzzle.values_of(name).start, capital <= puzzle.largest]
    conditions += [divisor != 0 for divisor in lowered.divisors]
    return conditions + [COMPARISONS[sign](gap, 0) for sign, gap in lowered.gaps]


def solve_puzzle(puzzle: Puzzle, budget: Budget) -> Fraction | Items:
    """Finds a value of the asked capital, rules it out, and asks again until none is left."""
    names = puzzle.equation.capitals
    sizes = _Lowering(
        puzzle, dict.fromkeys(names, _Bound(puzzle.largest)), dict.fromkeys(names, _Bound(100))
    )
    bounds = [_Bound.of(term) for term in (*sizes.divisors, *(gap for _, gap in sizes.gaps))]
    context = z3.Context()
    if any(bound.nonlinear for bound in bounds):
        # z3 is weak on products of integers, and good on bit vectors too wide to overflow.
        width = max(100, *(bound.most for bound in bounds)).bit_length() + 1
        used = puzzle.largest.bit_length()
        budget.spend(10 * width**2 * len(puzzle.equation.numerals), "the search")
        solver = z3.SolverFor("QF_BV", ctx=context)
        capitals = {c: z3.ZeroExt(width - used, z3.BitVec(c, used, context)) for c in names}
    else:
        solver = z3.SimpleSolver(ctx=context)
        capitals = {c: z3.Int(c, context) for c in names}
    solver.add(*puzzle_conditions(puzzle, capitals))
    asked, found = capitals[puzzle.asked], []
    while (model := _model(solver, budget)) is not None:
        found.append(model.eval(asked, model_completion=True).as_long())
        solver.add(asked != found[-1])
    return settle(found)


def find_order(comparisons: Comparisons, budget: Budget) -> Ordering:
    """Finds a ranking, then others that move a name not yet seen to move, until none does."""
    size = len(comparisons.names)
    budget.spend(20 * size**2 * (size + len(comparisons.facts)), "ordering the names")
    context = z3.Context()
    solver = z3.SolverFor("QF_FD", ctx=context)
    solver.from_string(_ranking_script(comparisons))
    ranks = range(1, size + 1)
    has = [{r: z3.Bool(f"r{who}_{r}", context) for r in ranks} for who in range(size)]
    rankings: list[list[int]] = []
    while (model := _model(solver, budget)) is not None:
        rankings.append([next(r for r in ranks if z3.is_true(model[row[r]])) for row in has])
        still = [
            z3.Not(has[who][rank])
            for who, rank in enumerate(rankings[0])
            if all(ranking[who] == rank for ranking in rankings)
        ]
        if not still:
            break
        solver.add(z3.Or(still))
    return comparisons.ordering(rankings)


def _ranking_script(comparisons: Comparisons) -> str:
    """One Boolean for each name and rank: with integers and `Distinct`, showing that a place is
    fixed is a pigeonhole proof, which z3 is slow at. As text, because its Python API is slow."""
    size = len(comparisons.names)
    ranks = range(1, size + 1)
    slots = [{rank: f"r{who}_{rank}" for rank in ranks} for who in range(size)]
    lines = [f"(declare-const {has} Bool)" for slot in slots for has in slot.values()]
    groups = [list(slot.values()) for slot in slots] + [[s[r] for s in slots] for r in ranks]
    for group in map(" ".join, groups):
        lines += [f"(assert (or {group}))", f"(assert ((_ at-most 1) {group}))"]
    slots += [{rank: "true"} for rank in comparisons.fixed]
    for holds, left, right in comparisons.facts:
        for rank, has in slots[left].items():
            options = (text for other, text in slots[right].items() if holds(rank, other))
            lines.append(f"(assert (or (not {has}) false {' '.join(options)}))")
        for rank, has in slots[right].items():
            options = (text for other, text in slots[left].items() if holds(other, rank))
            lines.append(f"(assert (or (not {has}) false {' '.join(options)}))")
    return "\n".join(lines)
