"""Finds the step behind a number that a solution uses without working it out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from neurosym.parsers.text.numbers import MentionKind
from neurosym.training.alignment.literals import HUNDRED, SHARES, Option, Quantities
from neurosym.training.alignment.sketches import ONE, WrittenStep, scale
from neurosym.training.alignment.values import subterms
from neurosym.training.terms import Call, Constant, Given, Term

_Pool = list[tuple[Fraction, Option]]

_MAX_POOL = 24
_SEARCH = 1.9
_LARGER_UNITS = frozenset(map(Fraction, (7, 12, 16, 24, 60, 100, 1000)))


def recover(value: Fraction, quantities: Quantities) -> list[Option]:
    """One-step readings of the value, and a few well-known longer ones."""
    pool = _pool(quantities)
    if not value or len(pool) > _MAX_POOL:
        return []
    return [
        *_from_powers_of_ten(value),
        *_from_shares(value, quantities),
        *_from_units(value, quantities),
        *_from_constants(value, pool, quantities),
        *_from_pairs(value, pool),
        *_from_triples(value, pool, quantities),
    ]


def with_skipped_steps(steps: Sequence[WrittenStep], quantities: Quantities) -> list[WrittenStep]:
    """Adds a step for each unexplained number that several steps use, so it is found only once."""
    literals = [
        {node.value for node in subterms(*step.sketches) if isinstance(node, Constant)}
        for step in steps
    ]
    complete: list[WrittenStep] = []
    for position, step in enumerate(steps):
        repeated = literals[position] & set().union(*literals[position + 1 :])
        for value in sorted(repeated - {earlier.value for earlier in complete}, key=str):
            assert isinstance(value, Fraction)
            options = quantities.numbers(value, "mul", "")
            if all(option.cost > 3 for option in options):
                complete.append(WrittenStep((Constant(value),), value, step.text))
        complete.append(step)
    return complete


def _pool(quantities: Quantities) -> _Pool:
    stated = [
        (mention.value, quantities.given(position))
        for position, mention in enumerate(quantities.mentions)
        if isinstance(mention.value, Fraction) and mention.kind is not MentionKind.ORDINAL
    ]
    results = [(value, quantities.result(index)) for index, value in quantities.results]
    return [(value, option) for value, option in stated + results if value]


def _guess(cost: float, term: Term, *parts: Option) -> Option:
    uses = sum(part.uses for part in parts)
    return Option(cost, uses, term, (uses,))


def _from_powers_of_ten(value: Fraction) -> Iterator[Option]:
    """The ends of the five- and six-digit numbers."""
    for digits in (5, 6):
        power = Call("pow", (Constant(Fraction(10)), Constant(Fraction(digits))))
        if value == 10**digits - 1:
            yield Option(1.0, 0, Call("sub", (power, ONE)))
        elif value == 10**digits:
            yield Option(2.0, 0, power)


def _from_shares(value: Fraction, quantities: Quantities) -> Iterator[Option]:
    """What is left after a share, or there is with it: 0.8, 80 or 1.2 from 20%."""
    for position, mention in enumerate(quantities.mentions):
        if mention.kind in SHARES and isinstance(mention.value, Fraction) and mention.value <= 5:
            _, uses, given, _ = quantities.given(position)
            for op, whole in (("sub", 1 - mention.value), ("add", 1 + mention.value)):
                term = Call(op, (ONE, given))
                if value == whole:
                    yield Option(0.7, uses, term)
                elif value == whole * HUNDRED and mention.kind is MentionKind.PERCENT:
                    yield Option(0.8, uses, Call("mul", (term, scale(100))))


def _from_units(value: Fraction, quantities: Quantities) -> Iterator[Option]:
    """A mention in another unit: 0.5 from "30 minutes"."""
    for position, mention in enumerate(quantities.mentions):
        for factor in quantities.conversions(mention.start, mention.end):
            if mention.value == value / factor:
                _, uses, given, _ = quantities.given(position)
                op, size = ("mul", factor) if factor > 1 else ("div", 1 / factor)
                yield Option(0.9, uses, Call(op, (given, Constant(size))))


def _from_constants(value: Fraction, pool: _Pool, quantities: Quantities) -> Iterator[Option]:
    """A result in another unit, a number with one more or one less, or its opposite."""
    units = quantities.cued & _LARGER_UNITS
    for number, option in pool:
        if isinstance(option.term, Given):
            one_more = quantities.cues.one_more.match(quantities.question, option.term.start)
            if value == number + 1 and one_more:
                yield Option(1.0, option.uses, Call("add", (option.term, ONE)))
        else:
            for op, needed in (("mul", value / number), ("div", number / value)):
                if needed in units:
                    yield _guess(1.7, Call(op, (option.term, Constant(needed))), option)
        if value == number - 1 and value > 4:
            yield _guess(2.2, Call("sub", (option.term, ONE)), option)
        if number == -value:
            yield Option(1.0, option.uses, Call("sub", (Constant(Fraction(0)), option.term)))


def _from_pairs(value: Fraction, pool: _Pool) -> Iterator[Option]:
    for (a, first), (b, second) in combinations(pool, 2):
        forwards, backwards = (first.term, second.term), (second.term, first.term)
        found = [("add", forwards)] if a + b == value else []
        if abs(a - b) == value:
            found.append(("sub", forwards if a > b else backwards))
        if a != 1 and b != 1:
            if a * b == value:
                found.append(("mul", forwards))
            if a == b * value:
                found.append(("div", forwards))
            elif b == a * value:
                found.append(("div", backwards))
        for op, operands in found:
            yield _guess(_SEARCH, Call(op, operands), first, second)


def _from_triples(value: Fraction, pool: _Pool, quantities: Quantities) -> Iterator[Option]:
    """Mixed units, as 80 for 1 hour 20 minutes, and sums of three neighbours."""
    ends = {mention.start: mention.end for mention in quantities.mentions}
    for (a, first), (b, second) in zip(pool, pool[1:], strict=False):
        if not isinstance(first.term, Given):
            break
        for unit in quantities.conversions(first.term.start, ends[first.term.start]):
            if b < unit and a * unit + b == value:
                larger = Call("mul", (first.term, Constant(unit)))
                yield _guess(1.6, Call("add", (larger, second.term)), first, second)
    for (a, first), (b, second), (c, third) in zip(pool, pool[1:], pool[2:], strict=False):
        if a + b + c == value:
            term = Call("add", (Call("add", (first.term, second.term)), third.term))
            yield _guess(_SEARCH + 0.5, term, first, second, third)
