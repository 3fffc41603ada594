"""Number sequences. A pattern counts only if it also fits a term that it was not made from."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.operators.arithmetic import is_irrational
from neurosym.ir.operators.operands import whole
from neurosym.lang.language import Language
from neurosym.lang.searches import SearchWords
from neurosym.parsers.text.maths.expressions import Expression, Letter, Number, call, number_of
from neurosym.parsers.text.maths.polynomials import write_polynomial
from neurosym.parsers.text.maths.wording import Wording
from neurosym.solvers.rules import forms
from neurosym.solvers.rules.working import Working, labelled, together
from neurosym.solvers.solution import Solution

Pattern = Callable[[int], Expression]
"""The term at a position, which counts from 0."""

_FURTHEST = 1000
_PRIMES = [n for n in range(2, 100) if all(n % d for d in range(2, n))]


def continue_sequence(text: str, language: Language) -> Solution | None:
    words, wording = language.part(SearchWords), Wording(text, language, units=False)
    listed = wording.take("{L}")
    if not listed:
        return None
    in_general = wording.take(words.general_term)
    summed, nth = wording.take(words.sum_of_terms), wording.take(words.nth_term)
    following = wording.take(words.next_terms)
    if wording.has_numbers() or wording.find(words.not_a_term):
        return None
    terms = wording.expressions(listed[0])
    known: dict[int, Expression] = {
        i: term for i, term in enumerate(terms) if not isinstance(term, Letter)
    }
    blanks = [i for i in range(len(terms)) if i not in known]
    if len(known) < 3 or any(len(run) > 1 for run in wording.runs(wording.text)):
        return None

    if in_general:
        return None if summed or nth or following else _general_term(text, known)

    def number(stretch: str) -> int:
        return whole(number_of(wording.expressions(stretch)[0]), "the position", 1)

    count = number(following["n"]) if following and following.groupdict().get("n") else 0
    places: Sequence[int]
    if summed:
        places = range(number(summed["n"]))
    elif nth:
        places = range(number(nth["o"]) - 1, number(nth["o"]))
    elif following and (count or not blanks):
        places = range(max(known) + 1, max(known) + 1 + (count or 1))
    else:
        places = blanks
    if len(places[:101]) > 100:
        raise LimitError("at most 100 terms of a sequence are worked out")
    pattern = find_pattern(known)
    if not places or not pattern:
        return None
    asked = [pattern(place) for place in places]
    if summed:
        asked = [call("list_sum", call("list", *asked))]
    counts = [x for found in (summed, nth, following) if found for x in _slots(wording, found)]
    parts: list[Solution] = []
    for term in asked:
        working = Working(text)
        working.name(term, "answer" if summed else "term")
        if not parts:
            bear_out(working, pattern, known, counts)
        written = forms.write(number_of(term), set(), None, language, text)
        parts.append(replace(working.solve(term), written=written))
    return together(parts, ", ")


def follow_rule(text: str, language: Language) -> Solution | None:
    """The text gives the first term, and the step from each to the next."""
    words, wording = language.part(SearchWords), Wording(text, language, units=False)
    start, nth = wording.take(words.first_term), wording.take(words.nth_term)
    steps = [(op, found) for op, said in words.term_steps.items() if (found := wording.take(said))]
    if not (start and nth and len(steps) == 1) or wording.has_numbers():
        return None
    wording.take(words.stated_rule)
    if wording.find(words.not_a_term) or wording.find(words.other_step):
        return None
    [(op, step)] = steps
    [first], [rank], [size] = (_slots(wording, found) for found in (start, nth, step))
    times = replace(call("sub", rank, 1), name="steps")
    term = call(op, first, call("mul" if op in ("add", "sub") else "pow", size, times))
    written = forms.write(number_of(term), set(), None, language, text)
    return replace(Working(text).solve(term), written=written)


def find_pattern(known: dict[int, Expression]) -> Pattern | None:
    """The simplest that fits the terms, which are given by position."""
    return next((pattern for pattern in _patterns(known) if _fits(pattern, known)), None)


def _general_term(text: str, known: dict[int, Expression]) -> Solution | None:
    """Of an arithmetic sequence, in n."""
    pattern = next(_patterns(known))
    if not _fits(pattern, known):
        return None
    before = pattern(-1)
    terms = {("n",): number_of(pattern(0)) - number_of(before), (): number_of(before)}
    working = Working(text)
    working.name(before, "constant")
    bear_out(working, pattern, known, [])
    formula = write_polynomial({letters: size for letters, size in terms.items() if size})
    return labelled(working.solve(before), formula)


def _slots(wording: Wording, found: re.Match[str]) -> list[Expression]:
    return wording.expressions("".join(filter(None, found.groupdict().values())))


def bear_out(
    working: Working, pattern: Pattern, known: dict[int, Expression], counts: list[Expression]
) -> None:
    """States that every printed term fits the pattern, since each is evidence for it."""
    for count in counts:
        working.name(count)
    for place, term in known.items():
        # A term that the graph already has went into making the pattern.
        if all(quantity.span != term.span for quantity in working.graph.quantities.values()):
            working.graph.add_equality(working.name(pattern(place)), working.name(term))


def _stepping(known: dict[int, Expression], op: str, step: Expression) -> Pattern:
    """Each term from the nearest one before it."""

    def term(n: int) -> Expression:
        m = max((place for place in known if place < n), default=min(known))
        repeated = call("mul" if op == "add" else "pow", step, n - m)
        return call(op, known[m], step if n - m == 1 else repeated)

    return term


def _fits(pattern: Pattern, known: dict[int, Expression]) -> bool:
    try:
        return all(number_of(pattern(i)) == number_of(term) for i, term in known.items())
    except OperatorError:
        return False


def _patterns(known: dict[int, Expression]) -> Iterator[Pattern]:
    """Simplest first."""
    (i, a), (j, b) = list(known.items())[:2]
    step = call("sub", b, a) if j == i + 1 else call("div", call("sub", b, a), j - i)
    yield _stepping(known, "add", replace(step, name="step"))
    if number_of(a) and (j == i + 1 or number_of(b) / number_of(a) > 0):
        ratio = call("div", b, a)
        if not is_irrational(number_of(ratio), Fraction(1, j - i)):
            ratio = ratio if j == i + 1 else call("pow", ratio, Fraction(1, j - i))
            yield _stepping(known, "mul", replace(ratio, name="multiplier"))
    base = round(abs(number_of(a)) ** Fraction(1, 3)) if abs(number_of(a)) < 10**9 else 0
    yield lambda n: call("pow", base + n - i, 3)
    if len(known) >= 4:
        side = math.isqrt(int(abs(number_of(a))))
        yield lambda n: call("mul", side + n - i, side + n - i)
        yield _polynomial(known, 2)
    if len(known) >= 5 and number_of(a) in _PRIMES:
        start = _PRIMES.index(int(number_of(a))) - i
        yield lambda n: call("list_get", call("list", *_PRIMES), start + n + 1)
    head = [known[n] for n in range(3) if n in known]
    if len(known) >= 5 and len(head) >= 2 and j == 1:
        yield _recurrence(head[:2], lambda before, last: call("add", before, last))
    if len(known) >= 4 and len(head) == 3 and number_of(step):
        growth = call("div", call("sub", head[2], head[1]), step)
        if number_of(growth).denominator == 1 and (number_of(growth) > 1 or len(known) > 4):
            yield _recurrence(
                head[:2],
                lambda before, last: call(
                    "add", last, call("mul", call("sub", last, before), growth)
                ),
            )
    if len(known) >= 5 and len(head) == 3:
        leap = call("sub", head[2], head[0])
        yield lambda n: call("add", head[n % 2], call("mul", leap, n // 2))
    if len(known) >= 5:
        yield _polynomial(known, 3)


def _polynomial(known: dict[int, Expression], degree: int) -> Pattern:
    """Through the first terms, by Newton's divided differences."""
    places, column = list(known)[: degree + 1], list(known.values())[: degree + 1]
    leading = [column[0]]
    for order in range(1, degree + 1):
        gaps = [places[k + order] - places[k] for k in range(len(column) - 1)]
        rises = [call("sub", b, a) for a, b in zip(column, column[1:], strict=False)]
        column = [
            r if gap == 1 else call("div", r, gap) for r, gap in zip(rises, gaps, strict=True)
        ]
        leading.append(column[0])

    def term(n: int) -> Expression:
        total, factor = leading[0], 1
        for place, difference in zip(places, leading[1:], strict=False):
            factor *= n - place
            total = call("add", total, call("mul", difference, factor))
        return total

    return term


def _recurrence(
    start: list[Expression], step: Callable[[Expression, Expression], Expression]
) -> Pattern:
    """Only the last step is shown: the two terms before it stand as their values."""

    def term(n: int) -> Expression:
        if n > _FURTHEST:
            raise LimitError(f"such a sequence is followed for at most {_FURTHEST:,} terms")
        terms = list(start)
        while len(terms) <= n:
            terms.append(step(*(Number(number_of(t)) for t in terms[-2:])))
        return terms[n]

    return term
