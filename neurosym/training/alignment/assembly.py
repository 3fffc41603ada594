"""Joins bound steps into a derivation, cancelling the denominators of shares.

A solution writes 15% of 40 as `40*15/100` or `15*.01*40`, and two thirds as `/3` in one step and
`*2` in the next. Each term is therefore carried as a core times a factor, and the factor is written
out only where it fails to cancel.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from neurosym.errors import AlignmentError
from neurosym.training.alignment.literals import ALL_CONSTANTS
from neurosym.training.alignment.sketches import ONE, referenced
from neurosym.training.alignment.values import Equation
from neurosym.training.terms import Call, Constant, Derivation, Term, Unknown

_Scaled = tuple[Term, Fraction]
_UNSCALED = Fraction(1)


class Assembly:
    """The derivation of the last step, the steps that it needs, and the factors left over."""

    def __init__(self, steps: Mapping[int, Term], last: int) -> None:
        self._steps = steps
        self._equations: list[Equation] = []
        self._unknowns: dict[Unknown, Unknown] = {}
        self.reached: dict[int, _Scaled] = {}
        self.leftovers = 0
        core, factor = self._step(last)
        asked = self._written_out((core, factor))
        # An answer in percent is rightly a share times 100.
        self.leftovers -= factor == 100
        self.derivation = Derivation(asked, tuple(self._equations))

    def _step(self, index: int) -> _Scaled:
        if index not in self.reached:
            self.reached[index] = self._visit(self._steps[index])
        return self.reached[index]

    def _visit(self, term: Term) -> _Scaled:
        if isinstance(term, Unknown):
            return self._unknowns.setdefault(term, Unknown(len(self._unknowns))), _UNSCALED
        if not isinstance(term, Call):
            return term, _UNSCALED
        if term.op == "step":
            return self._step(referenced(term))
        if term.op == "scale":
            return ONE, Fraction(referenced(term))
        args = [self._visit(arg) for arg in term.args]
        if term.op == "mul":
            return _product(args[0][0], args[1][0]), args[0][1] * args[1][1]
        if term.op == "div":
            return _quotient(args[0][0], args[1][0]), args[0][1] / args[1][1]
        if term.op in ("add", "sub") and args[0][1] == args[1][1]:
            return Call(term.op, (args[0][0], args[1][0])), args[0][1]
        if term.op == "where":
            sides = [self._written_out(side) for side in args[1:]]
            self._equations += zip(sides[::2], sides[1::2], strict=True)
            return args[0]
        return Call(term.op, tuple(map(self._written_out, args))), _UNSCALED

    def _written_out(self, scaled: _Scaled) -> Term:
        core, factor = scaled
        if factor == 1:
            return core
        self.leftovers += 1
        if factor > 1 and factor in ALL_CONSTANTS:
            return _product(core, Constant(factor))
        if 1 / factor in ALL_CONSTANTS:
            return _quotient(core, Constant(1 / factor))
        raise AlignmentError(f"The factor {factor} is not among the constants.")


def _inverted(term: Term) -> Term | None:
    """The x of 1/x."""
    if isinstance(term, Call) and term.op == "div" and term.args[0] == ONE:
        return term.args[1]
    return None


def _product(left: Term, right: Term) -> Term:
    for factor, other in ((right, left), (left, right)):
        if factor == ONE:
            return other
        if (divisor := _inverted(factor)) is not None:
            return _quotient(other, divisor)
    return Call("mul", (left, right))


def _quotient(left: Term, right: Term) -> Term:
    if right == ONE:
        return left
    if (factor := _inverted(right)) is not None:
        return _product(left, factor)
    return Call("div", (left, right))
