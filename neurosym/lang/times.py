"""A language's words for clock times, dates and lengths of time.

Patterns are as in `lang/maths.py`, with no slots.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from neurosym.ir.nodes import Span
from neurosym.lang.maths import NEVER
from neurosym.lang.spans import Mention

HALF_DAY, DAY = 720, 1440


class ClockTime(NamedTuple):
    """`minutes` count from midnight. `dial` is "12" with a.m. or p.m., "24", or "" for neither."""

    minutes: int
    dial: str
    span: Span


class Date(NamedTuple):
    year: int | None
    month: int
    day: int
    span: Span


class Duration(NamedTuple):
    """`unit` is a symbol of `ir.units`."""

    amount: Fraction
    unit: str
    span: Span


class TimeWords:
    asks_time: ClassVar[str] = NEVER
    asks_duration: ClassVar[Mapping[str, str]] = {}
    """By the unit that is asked for, or "" for any."""
    asks_dial: ClassVar[Mapping[str, str]] = {}
    asks_gap: ClassVar[str] = NEVER
    """Asks how far apart two times are, whichever comes first."""
    asks_date: ClassVar[str] = NEVER
    asks_weekday: ClassVar[str] = NEVER
    asks_days: ClassVar[str] = NEVER
    counts_both_ends: ClassVar[str] = NEVER
    later: ClassVar[str] = NEVER
    earlier: ClassVar[str] = NEVER
    """These two follow a duration. A group `than` shows that another event is named next."""
    within: ClassVar[str] = NEVER
    """Comes before a duration that runs from now."""
    beyond_rules: ClassVar[str] = NEVER
    """Words after which the times and durations may not be all that there is to it."""
    interval: ClassVar[tuple[str, str, str]] = (NEVER, NEVER, NEVER)
    """What comes before, between and after the two times of an interval."""
    weekdays: ClassVar[Sequence[str]] = ()

    def clock_times(self, lower: str) -> list[ClockTime]:
        return []

    def dates(self, lower: str) -> list[Date]:
        return []

    def durations(self, lower: str, numbers: Sequence[Mention]) -> list[Duration]:
        return []

    def role(self, lower: str, span: Span) -> str | None:
        """Whether the time at `span`, or the one asked for there, is a "start" or an "end"."""
        return None

    def names(self, stretch: str) -> set[str]:
        """The words that could tell one event or person from another."""
        return set()

    def write_time(self, minutes: int, dial: str, lower: str) -> str:
        hour, minute = divmod(minutes, 60)
        return f"{hour:02d}:{minute:02d}" if dial == "24" else f"{hour % 12 or 12}:{minute:02d}"

    def write_date(self, date: Date, lower: str) -> str:
        return "-".join(f"{part:02d}" for part in date[:3] if part)

    def lasting(self, amount: str) -> str:
        """What stands for an interval of this length in a story."""
        return amount
