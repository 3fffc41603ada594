"""Answers what a rule can know, so that the model never guesses at it.

A rule claims a text only when it accounts for every word and number in it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib import import_module

from neurosym.errors import LimitError, OperatorError
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, lowered, spaced
from neurosym.lang.ratios import RatioWords
from neurosym.lang.searches import SearchWords
from neurosym.lang.times import TimeWords
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.solvers.rules.finishing import finish, for_parser
from neurosym.solvers.solution import Solution, Status

__all__ = ["finish", "for_parser", "solve_by_rule"]

_LIST = re.compile(
    r"[\d_?□][^\d,.]{0,12},(?!\d{3}) ?\W?[\d_?□.][\d.]*+\D{1,16}[\d_?□]|(?:\d +[\d.]*){3}\d"
)
_FORMULA = re.compile(r"=|\d[a-z] ?[-+]|[-+] ?[\d.]+[a-z]\b")


def solve_by_rule(text: str, language: Language) -> Solution | None:
    """The solution, or None for a text that the parser should read.

    >>> from neurosym.lang.registry import get_language
    >>> solve_by_rule("Solve k/6 = 18", get_language("en")).answer
    Fraction(108, 1)
    """
    for rule in _rules_for(lowered(plain_text(text)), language):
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


def _rules_for(lower: str, language: Language) -> Iterator[str]:
    """Each is imported only for a text that passes its quick test, which a story seldom does."""
    words = language.part(MathsWords)
    rounding = words.rounding(lower)
    rest = lower[: rounding.span[0]] + lower[rounding.span[1] :] if rounding else lower
    searches, times = language.part(SearchWords), language.part(TimeWords)
    if words.is_all_maths(rest, language.part(UnitWords)):
        yield "verdicts.judge"
        yield "calculations.calculate"
        yield "measures.convert_rate"
    if spaced(searches.search_cue).search(lower) and searches.is_all_search(lower, words):
        yield "searches.search"
    if _LIST.search(lower):
        if spaced(searches.sequence_cue).search(lower):
            yield "sequences.continue_sequence"
        if spaced(searches.statistic_cue).search(lower):
            yield "stories.sum_up"
    if spaced(language.part(RatioWords).cue).search(lower):
        yield "ratios.use_ratio"
    if _FORMULA.search(lower):
        yield "stories.use_formula"
    if spaced(times.clock_cue).search(lower):
        yield "clock.tell_time"
    if spaced(times.date_cue).search(lower):
        yield "dates.count_days"
