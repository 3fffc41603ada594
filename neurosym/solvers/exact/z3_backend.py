"""The z3 back end: finds a model, then proves which quantities can take no other value."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import z3

from neurosym.compiler.constraints import ROUNDINGS, Constraint
from neurosym.compiler.z3.lowering import Z3Algebra
from neurosym.errors import Clash, LimitError
from neurosym.ir.budget import UNITS_PER_SECOND
from neurosym.ir.operators.table import apply_operator
from neurosym.ir.values import MAX_DIGITS, Value, checked
from neurosym.solvers.exact.knowledge import Finding, Knowledge
from neurosym.solvers.exact.propagation import propagate

SECONDS_A_CHECK = 2.0
MAX_DEGREE_PRODUCT = 10**6
_PLACES = 150


def settle(knowledge: Knowledge) -> Finding:
    """Fix all that z3 can, going round again whenever that lets a one-way operator run."""
    while knowledge.open:
        session = _Session(knowledge)
        finding = session.run()
        if finding.gave_up and any(constraint.op in ROUNDINGS for constraint in knowledge.open):
            # z3 cannot search among rounded irrational numbers, so they are rounded once found.
            retry = _Session(knowledge, round_afterwards=True)
            retry.run()
            session = retry if retry.learned else session
        propagate(knowledge, forwards_only=True)
        if session.states_everything or not session.learned:
            return finding
    return Finding(settled=True)


class _Session:
    def __init__(self, knowledge: Knowledge, *, round_afterwards: bool = False) -> None:
        self.knowledge = knowledge
        self.algebra = Z3Algebra(knowledge.graph, dict(knowledge.values))
        self.stated: dict[Constraint, list[Any]] = {}
        self.roundings: list[Constraint] = []
        for constraint in knowledge.open:
            knowledge.seconds_left()
            if (conditions := self.algebra.conditions(constraint)) is None:
                continue
            if round_afterwards and constraint.op in ROUNDINGS:
                self.roundings.append(constraint)
            else:
                self.stated[constraint] = conditions
        if math.prod(r.degree(knowledge.values) for r in self.stated) > MAX_DEGREE_PRODUCT:
            raise LimitError("the equations multiply unknowns together too many times")
        self.states_everything = len(self.stated) == len(knowledge.open)
        self.terms = self.algebra.unknowns
        self.signs = [sign for name in self.terms for sign in self.algebra.sign_conditions(name)]
        self.learned = False

    def run(self) -> Finding:
        knowledge, asked = self.knowledge, self.knowledge.asked
        outcome, model = self._check()
        if outcome == z3.unsat:
            raise Clash("no values fit", self._core())
        if outcome == z3.unknown:
            return Finding(settled=False, gave_up=True)
        found = {name: model.eval(term, True) for name, term in self.terms.items()}
        finding = Finding(settled=self.states_everything)
        fixed = []
        if asked in found:
            outcome, other = self._check(self.terms[asked] != found[asked])
            if outcome == z3.unsat:
                fixed.append(asked)
            elif outcome == z3.unknown:
                finding.settled, finding.gave_up = False, True
            if self.states_everything:
                rivals = [] if other is None else [other.eval(self.terms[asked], True)]
                examples = map(_fraction, [found[asked], *rivals])
                finding.examples = [value for value in examples if value is not None]
        if fixed and _fraction(found[asked]) is None:
            if finding.settled and z3.is_algebraic_value(found[asked]):
                finding.approximation = _approximation(found[asked])
            finding.settled = finding.approximation is not None
        if not finding.gave_up:
            fixed += self._fixed({name: found[name] for name in found if name != asked})
        exact: dict[str, Value] = {
            name: value for name in fixed if (value := _fraction(found[name])) is not None
        }
        rounded = []
        for constraint in self.roundings:
            if constraint.right[0] not in fixed:
                continue
            if (near := self._rounded(constraint, found[constraint.right[0]])) is not None:
                stated = knowledge.values.get(constraint.left)
                if near == (exact.setdefault(constraint.left, near) if stated is None else stated):
                    rounded.append(constraint)
        knowledge.learn_together(exact)
        for constraint in rounded:
            del knowledge.open[constraint]
        self.learned = bool(exact or rounded)
        return finding

    def _rounded(self, constraint: Constraint, number: Any) -> Value | None:
        """z3 does not round an irrational number, but brackets it as tightly as it is asked to."""
        ends = [_fraction(number)]
        if ends[0] is None and (middle := _fraction(number.approx(_PLACES))) is not None:
            ends = [middle + Fraction(side, 10**_PLACES) for side in (-1, 1)]
        place, budget = self.knowledge.values[constraint.right[1]], self.knowledge.budget
        results = {apply_operator(constraint.op, (e, place), budget) for e in ends if e is not None}
        return results.pop() if len(results) == 1 else None

    def _fixed(self, candidates: dict[str, Any]) -> list[str]:
        """Each model in which some candidate differs rules that candidate out."""
        while candidates:
            differs = [self.terms[name] != value for name, value in candidates.items()]
            outcome, model = self._check(z3.Or(differs))
            if outcome != z3.sat:
                return list(candidates) if outcome == z3.unsat else []
            same = {
                name: value
                for name, value in candidates.items()
                if z3.is_true(model.eval(self.terms[name] == value, True))
            }
            candidates = same if len(same) < len(candidates) else {}
        return []

    def _solver(self) -> z3.Solver:
        solver = z3.Solver(ctx=self.algebra.context)
        work = self.knowledge.budget.work
        seconds = min(SECONDS_A_CHECK, self.knowledge.seconds_left(), 0.1 + work / UNITS_PER_SECOND)
        # rlimit alone does not always stop z3, and signals do not work in threads.
        solver.set(timeout=math.ceil(1000 * seconds), rlimit=1 + 2 * work, ctrl_c=False)
        solver.add(self.signs)
        return solver

    def _check(self, *extra: Any) -> tuple[Any, Any]:
        # A solver used only once picks its complete procedure for nonlinear arithmetic.
        solver = self._solver()
        solver.add(*(c for conditions in self.stated.values() for c in conditions), *extra)
        outcome = solver.check()
        return outcome, solver.model() if outcome == z3.sat else None

    def _core(self) -> list[Constraint]:
        """The fewest constraints that clash, found with one assumption for each."""
        solver = self._solver()
        solver.set("core.minimize", True)
        flags = {constraint: z3.FreshBool(ctx=self.algebra.context) for constraint in self.stated}
        for constraint, conditions in self.stated.items():
            solver.add([z3.Implies(flags[constraint], condition) for condition in conditions])
        if solver.check(*flags.values()) != z3.unsat:
            return list(flags)
        core = {flag.get_id() for flag in solver.unsat_core()}
        return [constraint for constraint, flag in flags.items() if flag.get_id() in core]


def _approximation(number: Any) -> Fraction:
    """z3 counts places from the point, so a tiny number needs more of them."""
    places = _PLACES
    while abs(near := _fraction(number.approx(places)) or Fraction(0)) * 10**places < 10**20:
        places *= 2
    return near


def _fraction(value: Any) -> Fraction | None:
    if not z3.is_rational_value(value):
        return None
    if any(len(part) > MAX_DIGITS + 1 for part in value.as_string().split("/")):
        raise LimitError(f"a number has more than {MAX_DIGITS:,} digits")
    return checked(Fraction(value.as_string()))
