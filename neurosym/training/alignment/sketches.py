"""Written solutions as sketches: terms whose literals are not yet tied to the question.

A sketch holds every literal as a `Constant`. Three calls exist only until binding is over:
`step` (an earlier step's result), `where` (a term followed by the sides of the equations that fix
its unknowns) and `scale` (a denominator that is expected to cancel).
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from neurosym.errors import AlignmentError
from neurosym.training.alignment.values import ARITHMETIC, Equation, number_of, subterms
from neurosym.training.terms import Call, Constant, Term, Unknown

Reader = Callable[[ast.expr], Term]

ZERO = Constant(Fraction(0))
ONE = Constant(Fraction(1))
MAX_NODES = 400


@dataclass(frozen=True)
class WrittenStep:
    """One result, and the ways in which the solution writes it.

    Later steps find it by `value`, or, if that is None, by a reference.
    """

    sketches: tuple[Term, ...]
    value: Fraction | None = None
    text: str = ""


@dataclass(frozen=True)
class Named(Constant):
    """A graph's given: a mention, where the question has one of its value."""


@dataclass(frozen=True)
class Unnamed(Constant):
    """A literal whose value `taken` named givens share: a constant, if they take every mention."""

    taken: int


def call(op: str, *args: Term) -> Call:
    return Call(op, args)


def one_more(term: Term) -> Call:
    return Call("add", (term, ONE))


def reference(index: int) -> Call:
    return Call("step", (Constant(Fraction(index)),))


def referenced(call: Call) -> int:
    (index,) = call.args
    assert isinstance(index, Constant)
    return int(index.value)


def scale(denominator: int) -> Call:
    return Call("scale", (Constant(Fraction(denominator)),))


def steps_of(sketch: Term) -> list[WrittenStep]:
    """Makes a step of each repeated subterm, so that it is bound the same way throughout."""
    check_size(sketch)
    readers = Counter(
        arg for call in set(subterms(sketch)) if isinstance(call, Call) for arg in call.args
    )
    steps: list[WrittenStep] = []
    references: dict[Term, Term] = {}

    def visit(node: Term) -> Term:
        if not isinstance(node, Call):
            return node
        if node in references:
            return references[node]
        call = Call(node.op, tuple(map(visit, node.args)))
        if readers[node] < 2:
            return call
        references[node] = reference(len(steps))
        steps.append(WrittenStep((call,)))
        return references[node]

    last = visit(sketch)
    return [*steps, WrittenStep((last,))]


def check_size(sketch: Term) -> Term:
    """Shared subterms can make a short solution vast once it is written out."""
    if _size(sketch, {}) > MAX_NODES:
        raise AlignmentError(f"The solution has more than {MAX_NODES} terms.")
    return sketch


def _size(term: Term, known: dict[int, int]) -> int:
    if not isinstance(term, Call):
        return 1
    if id(term) not in known:
        known[id(term)] = 1 + sum(_size(arg, known) for arg in term.args)
    return known[id(term)]


def solved_for(asked: Term, equations: Sequence[Equation]) -> Term:
    """Rearranges away each unknown that can be; the equations left go into a `where`.

    One between known values is kept only if it is false, since it then shows facts that clash.
    """
    remaining = list(equations)
    while found := _first_isolated(remaining):
        position, unknown, definition = found
        del remaining[position]
        asked = _replace(asked, unknown, definition)
        remaining = [
            (_replace(left, unknown, definition), _replace(right, unknown, definition))
            for left, right in remaining
        ]
    kept = [(a, b) for a, b in remaining if _unknowns(Call("sub", (a, b))) or _differ(a, b)]
    sides = [side for pair in kept for side in pair]
    return Call("where", (asked, *sides)) if sides else asked


def _differ(left: Term, right: Term) -> bool:
    return bool(number_of(Call("sub", (left, right))))


def _unknowns(term: Term) -> list[Unknown]:
    if isinstance(term, Call):
        return [unknown for arg in term.args for unknown in _unknowns(arg)]
    return [term] if isinstance(term, Unknown) else []


def _first_isolated(equations: Sequence[Equation]) -> tuple[int, Unknown, Term] | None:
    for position, (left, right) in enumerate(equations):
        for side, other in ((left, right), (right, left)):
            inside, outside = _unknowns(side), _unknowns(other)
            defines = isinstance(side, Unknown) and side not in outside
            if defines or (len(inside) == 1 and not outside):
                definition = _isolate(side, other)
                if definition is not None:
                    return position, inside[0], definition
    return None


def _isolate(side: Term, other: Term) -> Term | None:
    """What the only unknown of `side` equals, given that `side` equals `other`."""
    while isinstance(side, Call):
        if side.op not in (*ARITHMETIC, "pow"):
            return None
        op, (first, second) = side.op, side.args
        if _unknowns(first):
            if op == "pow":
                if not isinstance(second, Constant) or second.value not in (2, 3):
                    return None
                other = Call("pow", (other, Constant(1 / Fraction(second.value))))
            else:
                inverse = {"add": "sub", "sub": "add", "mul": "div", "div": "mul"}[op]
                other = Call(inverse, (other, second))
            side = first
        elif op in ("add", "mul"):
            side, other = second, Call("sub" if op == "add" else "div", (other, first))
        elif op == "pow":
            return None
        else:
            side, other = second, Call(op, (first, other))
    return other


def _replace(term: Term, unknown: Unknown, definition: Term) -> Term:
    if isinstance(term, Call):
        args = tuple(_replace(arg, unknown, definition) for arg in term.args)
        return check_size(Call(term.op, args))
    return definition if term == unknown else term
