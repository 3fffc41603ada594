"""Solves the linear constraints at once, and a quadratic among the rest."""

from __future__ import annotations

from fractions import Fraction

from neurosym.compiler.linear import LinearSystem
from neurosym.errors import Clash
from neurosym.ir.operators.arithmetic import is_irrational
from neurosym.ir.operators.python_helpers import real_power
from neurosym.ir.values import checked
from neurosym.solvers.exact.knowledge import Knowledge
from neurosym.solvers.exact.propagation import propagate

_HALF = Fraction(1, 2)


def deduce(knowledge: Knowledge) -> None:
    """Propagate and eliminate in turn until neither fixes anything more."""
    propagate(knowledge)
    while knowledge.open and (fixed := set((system := eliminate(knowledge)).fixed())):
        # Fix one quantity and propagate the rest: that is how a person would tell it.
        for name in knowledge.unknowns(knowledge.open):
            if name in fixed and name not in knowledge.values:
                knowledge.learn(name, system.value(name), tuple(system.solved[name].sources))
                propagate(knowledge)


def eliminate(knowledge: Knowledge) -> LinearSystem:
    """The open linear equations, solved. Raises Clash if they have no solution."""
    system = LinearSystem(knowledge.values, knowledge.pay)
    for constraint in knowledge.open:
        is_linear = constraint.is_equation and constraint.is_linear(knowledge.values)
        if is_linear and system.solve([row := system.row(constraint)]):
            raise Clash("no values fit", row.sources)
    return system


def quadratic_cases(knowledge: Knowledge) -> tuple[str, list[Fraction]] | None:
    """An unknown that a quadratic confines to rational values, and those values."""
    products = [(c, f) for c in knowledge.open if (f := c.two_unknown_factors(knowledge.values))]
    if not products:
        return None
    system = eliminate(knowledge)
    for product, factors in products:
        knowledge.pay(4)
        if not (quadratic := system.quadratic(product, factors)):
            continue
        free, (a, b, c) = quadratic
        if is_irrational(gap := checked(b * b - 4 * a * c), _HALF):
            continue
        roots = {(sign * real_power(gap, _HALF) - b) / (2 * a) for sign in (-1, 1) if gap >= 0}
        name = next(name for name in knowledge.unknowns([product]) if system.line(name, free)[0])
        slope, offset, scale = system.line(name, free)
        return name, sorted(checked((slope * root + offset) / scale) for root in roots)
    return None
