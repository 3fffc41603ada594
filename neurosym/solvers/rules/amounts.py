"""A story that gives one amount, and asks for it rounded, or in another unit or form."""

from __future__ import annotations

from functools import reduce

from neurosym.lang.facts import FactWords
from neurosym.lang.language import Language
from neurosym.lang.maths import blanked, lowered
from neurosym.lang.tokens import plain_text
from neurosym.parsers.text.excerpts import Excerpt
from neurosym.solvers.sheets.placing import placed
from neurosym.solvers.solution import Solution


def restate_amount(text: str, language: Language) -> Solution | None:
    story = language.part(FactWords).around_amount(lowered(plain_text(text)))
    if story is None:
        return None
    from neurosym.solvers.rules.calculations import calculate

    bare = reduce(blanked, story, text)
    solution = calculate(bare, language)
    return solution and placed(solution, Excerpt.of(bare), text)
