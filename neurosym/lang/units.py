"""A language's words for units, and how it writes an amount."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from neurosym.ir.units import UNITS, Measure, Unit
from neurosym.ir.values import format_readable


class UnitWords:
    spellings: ClassVar[Mapping[str, str]] = {}
    """The symbol in `ir.units` of each spelling in lower case. A unit's first is its usual name."""
    per: ClassVar[str] = " per "
    """What joins the two halves of a rate."""
    percent: ClassVar[str] = "percent"

    def find(self, words: str, context: str = "") -> Unit | None:
        """The unit with this spelling. `context` is the problem, for words with two senses."""
        return UNITS.get(self.spellings.get(words.lower(), ""))

    def measure(self, words: str, context: str = "") -> Measure:
        """The units in a quantity's `unit`, such as "km per hour"."""
        unit, _, per = words.partition(self.per)
        return Measure(self.find(unit, context), self.find(per, context))

    def name(self, unit: Unit, *, one: bool = False) -> str:
        return next((w for w, s in self.spellings.items() if s == unit.symbol), unit.symbol)

    def is_counter(self, word: str) -> bool:
        """Whether the word counts things of any kind, and so names none."""
        return False

    def singular(self, noun: str) -> str:
        return noun

    def plural(self, noun: str) -> str:
        return noun

    def write(self, value: Fraction, unit: str | None, context: str = "") -> str:
        """The amount as a person would write it in answer to the problem `context`."""
        return " ".join(filter(None, (format_readable(value), unit)))
