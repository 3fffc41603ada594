"""Fits the parser's answer, one value or a list, to how many things a question asks for."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from neurosym.lang.sheets import SheetWords
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.questions import Question
from neurosym.parsers.text.sheet import Sheet
from neurosym.solvers.sheets.parts import (
    doubted,
    in_parts,
    whole_of,
    with_other_unknown,
    with_written,
)
from neurosym.solvers.solution import Solution, Status

_ONE_OF_SEVERAL = "the question asks for several values, and the parser read it as asking for one"
_NOT_ONE = "the question asks for one value, and the likeliest reading gives several"


def as_one(solution: Solution, sheet: Sheet) -> Solution:
    """The parser's list is no answer to a question for one value."""
    if not (solution.parts and solution.parse) or solution.written:
        return solution
    for other in solution.alternatives:
        if isinstance(other.answer, Fraction):
            other = other if other.written else with_written(other, sheet.language)
            return replace(other, status=Status.UNCERTAIN, reason=_NOT_ONE, parse=solution.parse)
    return doubted(solution, _NOT_ONE)


def as_several(solution: Solution, sheet: Sheet) -> Solution:
    if isinstance(solution.answer, tuple):
        return solution
    for other in solution.alternatives:
        if isinstance(other.answer, tuple):
            several = doubted(in_parts(other, sheet.language), _ONE_OF_SEVERAL)
            return replace(several, parse=solution.parse)
    return with_other_unknown(doubted(solution, _ONE_OF_SEVERAL), sheet.language)


def as_joined(
    together: Solution, parts: list[Solution], question: Question, sheet: Sheet
) -> Solution:
    """Reads "Find the length and the width" one by one where that is sure, and else at once."""
    apart, together = whole_of(parts), as_several(together, sheet)
    if all(part.status is Status.SOLVED and not part.parse for part in parts):
        return apart  # Rules answered each.
    answers = [part.answer for part in parts]
    if len(set(answers)) < len(answers):
        apart = doubted(apart, "the parser gives the same answer to different questions")
    if not isinstance(together.answer, tuple) or len(together.answer) != len(parts):
        return apart
    is_same = set(answers) == set(together.answer)
    if apart.status is Status.SOLVED:
        is_opposed = together.status is Status.SOLVED and not is_same
        return (
            doubted(apart, f"read another way, it is {together.display}") if is_opposed else apart
        )
    # Asked one by one, the parser may well give one thing twice, so that is no evidence against.
    return (
        _in_asked_order(together, parts, question, sheet)
        if len(together.parts) == len(parts)
        else together
    )


def _in_asked_order(
    together: Solution, asked: list[Solution], question: Question, sheet: Sheet
) -> Solution:
    """A list does not say which value is which. The questions, or their own readings, may."""
    ranks = [sheet.language.part(SheetWords).size(own.wordings[0].text) for own in question.joined]
    sized = sorted(ranks) == [-1, 1] and all(isinstance(x, Fraction) for x in together.answer)  # type: ignore[union-attr]
    votes = Counter(own.answer for own in asked)

    def support(order: tuple[Solution, ...]) -> int:
        if sized:
            return ranks[0] if order[0].answer > order[1].answer else ranks[1]  # type: ignore[operator]
        pairs = zip(order, asked, strict=True)
        return sum(part.answer == own.answer and votes[own.answer] == 1 for part, own in pairs)

    best = max(permutations(together.parts), key=support)
    is_clear = support(best) >= len(best) - 1 or len({part.answer for part in best}) == 1
    units, parts = sheet.language.part(UnitWords), []
    for part, own in zip(best, asked, strict=True):
        is_measured = part.unit and units.measure(part.unit, sheet.text).unit
        if part.graph and own.unit and own.unit != part.unit and not is_measured:
            graph = part.graph.copy()
            graph.describe(str(graph.asked), unit=own.unit)
            is_rounded = part.written and part.written != with_written(part, sheet.language).written
            part = replace(part, graph=graph)
            part = part if is_rounded else with_written(part, sheet.language)
        parts.append(part)
    whole = replace(whole_of(parts), reason=together.reason, alternatives=together.alternatives)
    return whole if is_clear else doubted(whole, "it is not clear which value is which")
