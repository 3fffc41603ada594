"""Answers what a rule can know, so that the model never guesses at it.

A rule claims a text only when it accounts for every word and number in it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib import import_module

from neurosym.errors import LimitError, OperatorError
from neurosym.lang.language import Language
from neurosym.lang.maths import NEVER, MathsWords, lowered
from neurosym.lang.rules import RuleCues
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.solvers.rules.finishing import finish, for_parser, has_code
from neurosym.solvers.solution import Solution, Status

__all__ = ["finish", "for_parser", "solve_by_rule"]

_LIST = r"[\d_?□][^\d,.]{0,12},(?!\d{3}) ?\W?[\d_?□.][\d.]*+\D{1,16}[\d_?□]|(?:\d +[\d.]*){3}\d"
_FORMULA = r"=|\d[a-z] [-+]|[-+] [\d.]+[a-z]\b"


def solve_by_rule(text: str, language: Language) -> Solution | None:
    """The solution, or None for a text that the parser should read.

    >>> from neurosym.lang.registry import get_language
    >>> solve_by_rule("Solve k/6 = 18", get_language("en")).answer
    Fraction(108, 1)
    """
    for rule in _rules_for(plain_text(text), language):
        module, _, function = rule.partition(".")
        try:
            solution = getattr(import_module(f"{__name__}.{module}"), function)(text, language)
        except OperatorError:
            continue
        except LimitError as error:
            return Solution(Status.LIMIT, question=text, reason=str(error))
        if solution:
            return solution
    return None


def _rules_for(plain: str, language: Language) -> Iterator[str]:
    """Each is imported only for a text that passes its quick test, which a story seldom does."""
    words, lower = language.part(MathsWords), lowered(plain)
    rounding = words.rounding(lower)
    rest = lower[: rounding.span[0]] + lower[rounding.span[1] :] if rounding else lower
    cues = language.part(RuleCues)

    def has(cue: str) -> bool:
        return cues.find(cue, lower) is not None

    if has_code(lower) and not has(cues.date):
        return
    if has(cues.roman) or (re.search("[IVXLCDM]{2}", plain) and len(plain) < 80):
        yield "roman.use_roman_numerals"
    if words.is_all_maths(rest, language.part(UnitWords)):
        yield "verdicts.judge"
        yield "calculations.calculate"
        yield "measures.convert_rate"
    if has(cues.search):
        from neurosym.lang.searches import SearchWords

        if language.part(SearchWords).is_all_search(lower, words):
            yield "searches.search"
    if "\n" in lower and re.search(r"\d(?: *[|,:\t]| {2})\W*\d", lower):
        yield "number_tables.use_table"
    if "," in lower or re.search(r"\d +\d", lower):
        is_list = re.search(_LIST, lower)
        if is_list and has(cues.sequence):
            yield "sequences.continue_sequence"
        if is_list and has(cues.statistic):
            yield "stories.sum_up"
    for cue, rule in (
        (cues.pattern_rule, "sequences.follow_rule"),
        (cues.pattern_goes_on, "told_patterns.continue_story"),
        (cues.ratio, "ratios.use_ratio"),
        (_FORMULA if set(lower) & set("=+-") else NEVER, "stories.use_formula"),
        (cues.shape, "shapes.measure_shape"),
        (cues.solid, "solids.count_parts"),
        (cues.clock, "clock.tell_time"),
        (cues.date, "dates.count_days"),
        (cues.calendar, "calendar.know_calendar"),
        (cues.numbered, "numbering.count_numbered"),
    ):
        if has(cue):
            yield rule
    if len(re.findall(r"\d[\d,./]*", rest)) == 1:
        yield "amounts.restate_amount"
