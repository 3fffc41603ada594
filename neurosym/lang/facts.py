"""A language's words for the calendar, Roman numerals, numbered things and tables of numbers.

Patterns are as in `lang/maths.py`, with no slots.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from neurosym.ir.nodes import Span
from neurosym.lang.maths import NEVER


class FactWords:
    calendar: ClassVar[Mapping[str, str]] = {}
    """The whole text of each question that `solvers.rules.calendar` knows."""
    months: ClassVar[Sequence[str]] = ()
    in_roman: ClassVar[str] = NEVER
    """Asks for the answer in Roman numerals."""
    of_roman: ClassVar[str] = NEVER
    """Says only that a numeral is Roman, or that its value is wanted."""
    frequency: ClassVar[str] = NEVER
    """The heading of a column that says how often each value occurs."""
    head_count: ClassVar[str] = NEVER
    """A heading that does so only where the question is about the other column."""
    fills_table: ClassVar[str] = NEVER
    beyond_table: ClassVar[str] = NEVER
    """Shows that more is asked than one entry of a table."""
    entry: ClassVar[Sequence[str]] = ()
    """Puts the number `n` in the column whose heading has the word {W}."""

    def months_in(self, lower: str) -> list[tuple[int, Span]]:
        """Each month that is named, from 1."""
        return []

    def numbered_run(self, lower: str) -> tuple[re.Match[str], str] | None:
        """The groups `first` and `last`, and the unit, if the text only asks how many they span."""
        return None

    def around_amount(self, lower: str) -> list[Span] | None:
        """All the words but the amount and what to do with it, if a story only restates one."""
        return None
