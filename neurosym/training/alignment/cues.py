"""Which constants a question's wording calls for. An uncalled-for 45 is a skipped step."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

Table = list[tuple[re.Pattern[str], tuple[Fraction, ...]]]


def table(rows: Mapping[str, str], lead: str = "") -> Table:
    """Patterns, each with its numbers. `lead` is what may come before every pattern."""
    return [
        (re.compile(f"{lead}(?:{pattern})", re.I | re.S), tuple(map(Fraction, numbers.split())))
        for pattern, numbers in rows.items()
    ]


@dataclass(frozen=True)
class Cues:
    """The wording of one language that bears on what a solution's numbers stand for."""

    constants: Table
    units: Table
    """The unit after a number, and what the number is multiplied by to change it."""
    group_sizes: Mapping[str, int]
    """Endings of a mention that a solution may leave off, as in 2 for "2 dozen"."""
    ones: tuple[str, ...]
    """Words for 1 that often count nothing."""
    percent: re.Pattern[str]
    digits: re.Pattern[str]
    """What follows the length of a numeral."""
    one_more: re.Pattern[str]
    """A number, with the words after it, that leaves the speaker out."""
    places: re.Pattern[str] = re.compile("")
    """What follows the number of decimals to round to."""
    several: re.Pattern[str] = re.compile("")
    """A sign that a question asks for more than one thing."""
    idle_one: re.Pattern[str] | None = None
    """What follows a word for 1 that tells a manner or a rate, and is never an operand."""

    def constants_in(self, question: str) -> set[Fraction]:
        return {
            n for pattern, numbers in self.constants if pattern.search(question) for n in numbers
        }

    def conversions(self, question: str, start: int, end: int) -> list[Fraction]:
        """The factors that turn the number at this span into another unit, or "2 dozen" into 2."""
        found = [
            f for pattern, factors in self.units if pattern.match(question, end) for f in factors
        ]
        wording = question[start:end].lower()
        found += [Fraction(1, size) for word, size in self.group_sizes.items() if word in wording]
        return [*found, Fraction(100)] if question[start - 1 : start] == "$" else found
