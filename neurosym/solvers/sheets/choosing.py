"""Chooses an option, and weighs the parser's readings by whether they are among the options."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.values import Value
from neurosym.lang.options import OptionWords
from neurosym.lang.tokens import plain_text
from neurosym.parsers.text.options import Option
from neurosym.parsers.text.sheet import Sheet
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.sheets.criteria import passing_option
from neurosym.solvers.sheets.matching import distances, matching_option
from neurosym.solvers.sheets.parts import with_written
from neurosym.solvers.solution import Solution, Status

# Wrong options are made from likely slips, so a wrong reading is often among them.
_WRONG_YET_LISTED = 0.3
_SURE = 0.999
_SECOND_CHOICE = 0.5
_FARTHEST_ESTIMATE = Fraction(1, 3)
_FARTHEST_ROUNDING = Fraction(1, 30)
_UNLISTED = "the answer found is not among the options"


def choose(sheet: Sheet, solution: Solution, threshold: float) -> Solution:
    """With no grounds for any option, `choice` stays None."""
    words, plain = sheet.language.part(OptionWords), plain_text(sheet.stem.text)
    if option := passing_option(plain, sheet.options, sheet.language):
        return _by_its_own_value(sheet, option)
    if solution.answer is None and not solution.alternatives:
        return _without_an_answer(sheet, solution)
    asking = re.split(r"[.?]\s", plain.strip())[-1].lower()
    is_negated = re.search(words.picking, asking, re.X) and re.search(words.negation, asking, re.X)
    if is_negated and not re.search(words.asks_for_working, asking, re.VERBOSE):
        return _all_but_one(sheet, solution)
    readings = [solution, *solution.alternatives]
    matches = [matching_option(sheet, reading) for reading in readings]
    estimates = matches[0] is None and re.search(words.estimate, plain.lower(), re.VERBOSE)
    if estimates and (near := _nearest(sheet, solution, _FARTHEST_ESTIMATE)):
        return near
    is_sure = solution.status is Status.SOLVED
    if matches[0] is None and is_sure and (none := _saying(sheet, words.none_of_these)):
        return replace(solution, choice=none.label)
    if any(matches):
        return _likeliest(sheet, readings, matches, threshold)
    if solution.answer is None:
        return _without_an_answer(sheet, solution)
    near = _nearest(sheet, solution, _FARTHEST_ROUNDING)
    chance = solution.confidence and round(solution.confidence * _WRONG_YET_LISTED, 3)
    reason = f"{_UNLISTED}, and this is the nearest" if near else _UNLISTED
    return replace(near or solution, status=Status.UNCERTAIN, confidence=chance, reason=reason)


def with_choice(sheet: Sheet, solution: Solution) -> Solution:
    """For an answer from elsewhere, which may be a value or an option's label."""
    named = str(solution.answer).strip("(). ").casefold()
    for option in sheet.options if isinstance(solution.answer, str) else ():
        if option.label.casefold() == named:
            return replace(
                solution, answer=_value(option), written=option.text, choice=option.label
            )
    found = matching_option(sheet, solution)
    return replace(solution, choice=found.label) if found else solution


def _likeliest(
    sheet: Sheet, readings: list[Solution], matches: list[Option | None], threshold: float
) -> Solution:
    first = readings[0]
    chances = [_chance(reading) for reading in readings]
    weights: dict[str, float] = {}
    for option, chance in zip(matches, chances, strict=True):
        if option:
            weights[option.label] = weights.get(option.label, 0.0) + chance
    at, option = next((i, o) for i, o in enumerate(matches) if o)
    unread = _WRONG_YET_LISTED * max(1 - sum(chances), 1 - _SURE)
    chance = min(round(weights[option.label] / (sum(weights.values()) + unread), 3), _SURE)
    chosen = readings[at]
    if at:
        gives = f"gives {first.display}, which is no option" if first.display else "has no answer"
        reason = f"this is a second choice; the likeliest reading {gives}"
        others = tuple(replace(r, alternatives=()) for r in readings if r is not chosen)
        chosen = replace(chosen, reason=reason, parse=first.parse, alternatives=others)
        chosen = chosen if chosen.written else with_written(chosen, sheet.language)
        chosen = replace(chosen, confidence=min(chance, _SECOND_CHOICE))
    elif first.status is Status.SOLVED:
        chosen = replace(first, confidence=first.confidence and max(chance, first.confidence))
    # A reading that is doubted for all its confidence has a flaw, which no option mends.
    elif _chance(first) < threshold:
        chosen = replace(first, confidence=chance)
        if chance >= threshold and not first.parts:
            chosen = replace(chosen, status=Status.SOLVED, reason=None)
    return _chosen(sheet, chosen, option)


def _chance(reading: Solution) -> float:
    if reading.confidence is None:
        return float(reading.answer is not None)
    return max(reading.confidence, 1 - _SURE)


def _chosen(sheet: Sheet, solution: Solution, option: Option) -> Solution:
    if sheet.samples:  # The value found is only that of a sample.
        return Solution(
            solution.status,
            option.text,
            sheet.text,
            solution.confidence,
            reason=solution.reason,
            parse=solution.parse,
            choice=option.label,
        )
    return replace(solution, choice=option.label)


def _nearest(sheet: Sheet, solution: Solution, farthest: Fraction) -> Solution | None:
    ranked = distances(sheet, solution)
    if not ranked or ranked[0][0] > farthest or ranked[0][0] == ranked[1][0]:
        return None
    if solution.status is Status.SOLVED and 2 * ranked[0][0] > ranked[1][0]:
        reason = f"option {ranked[1][1].label} is nearly as close"
        solution = replace(solution, status=Status.UNCERTAIN, reason=reason)
    return _chosen(sheet, solution, ranked[0][1])


def _all_but_one(sheet: Sheet, solution: Solution) -> Solution:
    """Answers "Which does NOT show the total?" where every other option gives that total."""
    odd = [o for o in sheet.options if not matching_option(replace(sheet, options=(o,)), solution)]
    if len(odd) == 1 and solution.answer is not None:
        found = _by_its_own_value(sheet, odd[0])
        return replace(
            found, status=solution.status, confidence=solution.confidence, reason=solution.reason
        )
    reason = "the question asks which option does not fit, and no single one stands out"
    return Solution(Status.UNSUPPORTED, question=sheet.text, reason=reason, parse=solution.parse)


def _without_an_answer(sheet: Sheet, solution: Solution) -> Solution:
    option = _saying(sheet, sheet.language.part(OptionWords).not_enough)
    is_open = option and solution.status is Status.UNDERDETERMINED
    return replace(solution, choice=option.label) if option and is_open else solution


def _saying(sheet: Sheet, pattern: str) -> Option | None:
    return next((o for o in sheet.options if re.search(pattern, o.text.lower(), re.VERBOSE)), None)


def _by_its_own_value(sheet: Sheet, option: Option) -> Solution:
    graph = QuantityGraph(sheet.text)
    start = sheet.text.rfind(option.text)
    span = (start, start + len(option.text)) if start >= 0 else None
    graph.ask(graph.add_quantity("option", _value(option), span=span))
    return replace(solve_graph(graph), confidence=_SURE, choice=option.label, written=option.text)


def _value(option: Option) -> Value:
    if option.only and option.only.value is not None:
        return option.only.value
    values = tuple(figure.value for figure in option.figures if figure.value is not None)
    return values if len(values) == len(option.figures) > 1 else option.text
