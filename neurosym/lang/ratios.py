"""A language's words for ratios in a story. Patterns are as in `lang/maths.py`, with no slots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from neurosym.lang.maths import NEVER


class RatioWords:
    phrases: ClassVar[Sequence[tuple[str, str]]] = ()
    """As `MathsWords.phrases`, for a ratio in words."""
    asks_ratio: ClassVar[str] = NEVER
    question: ClassVar[str] = NEVER
    clause_end: ClassVar[str] = NEVER
    sharing: ClassVar[str] = NEVER
    whole: ClassVar[str] = NEVER
    groups: ClassVar[str] = NEVER
    """Nouns that take in every term, though the ratio does not name them."""
    difference: ClassVar[str] = NEVER
    each: ClassVar[str] = NEVER
    largest: ClassVar[str] = NEVER
    smallest: ClassVar[str] = NEVER
    beyond_rules: ClassVar[str] = NEVER
    """Words after which the amounts may not be the ratio's terms as they stand."""

    def terms(self, sentence: str) -> list[str]:
        """The words for each term of the ratio that a sentence speaks of, in order."""
        return []

    def names(self, stretch: str) -> set[str]:
        """The stems of the words that could tell one term from another."""
        return set()

    def counted(self, following: str) -> str:
        """The words that say what a number counts, from the text after it."""
        return ""
