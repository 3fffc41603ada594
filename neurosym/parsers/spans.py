"""A stretch of text that stands for a value."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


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
