"""Korean words for units, and how an amount is written."""

from __future__ import annotations

from fractions import Fraction

from neurosym.ir.units import UNITS
from neurosym.ir.values import format_readable
from neurosym.lang import units
from neurosym.lang.ko.cues import COUNTERS, MEASURES
from neurosym.lang.ko.unit_signs import SYMBOLS


class UnitWords(units.UnitWords):
    # 분 also counts people and 일 is also "work", but not beside another unit of time.
    spellings = {symbol: symbol for symbol in sorted(SYMBOLS) if symbol in UNITS} | {
        "초": "s",
        "분": "min",
        "시간": "h",
        "일": "day",
        "주": "week",
        "주일": "week",
        "개월": "month",
        "년": "year",
        "원": "₩",
    }
    per = "/"
    percent = "%"

    def is_counter(self, word: str) -> bool:
        return word in COUNTERS

    def write(self, value: Fraction, unit: str | None, context: str = "") -> str:
        """A counter follows its number, and a thing that is counted stands before it."""
        number = format_readable(value)
        if unit is None or unit in COUNTERS | MEASURES or unit == self.percent:
            return number + (unit or "")
        return f"{number} {unit}" if unit.isascii() else f"{unit} {number}"
