"""The sympy back end: `linsolve` for linear equations and Gröbner bases for small curved ones.

`sympy.solve` is not used: an empty result from it proves nothing, and its time has no bound.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import sympy

from neurosym.compiler.constraints import Constraint
from neurosym.compiler.sympy_lowering import SympyAlgebra
from neurosym.errors import Clash
from neurosym.ir.schemas import Domain
from neurosym.ir.values import checked
from neurosym.solvers.exact.elimination import eliminate
from neurosym.solvers.exact.knowledge import Finding, Knowledge
from neurosym.solvers.exact.propagation import propagate

MAX_EQUATIONS = 500
MAX_NONLINEAR_UNKNOWNS = 5
MAX_DEGREE_PRODUCT = 32
_MAX_COEFFICIENT = 10**40


def settle(knowledge: Knowledge) -> Finding:
    """Fix all that the equations fix. Inequalities and domains are checked on the values found."""
    while knowledge.open:
        if len(knowledge.open) > MAX_EQUATIONS:
            return Finding(settled=False, gave_up=True)
        knowledge.seconds_left()
        known_before = len(knowledge.values)
        finding = _solve_equations(knowledge)
        if len(knowledge.values) == known_before:
            return finding
        propagate(knowledge, forwards_only=True)
    return Finding(settled=True)


def _solve_equations(knowledge: Knowledge) -> Finding:
    algebra = SympyAlgebra(knowledge.graph, dict(knowledge.values))
    linear: dict[Constraint, Any] = {}
    curved: dict[Constraint, Any] = {}
    for constraint in knowledge.open:
        if constraint.op in ("add", "mul", "=", "pow") and (
            stated := algebra.conditions(constraint)
        ):
            is_linear = constraint.op != "pow" and constraint.degree(knowledge.values) == 1
            (linear if is_linear else curved)[constraint] = stated[0].lhs - stated[0].rhs
        elif constraint.op == "abs" and constraint.is_numeric(knowledge.values):
            curved[constraint] = (
                algebra.term(constraint.left) ** 2 - algebra.term(constraint.right[0]) ** 2
            )

    general = _solve_linear(linear, list(algebra.unknowns.values()))
    if general is None:
        eliminate(knowledge)  # Unlike linsolve, this can tell which equations clash.
        raise Clash("no values fit", linear)
    fixed = {symbol.name: value for symbol, value in general.items() if value.is_Rational}
    if fixed:
        knowledge.learn_together({name: _fraction(value) for name, value in fixed.items()})
        return Finding(settled=False)
    if curved:
        return _solve_curved(knowledge, curved, general)
    unconstrained = len(linear) == len(knowledge.open) and not any(
        constraint.divisor in algebra.unknowns for constraint in linear
    )
    domains = (knowledge.graph.quantities[name].domain for name in algebra.unknowns)
    return Finding(settled=unconstrained and all(domain is Domain.REAL for domain in domains))


def _solve_linear(equations: dict[Constraint, Any], symbols: list[Any]) -> dict[Any, Any] | None:
    """Each symbol in terms of those that stay free, or None if there is no solution."""
    proper = [equation for equation in equations.values() if equation != 0]
    if not proper:
        return {}
    if not symbols:
        return None
    solutions = sympy.linsolve(proper, symbols)
    if solutions is sympy.S.EmptySet:
        return None
    return dict(zip(symbols, next(iter(solutions)), strict=True))


def _solve_curved(
    knowledge: Knowledge, equations: dict[Constraint, Any], general: dict[Any, Any]
) -> Finding:
    """Find an unknown that the equations confine to a few rational roots."""
    degrees = (
        2 if r.op == "abs" else r.degree(knowledge.values) + (r.op == "pow") for r in equations
    )
    if math.prod(degrees) > MAX_DEGREE_PRODUCT:
        return Finding(settled=False, gave_up=True)
    substituted = [equation.xreplace(general) for equation in equations.values()]
    symbols = sorted(set().union(*(e.free_symbols for e in substituted)), key=str)
    numbers = set().union(*(equation.atoms(sympy.Rational) for equation in substituted))
    if len(symbols) > MAX_NONLINEAR_UNKNOWNS or any(
        max(abs(number.p), number.q) > _MAX_COEFFICIENT for number in numbers
    ):
        return Finding(settled=False, gave_up=True)
    if not symbols and any(substituted):
        raise Clash("no values fit", knowledge.open)
    for last in symbols:
        knowledge.seconds_left()
        others = [symbol for symbol in symbols if symbol != last]
        basis = sympy.groebner(substituted, *others, last, order="lex", domain="QQ").exprs
        if basis == [1]:
            raise Clash("no values fit", knowledge.open)
        if basis and basis[-1].free_symbols == {last}:
            domain = knowledge.graph.quantities[last.name].domain
            roots = _rational_roots(sympy.Poly(basis[-1], last), domain)
            if roots is not None:
                return Finding(settled=False, cases=(last.name, roots))
    return Finding(settled=False)


def _rational_roots(polynomial: Any, domain: Domain) -> list[Fraction] | None:
    """Every root that the domain may admit, or None if one of them is irrational."""
    roots = []
    for factor, _ in polynomial.factor_list()[1]:
        if factor.degree() == 1:
            roots.append(_fraction(-factor.nth(0) / factor.nth(1)))
        elif not domain.whole and factor.count_roots(None if domain.least_sign < 0 else 0):
            return None
    return sorted(roots)


def _fraction(number: Any) -> Fraction:
    return checked(Fraction(int(number.p), int(number.q)))
