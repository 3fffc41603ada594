"""Reads the answers that are more than one number or name: an option, a list, a time, a ratio."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace
from fractions import Fraction

from neurosym.ir.values import Value
from neurosym.lang.times import TimeWords
from neurosym.llm.answers import marked_statement, numbers_in
from neurosym.parsers.text.sheet import Sheet
from neurosym.solvers.solution import Solution, Status

_LABEL = re.compile(r"\((\w)\)|([①-⑨])")
_PART_LABEL = re.compile(r"\([1-9]\)(?= ?[$£€₩\d-])")
_WORKING = re.compile(r"\d(?::| ?[+×÷*] ?| - )[$£€₩]?\d")
_RATIO = re.compile(r"\d{1,9}(?: ?: ?[1-9]\d{0,8}){1,9}(?![.,]?\d)")


def answer_in_form(reply: str, sheet: Sheet) -> Solution | None:
    """None where the reply's answer is a plain number or name."""
    if not (stated := marked_statement(reply)):
        return None
    if sheet.options and (named := _LABEL.match(stated)):
        label = unicodedata.normalize("NFKC", named[1] or named[2])
        if any(option.label.casefold() == label.casefold() for option in sheet.options):
            return _unchecked(label)
    if len(sheet.questions) > 1 or any(question.wants_several for question in sheet.questions):
        return _several(stated, sheet)
    return _moment(stated, sheet) or _ratio(stated)


def _several(stated: str, sheet: Sheet) -> Solution | None:
    values = tuple(numbers_in(_PART_LABEL.sub(" ", stated)))
    if len(values) < 2:
        return None
    asked = sum(len(question.joined) or 1 for question in sheet.questions)
    is_open = any(question.wants_several and not question.joined for question in sheet.questions)
    # With working, times or numbers to spare, only its words tell which numbers are the answers.
    if _WORKING.search(stated) or (len(values) != asked and not is_open):
        return _unchecked(stated)
    return replace(_unchecked(values, stated), parts=tuple(map(_unchecked, values)))


def _moment(stated: str, sheet: Sheet) -> Solution | None:
    words, lower = sheet.language.part(TimeWords), stated.lower()
    for date in words.dates(lower):
        if date.span[0] == 0:
            return _unchecked(words.write_date(date, lower))
    for time in words.clock_times(lower):
        written = lower[slice(*time.span)]
        # "2:15" could be a ratio, so the problem must speak of times. "5 p.m." stays the hour.
        is_time = time.dial == "12" or words.clock_times(sheet.text.lower())
        if time.span[0] == 0 and is_time and (":" in written or time.minutes % 60):
            return _unchecked(words.write_time(time.minutes, time.dial, lower))
    return None


def _ratio(stated: str) -> Solution | None:
    if not (found := _RATIO.match(stated)):
        return _unchecked(clock[0]) if (clock := re.match(r"\d\d?:0\d\b", stated)) else None
    terms = tuple(map(Fraction, found[0].split(":")))
    return _unchecked(terms[0] / terms[1] if len(terms) == 2 else terms, found[0].replace(" ", ""))


def _unchecked(answer: Value, written: str | None = None) -> Solution:
    return Solution(Status.UNCERTAIN, answer, source="llm", written=written)
