"""Days between dates, a date some days on, and the day of the week."""

from __future__ import annotations

import datetime
import re
from dataclasses import replace
from fractions import Fraction

from neurosym.ir.units import UNITS
from neurosym.lang.language import Language
from neurosym.lang.times import Date, Duration
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Expression, Number, call, number_of
from neurosym.solvers.rules.timeline import Timeline
from neurosym.solvers.rules.working import Working, labelled
from neurosym.solvers.solution import Solution

# With no year given, an answer stands only if it is the same whichever year is a leap year.
_SOME_YEARS = (2021, 2023, 2024, 2025)


def count_days(text: str, language: Language) -> Solution | None:
    story = Timeline(text, language)
    dates = story.words.dates(story.lower)
    weekdays = list(re.finditer("|".join(story.words.weekdays).lower(), story.lower))
    if not dates and not weekdays:
        return None
    durations = story.durations([date.span for date in dates] + [day.span() for day in weekdays])
    if durations is None or any(duration.unit not in ("day", "week") for duration in durations):
        return None
    year = next((date.year for date in dates if date.year), None)
    try:
        found = [
            _answer(story, dates, weekdays, durations, y) for y in ([year] if year else _SOME_YEARS)
        ]
    except (ValueError, OverflowError):  # no such date
        return None
    return found[0] if len({solution and solution.answer for solution in found}) == 1 else None


def _answer(
    story: Timeline,
    dates: list[Date],
    weekdays: list[re.Match[str]],
    durations: list[Duration],
    year: int,
) -> Solution | None:
    words, working = story.words, Working(story.text)
    asked = story.find(words.asks_weekday) if weekdays else None
    days = [datetime.date(date.year or year, date.month, date.day) for date in dates]
    new_year = datetime.date(year, 1, 1).toordinal() - 1
    numbers = [
        Number(Fraction(day.toordinal() - new_year), date.span, story.text[slice(*date.span)])
        for day, date in zip(days, dates, strict=True)
    ]
    shift: Expression
    way = "add"
    if len(dates) == 2 and not durations:
        if days[1] < days[0] and not asked and not dates[1].year:
            if dates[0].month < 10 or dates[1].month > 3:
                return None
            following = days[1].replace(year=year + 1).toordinal()
            numbers[1] = replace(numbers[1], value=Fraction(following - new_year))
        shift = call("sub", numbers[1], numbers[0])
        if not asked:
            return _days_between(story, shift)
        if not (weekdays[0].start() < dates[1].span[0] and dates[0].span[1] < asked.start()):
            return None
    elif durations and len(dates) < 2 and (question := asked or story.find(words.asks_date)):
        given = dates[0].span if dates else weekdays[0].span()
        sign = story.direction(given, durations, question.span(), needs_mark=True)
        shift = story.total(durations, "day")
        if not sign or number_of(shift).denominator != 1:
            return None
        way = "add" if sign > 0 else "sub"
    else:
        return None
    if asked:
        if len(weekdays) != 1:
            return None
        index = [name.lower() for name in words.weekdays].index(weekdays[0][0])
        if not 0 <= number_of(shift) < 7:  # Whole weeks change nothing.
            shift = story.lasting(call("mod", shift, 7), "day")
        moved = call(way, Number(Fraction(index), weekdays[0].span(), words.weekdays[index]), shift)
        written = words.weekdays[int(number_of(moved) % 7)]
        return labelled(working.solve(replace(moved, name="day", written=written)), written)
    if not dates:
        return None
    moved = call(way, numbers[0], shift)
    day = datetime.date.fromordinal(new_year + int(number_of(moved)))
    date = Date(dates[0].year and day.year, day.month, day.day, dates[0].span)
    written = words.write_date(date, story.lower)
    return labelled(working.solve(replace(moved, name="date", written=written)), written)


def _days_between(story: Timeline, gap: Expression) -> Solution | None:
    both_ends = story.find(story.words.counts_both_ends)
    if number_of(gap) <= 0 or not story.find(story.words.asks_days):
        return None
    units = story.language.part(UnitWords)
    unit, days = units.name(UNITS["day"]), call("add", gap, 1) if both_ends else gap
    return replace(
        Working(story.text).solve(days, unit), written=units.write(number_of(days), unit)
    )
