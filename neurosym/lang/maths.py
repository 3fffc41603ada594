"""A language's words for arithmetic, and for the form that an answer should take.

A pattern is a regular expression over lower case, in which a space stands for any white space or
none. Its slots match pieces of maths: {n} {m} {k} a plain number, {a} {b} {c} any expression, {o} a
rank, {r} a relation sign, {S} a relation and {L} a list. {_} is an expression that gets no name.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import ClassVar, NamedTuple

from neurosym.ir.nodes import Span
from neurosym.lang.units import UnitWords

CURRENCY_SIGNS = frozenset("$£€₹₩¥")
NEVER = "(?!)"


class Rounding(NamedTuple):
    """An instruction to round to a multiple of `step` (of `unit`), or to significant `digits`."""

    span: Span
    step: Fraction = Fraction(1)
    digits: int | None = None
    unit: str | None = None
    direction: str = "nearest"  # or "up" or "down"
    is_final: bool = True  # it is about the answer, and not about a number on the way


def lowered(plain: str) -> str:
    """In lower case, at the same length."""
    return plain.lower() if plain.isascii() else re.sub("[A-Z]+", lambda f: f[0].lower(), plain)


def blanked(text: str, span: Span, start: str = "") -> str:
    return text[: span[0]] + start.ljust(span[1] - span[0]) + text[span[1] :]


@cache
def spaced(pattern: str) -> re.Pattern[str]:
    """A pattern with no slots, compiled."""
    return re.compile(re.sub(" [?]?", r"\\s*+", pattern))


class MathsWords:
    """With no words of its own, a language reads only signs."""

    phrases: ClassVar[Sequence[tuple[str, str]]] = ()
    """A pattern and its notation, tightest first. □ is the number sought, ∘ is "of" and ⊕ joins
    a mixed number. No notation means that the words are ambiguous."""
    filler: ClassVar[str] = NEVER
    """The words of a question that add nothing to its maths."""
    article: ClassVar[str] = NEVER
    list_joiner: ClassVar[str] = ","
    forms: ClassVar[Mapping[str, str]] = {}
    """The instruction for each `Form`, with no slots."""
    hints: ClassVar[Mapping[str, str]] = {}
    """Words that imply a form, and that the maths or the story also needs."""
    form_cue: ClassVar[str] = NEVER
    """A quick test that passes every text with a form or a hint."""
    target_units: ClassVar[Sequence[str]] = ()
    """How the answer's unit is asked for, as the groups `unit` and `larger`; {U} is any unit."""
    rate: ClassVar[str] = NEVER
    """A unit such as km/h, with no slots."""
    into: ClassVar[str] = NEVER
    rounded: ClassVar[str] = NEVER
    """What is left of a rounding instruction when its place has been read."""
    estimating: ClassVar[str] = NEVER
    by_rounding: ClassVar[str] = NEVER
    """With `estimating`, asks for the numbers to be rounded before the sum is worked out."""
    digit_talk: ClassVar[str] = NEVER
    distinct: ClassVar[str] = NEVER
    """Says that the letters stand for different digits."""
    solving: ClassVar[str] = NEVER
    simplifying: ClassVar[str] = NEVER
    judging: ClassVar[str] = NEVER
    """Asks whether a relation is true."""
    comparing: ClassVar[str] = NEVER
    """Asks which sign goes between {a} and {b}."""
    signs: ClassVar[str] = NEVER
    """Offers the signs to choose from, with no slots."""
    properties: ClassVar[Mapping[str, str]] = {}
    """Asks whether {n} is prime, composite, even or odd, or is divisible by {m}."""
    choices: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """The two answers of each property that is asked as "this or that"."""
    other_words: ClassVar[str] = ""
    """Numbers, and whatever else the patterns above do not spell out."""
    word: ClassVar[str] = r"(?<![\\a-z])[a-z]{2,}"
    stem_length: ClassVar[int] = 4
    yes_no: ClassVar[tuple[str, str]] = ("yes", "no")
    true_false: ClassVar[tuple[str, str]] = ("true", "false")
    either: ClassVar[str] = " or "
    remainder: ClassVar[str] = "{} r {}"

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        patterns = [pattern for pattern, _ in self.phrases]
        patterns += [*self.forms.values(), *self.properties.values(), *self.target_units]
        patterns += [self.filler, self.distinct, self.judging, self.comparing, self.other_words]
        return frozenset(re.findall(self.word, " ".join(patterns)))

    def is_all_maths(self, lower: str, units: UnitWords) -> bool:
        """A quick test that nearly every story fails."""
        return self.has_only(lower, _stems(self, units))

    def has_only(self, lower: str, stems: frozenset[str]) -> bool:
        words = (found[0] for found in spaced(self.word).finditer(lower))
        return all(len(w) < self.stem_length or w[: self.stem_length] in stems for w in words)

    def stems(self, words: Iterable[str]) -> frozenset[str]:
        return frozenset(s[: self.stem_length] for word in words for s in (word, word + "s"))

    def is_number(self, written: str) -> bool:
        """Whether a number that the language read is in words, and not signs for the grammar."""
        return False

    def articles(self, plain: str) -> Iterator[Span]:
        """The words of one letter."""
        return iter(())

    def unit_places(self, plain: str, units: UnitWords) -> Iterator[Span]:
        """The units beside a number or a blank."""
        return iter(())

    def rounding(self, lower: str) -> Rounding | None:
        return None

    def in_words(self, number: Fraction) -> str | None:
        return None


@cache
def _stems(words: MathsWords, units: UnitWords) -> frozenset[str]:
    return words.stems([*words.vocabulary, *re.findall(words.word, " ".join(units.spellings))])


@cache
def unit_pattern(units: UnitWords) -> str:
    """Matches any unit's spelling."""
    spellings = sorted(units.spellings, key=len, reverse=True)
    return "|".join(re.escape(s).replace(r"\ ", r"\s") for s in spellings)
