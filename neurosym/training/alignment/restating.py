"""Restates a written solution in a form that holds whatever the question's numbers are.

The model sees a placeholder for each number, so it cannot learn a constant that depends on one,
such as the 999 of "three-digit". And where the stories write a family of problems one way and a
data set another, allowing both lets the model keep to one.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from neurosym.training.alignment.literals import ALL_CONSTANTS, HUNDRED, Quantities
from neurosym.training.alignment.sketches import ONE
from neurosym.training.alignment.values import number_of, subterms
from neurosym.training.terms import Call, Constant, Derivation, Given, Term

_TEN = Constant(Fraction(10))
_TWO = Constant(Fraction(2))
_MOST_DIGITS = 9
_RANGES = ("list_arange", "list_odd", "list_even")
_ARRANGEMENTS = ("perm", "list_get_perm")


def generalised(derivation: Derivation, quantities: Quantities) -> Derivation:
    """The derivation, with constants that follow from the question worked out from it."""
    lengths = numeral_lengths(quantities)
    return rewritten(derivation, lambda call: _all_items(_digit_bounds(call, lengths)))


def numeral_lengths(quantities: Quantities) -> list[Given]:
    """The "three" of "three-digit"."""
    return [
        Given(mention.start, mention.value)
        for mention in quantities.mentions
        if mention.value in range(1, _MOST_DIGITS + 1)
        and quantities.cues.digits.match(quantities.question, mention.end)
    ]


def as_stories_write(derivation: Derivation) -> Derivation:
    """The same answer by the route that the stories take."""
    return rewritten(derivation, _plainer)


def hides_a_step(derivation: Derivation, quantities: Quantities) -> bool:
    """Whether it adds or takes away a constant that nothing in the wording calls for.

    The 6 of `(sum - 6) / 3`, for three consecutive odd numbers, is working left unwritten.
    """
    calls = (node for node in subterms(*derivation.roots) if isinstance(node, Call))
    return any(
        arg.value > 2 and arg.value not in quantities.cued
        for call in calls
        if call.op in ("add", "sub")
        for arg in call.args
        if isinstance(arg, Constant) and isinstance(arg.value, Fraction)
    )


def rewritten(derivation: Derivation, rule: Callable[[Call], Term]) -> Derivation:
    """The derivation with a rule applied to each call, innermost first."""
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if isinstance(term, Call) and term not in done:
            done[term] = rule(Call(term.op, tuple(map(visit, term.args))))
        return done.get(term, term)

    equations = tuple((visit(left), visit(right)) for left, right in derivation.equations)
    return Derivation(visit(derivation.asked), equations)


def _is_constant(term: Term) -> bool:
    return all(isinstance(node, Call | Constant) for node in subterms(term))


def _digit_bounds(call: Call, lengths: list[Given]) -> Call:
    """`list_arange(100, 999, 1)` for "three-digit" becomes powers of ten that point at "three"."""
    for length in lengths:
        least = Call("pow", (_TEN, Call("sub", (length, ONE))))
        most = Call("sub", (Call("pow", (_TEN, length)), ONE))
        if call.op in _RANGES:
            bounds = {0: least, 1: most}
        else:
            bounds = {"list_more_equal": {1: least}, "list_less_equal": {1: most}}.get(call.op, {})
        fits = {
            place: bound
            for place, bound in bounds.items()
            if _is_constant(call.args[place]) and number_of(call.args[place]) == number_of(bound)
        }
        # Many ranges start at 1 that have nothing to do with "one-digit".
        if fits and (length.value != 1 or 1 in fits):
            return Call(call.op, tuple(fits.get(i, arg) for i, arg in enumerate(call.args)))
    return call


def _all_items(call: Call) -> Call:
    """Arranging 3 of three listed things, where the question states no 3, is arranging them all."""
    if call.op in _ARRANGEMENTS and isinstance(call.args[1], Constant):
        items = call.args[0]
        count = items if call.op == "perm" else Call("list_len", (items,))
        if number_of(count) == call.args[1].value:
            return Call(call.op, (items, count))
    return call


def _plainer(call: Call) -> Term:
    match call:
        case Call("mul" | "pow", (Constant(), Constant())) if number_of(call) in ALL_CONSTANTS:
            return Constant(Fraction(number_of(call) or 0))
        case Call("mul", (amount, Constant(Fraction() as share))) if share * HUNDRED == 1:
            return Call("div", (amount, Constant(HUNDRED)))
        case Call("mul", (left, right)) if left == right:
            return Call("pow", (left, _TWO))
        case Call("mul", (Call("pow", (edge, two)), other)) if (edge, two) == (other, _TWO):
            return Call("pow", (edge, Constant(Fraction(3))))
        case Call("abs", (Call("sub", (Call("list_max" | "list_min"), _)) as difference,)):
            backwards = (number_of(difference) or 0) < 0
            return Call("sub", difference.args[::-1]) if backwards else difference
        case Call(
            "list_len", (Call("list_less_equal", (Call("list_more_equal", (items, low)), high)),)
        ) if number_of(low) == number_of(high):
            return Call("list_find_num", (items, low))
        case Call("list_more_equal", (Call("list_arange") as span, Call("pow") as least)):
            match least.args:
                case (ten, Call("sub", (Given() as length, one))) if (ten, one) == (_TEN, ONE):
                    most = Call("sub", (Call("pow", (_TEN, length)), ONE))
                    return Call("set_intersect", (span, Call("list_arange", (least, most, ONE))))
    return call
