"""A language's words for searches among numbers, for sequences, and for maths inside a story.

Patterns are as in `lang/maths.py`.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import ClassVar

from neurosym.lang.maths import NEVER, MathsWords


class SearchWords:
    conditions: ClassVar[Sequence[tuple[str, str]]] = ()
    """A pattern, and the method of `solvers.rules.conditions.Conditions` that takes its slots."""
    places: ClassVar[Mapping[str, Fraction]] = {}
    """The worth of a place, by a pattern that says that its digit is {n}."""
    filler: ClassVar[str] = NEVER
    digit_filler: ClassVar[str] = NEVER
    """More filler, where the numbers are made from cards or have hidden digits."""
    making: ClassVar[str] = NEVER
    """Says that cards are put together into numbers."""
    natural: ClassVar[str] = NEVER
    """Says that the unknowns start at 1."""

    next_terms: ClassVar[str] = NEVER
    """Asks for the next term, or the next {n}."""
    nth_term: ClassVar[str] = NEVER
    sum_of_terms: ClassVar[str] = NEVER
    """Asks for the sum of the first {n}."""
    general_term: ClassVar[str] = NEVER
    """Asks for the formula of term n."""
    first_term: ClassVar[str] = NEVER
    term_steps: ClassVar[Mapping[str, str]] = {}
    """The words for the step {n} from one term to the next, by its operator."""
    stated_rule: ClassVar[str] = NEVER
    other_step: ClassVar[str] = NEVER
    not_a_term: ClassVar[str] = NEVER
    """Shows that something other than a term is asked for."""
    numbered_place: ClassVar[str] = NEVER
    """A word whose number is a place in a story's pattern, as in "week 2"."""
    not_one_place: ClassVar[str] = NEVER
    """Shows that such a story tells or asks something other than the amount at a place."""

    statistics: ClassVar[Mapping[str, str]] = {}
    """The name of each function of `parsers.text.maths.functions` that sums up a list."""
    asks_statistic: ClassVar[str] = NEVER
    not_the_list: ClassVar[str] = NEVER
    """Shows that the statistic is of something other than the list as it stands."""

    letter_names: ClassVar[Sequence[str]] = ()
    """Says that the letter {a} stands for the group `noun`."""
    number_names: ClassVar[Sequence[str]] = ()
    """Says that {n} is the value of the group `noun`."""
    question: ClassVar[str] = NEVER
    question_filler: ClassVar[str] = NEVER

    def is_all_search(self, lower: str, maths: MathsWords) -> bool:
        """A quick test that nearly every story fails."""
        return maths.has_only(lower, _stems(self, maths))


@cache
def _stems(words: SearchWords, maths: MathsWords) -> frozenset[str]:
    patterns = [
        words.filler,
        words.digit_filler,
        maths.other_words,
        *words.places,
        *dict(words.conditions),
    ]
    return maths.stems(re.findall(maths.word, " ".join(patterns)))
