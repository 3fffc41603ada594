"""What reading and scoring a file need to know of a language."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar


class Conventions(ABC):
    """Patterns are kept as text, so that a language that is not met costs nothing to import."""

    question_headings: ClassVar[tuple[tuple[str, ...], ...]]
    """Tried in turn when no column has a usual name. Two of one group are an ambiguity."""
    other_headings: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """What else a field of a user's own rows may be called."""
    words_in_a_problem: ClassVar[int]
    """A line with fewer is taken for a heading."""
    sentence_start: ClassVar[str]
    asks_for_rounding: ClassVar[str]
    unrelated_sentences: ClassVar[tuple[str, ...]]
    """Each has a place for a number."""

    @abstractmethod
    def is_wrapped(self, line: str, after: str) -> bool:
        """Whether the sentence at the end of `line` goes on in the line after it."""

    @abstractmethod
    def without_unit(self, answer: str) -> str:
        """A gold answer as a bare number, if it is a number with a unit."""

    def is_same_label(self, gold: str, given: str) -> bool:
        return plain_label(gold) == plain_label(given)


def plain_label(label: str) -> str:
    return " ".join(re.sub(r"[()\[\]{}-]", " ", label).casefold().split())
