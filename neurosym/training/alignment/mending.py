"""Mends and screens the derivations of equations that were written to be run.

An equation that gives the right answer may still teach the wrong thing: it may pair a name with
another's amount, hold only for the digits at hand, or belong to a question since reworded.
"""

from __future__ import annotations

import re
from fractions import Fraction
from itertools import pairwise

from neurosym.training.alignment.binding import Binding
from neurosym.training.alignment.choices import winner
from neurosym.training.alignment.literals import Quantities
from neurosym.training.alignment.restating import numeral_lengths, rewritten
from neurosym.training.alignment.sketches import call
from neurosym.training.alignment.values import number_of, subterms
from neurosym.training.terms import Call, Constant, Derivation, Given, Term, first_offset

_OTHER_END = {"list_max": "list_min", "list_min": "list_max"}
_COMMA = re.compile(" ?, ?")


def fits_question(binding: Binding, quantities: Quantities) -> bool:
    """Whether the equation is that of this question, and not of the one it was reworded from."""
    nodes = list(subterms(*binding.derivation.roots))
    named = quantities.cues.of_the_extremes.search(quantities.question)
    if named and not any(isinstance(n, Call) and n.op == named.lastgroup for n in nodes):
        return False
    unexplained = any(
        isinstance(node, Constant)
        and isinstance(node.value, Fraction)
        and node.value > 2
        and node.value not in quantities.cued
        for node in nodes
    )
    return not (unexplained and binding.unused_numbers)


def mended(derivation: Derivation, quantities: Quantities) -> list[Derivation]:
    """What the stories would write in its place; nothing if it holds only by chance."""
    calls = [node for node in subterms(derivation.asked) if isinstance(node, Call)]
    lengths = numeral_lengths(quantities)
    if lengths and any(node.op == "perm" for node in calls):
        return _counted_numerals(lengths[0], quantities)
    if any(
        node.op == "list_get_perm" and lengths and node.args[1] not in lengths for node in calls
    ):
        return []
    question = quantities.question
    if not quantities.cues.leaves_some.search(question) and all(node.op != "mod" for node in calls):
        derivation = rewritten(derivation, _shared_evenly)
    return [rewritten(derivation, lambda node: _plainer(node, quantities))]


def _shared_evenly(term: Call) -> Term:
    """Python writes `//` to get a whole number, also where nothing is left over."""
    is_exact = term.op == "fdiv" and number_of(call("mod", *term.args)) == 0
    return call("div", *term.args) if is_exact else term


def _plainer(term: Call, quantities: Quantities) -> Term:
    question, cues = quantities.question, quantities.cues
    match term:
        case Call("abs", (Call("sub", operands) as gap,)) if not cues.difference.search(question):
            return call("sub", *operands[::-1]) if (number_of(gap) or 0) < 0 else gap
        case Call(
            "list_get",
            (Call("list", names), Call("list_index", (Call("list", amounts), Call(op, _)))),
        ) if op in _OTHER_END:
            return _paired(term, list(names), list(amounts), op, question)
    return term


def _paired(term: Call, names: list[Term], amounts: list[Term], op: str, question: str) -> Term:
    """Gives each amount the name told last before it, and lists them in the order told.

    `'B' if a < b else 'A'` says as much as `'A' if a > b else 'B'`, but lists B with A's amount.
    """
    labels = [name for name in names if isinstance(name, Given)]
    if len(labels) != len(amounts):
        return term
    owners: list[Term] = [
        max(labels, key=lambda name: question.rfind(str(name.value), 0, first_offset(amount)))
        for amount in amounts
    ]
    if set(owners) == set(names) and owners != names:
        op = _OTHER_END[op] if len(names) == 2 else op
        names = owners
    pairs = sorted(zip(names, amounts, strict=True), key=lambda pair: first_offset(pair[0]))
    return winner([name for name, _ in pairs], [amount for _, amount in pairs], op)


def _counted_numerals(length: Given, quantities: Quantities) -> list[Derivation]:
    """The numerals of the listed cards. A factorial counts them only if no card is 0."""
    question = quantities.question
    digits = [mention for mention in quantities.mentions if mention.value in range(10)]
    listed = {
        Given(card.start, card.value): None
        for pair in pairwise(digits)
        if _COMMA.fullmatch(question, pair[0].end, pair[1].start)
        for card in pair
    }
    numerals = call("list_get_perm", call("list", *listed), length)
    return [Derivation(call("list_len", numerals))] if listed else []
