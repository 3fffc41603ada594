"""Answers what a rule can know, so that the model never guesses at it.

A rule claims a text only when it accounts for every word and number in it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from neurosym.errors import LimitError, OperatorError
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, lowered
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.solvers.rules.finishing import finish, for_parser
from neurosym.solvers.solution import Solution, Status

__all__ = ["finish", "for_parser", "solve_by_rule"]

Rule = Callable[[str, Language], Solution | None]


def solve_by_rule(text: str, language: Language) -> Solution | None:
    """The solution, or None for a text that the parser should read.

    >>> from neurosym.lang.registry import get_language
    >>> solve_by_rule("Solve k/6 = 18", get_language("en")).answer
    Fraction(108, 1)
    """
    for rule in _rules_for(lowered(plain_text(text)), language):
        try:
            solution = rule(text, language)
        except OperatorError:
            continue
        except LimitError as error:
            return Solution(Status.LIMIT, question=text, reason=str(error))
        if solution:
            return solution
    return None


def _rules_for(lower: str, language: Language) -> Iterator[Rule]:
    """Each is imported only for a text that passes its quick test, which a story seldom does."""
    words = language.part(MathsWords)
    rounding = words.rounding(lower)
    rest = lower[: rounding.span[0]] + lower[rounding.span[1] :] if rounding else lower
    if words.is_all_maths(rest, language.part(UnitWords)):
        from neurosym.solvers.rules.calculations import calculate

        yield calculate
