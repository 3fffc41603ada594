"""What rules do before and after the parser reads a story."""

from __future__ import annotations

from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, blanked, lowered
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.solvers.solution import Solution


def for_parser(text: str, language: Language) -> str:
    """The text as the model should see it, at the same length."""
    rounding = language.part(MathsWords).rounding(lowered(plain_text(text)))
    return blanked(text, rounding.span) if rounding and rounding.is_final else text


def finish(solution: Solution, language: Language, text: str | None = None) -> Solution:
    """Rounds the parser's answer as `text` asks. The default text is the solution's question."""
    text = text or solution.question or ""
    rounding = language.part(MathsWords).rounding(lowered(plain_text(text)))
    if rounding and rounding.is_final:
        from neurosym.solvers.rules.rounding import rounded

        return rounded(solution, rounding, language.part(UnitWords)) or solution
    return solution
