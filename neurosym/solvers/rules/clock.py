"""Clock times and elapsed time. The graph counts minutes from midnight."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from neurosym.ir.units import UNITS
from neurosym.lang.language import Language
from neurosym.lang.maths import spaced
from neurosym.lang.times import DAY, HALF_DAY, ClockTime
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Call, Number, call, number_of
from neurosym.solvers.rules.timeline import Timeline
from neurosym.solvers.rules.working import Working, labelled
from neurosym.solvers.solution import Solution


def tell_time(text: str, language: Language) -> Solution | None:
    story = Timeline(text, language)
    words = story.words
    times = words.clock_times(story.lower)
    dials = {dial: found for dial, ask in words.asks_dial.items() if (found := story.find(ask))}
    durations = story.durations([t.span for t in times] + [f.span() for f in dials.values()])
    if durations is None or len(dials) > 1:
        return None
    unit = next((unit for unit, ask in words.asks_duration.items() if story.find(ask)), None)
    if len(times) == 2 and not durations and unit is not None:
        return _elapsed(story, times, unit)
    if len(times) != 1 or (dials and not times[0].dial and "24" in dials):
        return None
    [time], asked = times, story.find(words.asks_time)
    moment: Number | Call = _moment(time, text)
    if durations and asked:
        if not (sign := story.direction(time.span, durations, asked.span())):
            return None
        length = story.total(durations, "min")
        moment = replace(call("add" if sign > 0 else "sub", moment, length), name="time")
    elif durations or not dials:
        return None
    if unit is not None or (minutes := number_of(moment)).denominator != 1:
        return None
    written = words.write_time(int(minutes % DAY), next(iter(dials), time.dial), story.lower)
    return labelled(Working(text).solve(replace(moment, written=written)), written)


def minutes_between(start: ClockTime, end: ClockTime, text: str, language: Language) -> Call:
    """Forwards, and within half a day unless both times say which half they are in."""
    is_whole_day = (start.dial and end.dial) or "24" in (start.dial, end.dial)
    gap = (end.minutes - start.minutes) % (DAY if is_whole_day else HALF_DAY)
    later = _moment(end._replace(minutes=start.minutes + gap), text)
    units = language.part(UnitWords)
    written = units.write(Fraction(gap), units.name(UNITS["min"]))
    return replace(call("sub", later, _moment(start, text)), written=written)


def _moment(time: ClockTime, text: str) -> Number:
    return Number(Fraction(time.minutes), time.span, text[slice(*time.span)].strip())


def _elapsed(story: Timeline, times: list[ClockTime], unit: str) -> Solution | None:
    lower, words = story.lower, story.words
    forwards = minutes_between(times[0], times[1], story.text, story.language)
    backwards = minutes_between(times[1], times[0], story.text, story.language)
    roles = tuple(words.role(lower, time.span) for time in times)
    shorter = min(forwards, backwards, key=number_of)
    if spaced(words.interval[1]).fullmatch(lower, times[0].span[1], times[1].span[0]):
        gap = forwards
    elif spaced(words.asks_gap).search(lower, times[1].span[1]) and number_of(shorter) <= 240:
        gap = shorter
    elif roles == ("end", "start") and number_of(forwards) > 240:
        gap = backwards
    elif roles == ("start", "end") or (gap := shorter) is forwards:
        gap = forwards
    else:
        return None
    if not (minutes := number_of(gap)):
        return None
    units = story.language.part(UnitWords)
    hour, minute = units.name(UNITS["h"]), units.name(UNITS["min"])
    if unit == "h" or (unit != "min" and not minutes % 60):
        solution = Working(story.text).solve(call("div", gap, 60), hour)
        return replace(solution, written=units.write(minutes / 60, hour, story.text))
    amounts = [(minutes, minute)]
    if unit != "min" and minutes > 60:
        amounts = [(Fraction(minutes // 60), hour), (minutes % 60, minute)]
    written = " ".join(units.write(*amount) for amount in amounts)
    return replace(Working(story.text).solve(gap, minute), written=written)
