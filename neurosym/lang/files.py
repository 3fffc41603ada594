"""How files of problems, and their answers, are written in a language."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from neurosym.lang.registry import language_of
from neurosym.lang.spans import Mention, MentionKind
from neurosym.lang.tokens import plain_text

_NEVER = r"(?!)"
_AMOUNTS = (MentionKind.CARDINAL, MentionKind.FRACTION, MentionKind.PERCENT, MentionKind.MULTIPLIER)
_DECIMAL = (
    r"(?:\d{1,1500}(?:\.\d{0,400})?|\.\d{1,400})(?:(?:e[-+]?|E[-+])\d{1,3})?"  # 2E3 is a pattern
)
_NUMBER = re.compile(rf"([-+]?)[$£€]?(?:(\d{{1,99}}) (?=\d+/))?({_DECIMAL})(?: ?/ ?({_DECIMAL}))?")
_THOUSANDS = re.compile(r"[-+]?[$£€]?\d{1,3}(?:,\d{3})+(?:\.\d*)?")


class Conventions:
    """Patterns are kept as text, so that one that is not needed costs nothing to import."""

    code_page: ClassVar[str] = "cp1252"
    """What Windows saves its text in, where not in Unicode."""
    question_headings: ClassVar[tuple[tuple[str, ...], ...]] = ()
    """Tried in turn when no column has a usual name. Two of one group are an ambiguity."""
    other_headings: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """What else a field of a user's own rows may be called."""
    words_in_a_problem: ClassVar[int] = 6
    """A line with fewer may be a heading, an option or a row of a table."""
    title_word: ClassVar[str] = _NEVER
    """Marks a short line as a heading, though it holds a number."""
    numbering_word: ClassVar[str] = _NEVER
    """May stand before a problem's number."""
    part_label: ClassVar[str] = _NEVER
    """Opens a part or an option, besides a Latin letter or a circled number."""
    instruction: ClassVar[str] = _NEVER
    """Opens a line that says how to answer the problem above it."""
    refers_back: ClassVar[str] = _NEVER
    """Found in a sentence that cannot open a problem."""
    relative_clause: ClassVar[str] = _NEVER
    """Opens with a word that would otherwise ask."""
    sentence_start: ClassVar[str] = r"(?<=[.!])\s+(?=\S)"
    asks_for_rounding: ClassVar[str] = _NEVER
    remainder_word: ClassVar[str] = _NEVER
    unrelated_sentences: ClassVar[tuple[str, ...]] = ("({})",)
    """Each has a place for a number."""

    def could_write(self, text: str) -> bool:
        """Whether this is its own text, and not another's bytes read in its code page."""
        return True

    def ends_a_sentence(self, line: str) -> bool:
        return re.search(r"""[.?!]["'”’)]?$""", line[-2:]) is not None

    def is_wrapped(self, line: str, after: str) -> bool:
        """Whether the sentence at the end of `line` goes on in the line after it."""
        return not self.ends_a_sentence(line) and after[0].islower() and not line.islower()

    def without_unit(self, answer: str) -> str:
        """A gold answer as a bare number, if it is a number with a unit."""
        return answer

    def is_same_label(self, gold: str, given: str) -> bool:
        return plain_label(gold) == plain_label(given)


def conventions_of(text: str) -> Conventions:
    return language_of(text).part(Conventions)


def plain_label(label: str) -> str:
    return " ".join(re.sub(r"[()\[\]{}-]", " ", label).casefold().split())


def amounts_in(text: str, lang: str | None = None) -> list[Mention]:
    mentions = language_of(text, lang).read_phrases(plain_text(text))
    return [mention for mention in mentions if mention.kind in _AMOUNTS]


def read_number(text: str) -> Fraction | None:
    """The value of `12`, `-0.5`, `$1,200`, `5/2` or `2 1/2`; None for any other text."""
    text = text.strip().replace("−", "-")
    found = _NUMBER.fullmatch(text.replace(",", "") if _THOUSANDS.fullmatch(text) else text)
    if not found or (found[4] and not Fraction(found[4])):
        return None
    size = int(found[2] or 0) + Fraction(found[3]) / Fraction(found[4] or 1)
    return -size if found[1] == "-" else size
