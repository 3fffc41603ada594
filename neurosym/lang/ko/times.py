"""Korean words for clock times, dates and lengths of time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from neurosym.ir.nodes import Span
from neurosym.lang import times
from neurosym.lang.maths import spaced
from neurosym.lang.spans import Mention
from neurosym.lang.times import DAY, HALF_DAY, ClockTime, Date, Duration

_TIME = (
    r"(?:(?P<half>오전|오후|아침|저녁|밤|낮|새벽) )?(?<!\d)(?P<hour>\d\d?) 시(?!간)"
    r"(?: (?:(?P<minute>[0-5]?\d) 분(?! (?:후|뒤|전|동안))|(?P<thirty>반)))?"
)
_DATE = r"(?:(?P<year>\d{4}) 년 )?(?<!\d)(?P<month>\d\d?) 월 (?P<day>\d\d?) 일"
_UNITS = {"h": "시간(?P<half> 반)?", "min": "분(?!의)", "day": "일", "week": "주일?"}
_ROLE = "(?P<start>시작|출발|부터|지금|현재)|(?P<end>끝|마[치친쳤]|도착|까지)"


class TimeWords(times.TimeWords):
    asks_time = "몇 시(?!간)|시각[은을]"
    asks_duration = {
        "both": "몇 시간 몇 분",
        "min": "(?<!시)(?<!시\\s)몇 분",
        "h": "몇 시간",
        "": "시간[은을] (?:얼마|구하)",
    }
    asks_date = "몇 월 며칠"
    asks_weekday = "(?:무슨|어느) 요일"
    asks_days = "며칠"
    counts_both_ends = "부터.*까지"
    later = " (?:후|뒤|[이가] 지[나난])"
    earlier = " 전"
    beyond_rules = (
        "마다|씩|매일|하루|교시|빠[르른]|느[리린]|늦|일찍|보다|제외|않|거울|바늘|어제|내일|모레|배"
    )
    interval = ("", " 부터 ", " 까지")
    weekdays = [f"{day}요일" for day in "월화수목금토일"]

    def clock_times(self, lower: str) -> list[ClockTime]:
        found = []
        for match in spaced(_TIME).finditer(lower):
            hour, half = int(match["hour"]), match["half"]
            minutes = 30 if match["thirty"] else int(match["minute"] or 0)
            if half and hour <= 12:
                is_early = half in ("오전", "아침", "새벽") or (half == "밤" and not 5 < hour < 12)
                is_early |= half == "낮" and 6 < hour < 12
                hour = hour % 12 + 12 * (not is_early)
            if hour <= 24:
                dial = "12" if half else "24" if hour > 12 else ""
                found.append(ClockTime((hour * 60 + minutes) % DAY, dial, match.span()))
        return found

    def dates(self, lower: str) -> list[Date]:
        return [
            Date(int(m["year"] or 0) or None, int(m["month"]), int(m["day"]), m.span())
            for m in spaced(_DATE).finditer(lower)
        ]

    def durations(self, lower: str, numbers: Sequence[Mention]) -> list[Duration]:
        found = []
        for number in numbers:
            for unit, name in _UNITS.items():
                match = spaced(f" {name}").match(lower, number.end)
                if match and isinstance(number.value, Fraction):
                    amount = number.value + Fraction(bool(match.groupdict().get("half")), 2)
                    found.append(Duration(amount, unit, (number.start, match.end())))
        return found

    def role(self, lower: str, span: Span) -> str | None:
        """The verb follows a time that is given, and comes before one that is asked for."""
        before = re.split(r"[.?!,]\s|\d", lower[: span[0]])[-1]
        after = re.split(r"[.?!]\s", lower[span[1] :])[0]
        cues = [*spaced(_ROLE).finditer(before)][::-1]
        is_given = re.search(r"\d", lower[slice(*span)])
        if not cues or (is_given and not re.search(r"(?:시각[은이]|지금은?|현재)\s*$", before)):
            cues = [*spaced(_ROLE).finditer(after)]
        return cues[0].lastgroup if cues else None

    def write_time(self, minutes: int, dial: str, lower: str) -> str:
        hour, minute = divmod(minutes, 60)
        half = ("오전 " if minutes < HALF_DAY else "오후 ") if dial == "12" else ""
        return f"{half}{hour if dial == '24' else hour % 12 or 12}시" + f" {minute}분" * bool(
            minute
        )

    def write_date(self, date: Date, lower: str) -> str:
        return f"{date.year}년 " * bool(date.year) + f"{date.month}월 {date.day}일"

    def lasting(self, amount: str) -> str:
        return f"{amount} 동안"
