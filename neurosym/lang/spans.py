"""Stretches of text: those that stand for a value, and the words that the model sees."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple


class MentionKind(StrEnum):
    CARDINAL = "cardinal"  # 12, 3.5, twenty, two dozen
    FRACTION = "fraction"  # 2/3, half, two thirds, 3 1/5
    PERCENT = "percent"  # 15%, 15 percent
    MULTIPLIER = "multiplier"  # twice, tripled, a bare "dozen"
    ORDINAL = "ordinal"  # second, 3rd
    IMPLIED = "implied"  # pentagon, the tens place, dime
    FORMULA = "formula"  # A7+1B=62
    PATTERN = "pattern"  # 5A1
    TAG = "tag"  # (A)


@dataclass(frozen=True, slots=True)
class Mention:
    """A value, and the place `text[start:end]` that states it."""

    value: Fraction | str
    start: int
    end: int
    kind: MentionKind


class Word(NamedTuple):
    """`form` is what the model sees. `value` is what pointing at the word gives, if anything."""

    form: str
    start: int
    end: int
    value: Fraction | str | None
    kind: MentionKind | None = None
