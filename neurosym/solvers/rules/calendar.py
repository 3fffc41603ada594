"""Facts of the calendar: the lengths of months and years, leap years, and the order of months."""

from __future__ import annotations

import calendar
import re
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from neurosym.ir.units import UNITS
from neurosym.lang.facts import FactWords
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, lowered, spaced
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Expression, Number, call, number_of
from neurosym.solvers.rules.working import Working, labelled
from neurosym.solvers.solution import Solution

_LEAP, _COMMON = 2024, 2023


def know_calendar(text: str, language: Language) -> Solution | None:
    """Only for a text that is one such question, and nothing else."""
    words, lower = language.part(FactWords), lowered(plain_text(text))
    asked = ((kind, spaced(ask).fullmatch(lower)) for kind, ask in words.calendar.items())
    kind, found = next((pair for pair in asked if pair[1]), ("", None))
    if found is None:
        return None
    slots, working, units = found.groupdict(), Working(text), language.part(UnitWords)
    year = int(slots["year"]) if slots.get("year") else None
    year = year or (_LEAP if slots.get("leap") else _COMMON if slots.get("common") else None)
    months = words.months_in(lower)
    if kind == "is_leap" and year:
        cycle = call("mod", Number(Fraction(year), found.span("year")), 4 if year % 100 else 400)
        label = language.part(MathsWords).yes_no[bool(number_of(cycle))]
        return labelled(working.solve(cycle), label)
    if kind == "later_month":
        return _other_month(working, found, language)
    lengths: list[Expression]
    if kind == "month_days":
        if year is None and any(month == 2 for month, _ in months):
            return None
        lengths = [
            Number(Fraction(calendar.monthrange(year or _COMMON, month)[1]), span)
            for month, span in months
        ]
    else:
        days = 365 + calendar.isleap(year or _COMMON)
        lengths = [Number(Fraction(days), found.span("whole"))]
    if not lengths:
        return None
    total, unit = reduce(lambda a, b: call("add", a, b), lengths), units.name(UNITS["day"])
    if kind == "year_weeks":
        total, unit = call("fdiv", total, 7), units.name(UNITS["week"])
    return replace(working.solve(total, unit), written=units.write(number_of(total), unit))


def _other_month(working: Working, found: re.Match[str], language: Language) -> Solution | None:
    words = language.part(FactWords)
    [(month, span)] = words.months_in(found.string)
    counts = language.read_phrases(found["count"] or "1")
    if len(counts) != 1 or not isinstance(count := counts[0].value, Fraction) or count % 1:
        return None
    start = Number(Fraction(month), span, words.months[month - 1])
    shift = Number(count, found.span("count") if found["count"] else None)
    moved = call("sub" if found["before"] else "add", start, shift)
    name = words.months[int(number_of(moved) - 1) % 12]
    return labelled(working.solve(replace(moved, name="month", written=name)), name)
