"""Equations with two roots, and inequalities: what one exact value cannot answer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from neurosym.errors import OperatorError
from neurosym.parsers.text.maths.expressions import (
    Call,
    Expression,
    Letter,
    Number,
    Statement,
    call,
    letters_of,
    walk,
)
from neurosym.parsers.text.maths.polynomials import degree, polynomial
from neurosym.solvers.rules.working import Working, together
from neurosym.solvers.solution import Solution, Status

Writer = Callable[[Solution], Solution]
_TURNED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_PRINTED = {"<=": "≤", ">=": "≥"}


def may_turn(facts: Sequence[Statement]) -> bool:
    steps = {node.op for node in walk(*facts[0].sides) if isinstance(node, Call)}
    if len(facts) > 1 or len(facts[0].sides) > 2:
        return False
    return "abs" in steps or degree(polynomial(call("sub", *facts[0].sides))) == 2


def two_roots(text: str, fact: Statement, letter: str, write: Writer, either: str) -> Solution:
    """A quadratic or an absolute value has one root on each side of its turning point."""
    turn = Number(_turning_point(call("sub", *fact.sides), letter))
    parts = []
    for sign in ("<", ">"):
        working = Working(text)
        working.state(fact)
        working.state(Statement((Letter(letter), turn), (sign,), fact.span))
        root = write(working.solve(Letter(letter)))
        parts.append(
            replace(root, written=f"{letter} = {root.display}") if letter.isalpha() else root
        )
    return together(parts, either)


def _turning_point(difference: Expression, letter: str) -> Fraction:
    bars = [n for n in walk(difference) if isinstance(n, Call) and n.op == "abs" and letters_of(n)]
    terms = polynomial(bars[0].operands[0] if len(bars) == 1 else difference)
    if degree(terms) != (1 if bars else 2):
        raise OperatorError("this may have more than two roots")
    if bars:
        return -terms.get((), Fraction(0)) / terms[(letter,)]
    return -terms.get((letter,), Fraction(0)) / (2 * terms[letter, letter])


def inequality(text: str, facts: Sequence[Statement], letter: str, write: Writer) -> Solution:
    """Linear inequalities, as the letter's bounds. The answer is the bound, or both."""
    bounds = []
    for fact in facts:
        for left, sign, right in fact.pairs():
            terms = polynomial(call("sub", left, right))
            if degree(terms) != 1 or sign not in _TURNED:
                raise OperatorError("this is no linear inequality")
            working = Working(text)
            working.state(Statement((left, right), ("=",), fact.span))
            bound = write(working.solve(Letter(letter)))
            if bound.status is not Status.SOLVED:
                return bound
            bounds.append((sign if terms[(letter,)] > 0 else _TURNED[sign], bound))
    bounds.sort(key=lambda bound: bound[0][0], reverse=True)
    parts = [
        replace(bound, written=f"{letter} {_PRINTED.get(sign, sign)} {bound.display}")
        for sign, bound in bounds
    ]
    if len(parts) == 1:
        return parts[0]
    (above, low), (below, high) = bounds[0], bounds[-1]
    if len(parts) > 2 or above[0] == below[0] or not low.answer < high.answer:  # type: ignore[operator]
        raise OperatorError("these are not the two ends of a range")
    sign = _TURNED[above]
    written = f"{low.display} {_PRINTED.get(sign, sign)} {parts[1].display}"
    return replace(together(parts), written=written)
