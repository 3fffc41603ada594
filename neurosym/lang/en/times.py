"""English words for clock times, dates and lengths of time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from neurosym.ir.nodes import Span
from neurosym.lang import times
from neurosym.lang.en.cues import FUNCTION_WORDS
from neurosym.lang.maths import spaced
from neurosym.lang.spans import Mention
from neurosym.lang.times import DAY, HALF_DAY, ClockTime, Date, Duration

_HOURS = "one two three four five six seven eight nine ten eleven twelve".split()
_OFFSETS = {"half": 30, "quarter": 15, "five": 5, "ten": 10, "twenty": 20, "twenty-five": 25}
_HOUR = rf"\d\d?|{'|'.join(_HOURS)}"
_HALF = r"[ap]\.\s?m\b\.?|[ap]m\b|in\sthe\s(?:morning|afternoon|evening)|at\snight|noon|midnight"
_TIME = rf"""
    (?<![\w:.$£/])
    (?: (?!\d\d\s?\d\d\b)
        (?: (?:a\s)?(?P<offset>{"|".join(_OFFSETS)})\s(?P<way>past|to(?!\s\w+\s?[ap]\.?m))\s )?
        (?P<hour>{_HOUR}) (?: (?P<mark>[:.])(?P<minute>[0-5]\d) )? (?![\w:]*\d|\.\d)
        (?P<oclock>\s?o'\s?clock)? (?:\s?(?P<half>{_HALF}))? (?![a-z])
      | (?:(?<=at\s)|(?<=from\s)|(?<=to\s))(?P<service>0\d\s?[0-5]\d|[12]\d\s[0-5]\d)\b(?![:,.]\d)
      | (?P<named>noon|midday|midnight)\b )
"""
MONTHS = """January February March April May June July August September October November
    December""".split()
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]}|\\.)?".lower() for name in MONTHS) + r"|sept\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b", r"(?:,? (?P<year>\d{4})\b)?"
_DATES = (
    rf"\b(?P<month>{_MONTH}) (?:the )?{_DAY}{_YEAR}",
    rf"\b{_DAY} (?:of )?(?P<month>{_MONTH})(?![a-z]){_YEAR}",
    r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b",
)
_UNITS = {"h": "hours?|hrs?|h", "min": "minutes?|mins?", "day": "days?", "week": "weeks?"}
_IDIOMS = {
    r"(?:an|one|1) hour and a half": (Fraction(3, 2), "h"),
    r"(?:a )?half[- ](?:of )?(?:an )?hour": (Fraction(1, 2), "h"),
    r"an hour": (Fraction(1), "h"),
    r"a fortnight": (Fraction(2), "week"),
    r"a week": (Fraction(1), "week"),
}
_STARTS = r"start\w*|beg[aiu]n\w*|open\w*|puts?|set(?:s|ting)? o(?:ff|ut)|(?:takes?|took) off|from"
_STARTS += (
    r"|depart\w*|now|it is|it's|to (?:bed|sleep)|asleep|board\w*|kick\w* off|in(?:to)? the oven"
)
_ENDS = r"end(?:s|ed|ing)?|finish\w*|stop\w*|over|done|clos(?:es?|ed)|ready|out of|out|land\w*"
_ENDS += r"|complete\w*|until|till|return\w*|back|will it be"
_LEAVES = r"leaves?|left|leaving"
_ARRIVES = r"arriv\w*|reach\w*|(?:gets?|got|c[ao]mes?|be) (?:to|home|there|at)"
_ROLE = rf"\b(?:(?P<start>{_STARTS})|(?P<end>{_ENDS})|(?P<leave>{_LEAVES})|(?P<arrive>{_ARRIVES})"
_ROLE += r"|(?P<wake>w[ao]kes?|g[eo]ts? up))\b"
_STAYS = r"\b(?:stay|spen[dt]|there for|visit|wait|play|shopp)"
_TRAVELS = r"\b(?:takes?|took|trip|journey|dr[io]ve|walk|r[io]de|flight|travel)"


class TimeWords(times.TimeWords):
    asks_time = (
        r"\bwhat(?: is| was|'s| will be)?(?: the)?(?: \w+)?? time\b|\bfind the (?:\w+ )??time\b"
    )
    asks_time += (
        r"(?! (?:taken|spent|between|elapsed))|(?:^|[.,?!]) when (?:did|does|will|should|is)\b"
    )
    asks_duration = {
        "both": r"hours and minutes",
        "min": r"\bhow many (?:more )?minutes|\bin minutes",
        "h": r"\bhow many (?:more )?hours|\bin hours",
        "": r"\bhow long|\bhow much time|elapsed time|time (?:taken|elapsed)|\bduration",
    }
    asks_dial = {"24": r"\b(?:in|to|into|as|using|on) (?:the |a )?24 -? (?:hour|h\b)"}
    asks_dial["12"] = asks_dial["24"].replace("24", "12")
    asks_gap = r"\b(?:early|late|earlier|later|before|after|wait\w*|left|until)\b(?![^?]*\d)"
    asks_date = r"\b(?:what|which) (?:is |was |will be )?(?:the )?(?:date|day(?! of the week))"
    asks_weekday = r"\b(?:what|which) (?:is the )?day\b"
    asks_days = (
        r"\bhow many days (?:are there|are|is it|pass\w*|until|till|later|after|before|from)"
    )
    counts_both_ends = r"inclusive|(?:including|counting) both"
    later = r" (?:later|after(?:wards?)?|from (?:now|today)|past|late)\b(?P<than> (?:than )?[a-z])?"
    earlier = r" (?:earlier|before|ago|early)\b(?P<than> (?:than )?[a-z])?"
    within = r"\b(?:in|after) (?:another )?$"
    beyond_rules = (
        r"\b(?:each|every|per|twice|times|slow|fast|zone|ahead|behind|delay\w*|next|second|not"
        r"|includ(?!ing both)\w*|half ?way|weekdays?|weekends?|working|school days|except|longer"
        r"|shorter|less|more than|round trip|yesterday|tomorrow|last(?= (?:week|month|year))"
        r"|equally|cost|pay|earn\w*|seconds|months?|years?)\b|n't"
    )
    interval = (
        r"\b(?:from|between|at) ",
        r" (?:to|until|till|through|-|and(?: (?:\w+ ){1,3}?at)?) ",
        "",
    )
    weekdays = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()

    def clock_times(self, lower: str) -> list[ClockTime]:
        """
        >>> [time[:2] for time in TimeWords().clock_times("4:15 p.m., 14:20 or half past 3")]
        [(975, '12'), (860, '24'), (210, '')]
        """
        found = (_clock_time(match) for match in re.finditer(_TIME, lower, re.VERBOSE))
        return [time for time in found if time]

    def dates(self, lower: str) -> list[Date]:
        found: list[Date] = []
        for match in (match for pattern in _DATES for match in spaced(pattern).finditer(lower)):
            name, names = match["month"], [month[:3].lower() for month in MONTHS]
            month = int(name) if name.isdecimal() else names.index(name[:3]) + 1
            if not any(d.span[0] < match.end() and match.start() < d.span[1] for d in found):
                year = int(match["year"]) if match["year"] else None
                found.append(Date(year, month, int(match["day"]), match.span()))
        return sorted(found, key=lambda date: date.span)

    def durations(self, lower: str, numbers: Sequence[Mention]) -> list[Duration]:
        found: list[Duration] = []

        def add(amount: Fraction, unit: str, start: int, end: int) -> None:
            if not any(d.span[0] < end and start < d.span[1] for d in found):
                found.append(Duration(amount, unit, (start, end)))

        idioms = [(spaced(rf"\b{pattern}\b"), *meaning) for pattern, meaning in _IDIOMS.items()]
        for match in idioms[0][0].finditer(lower):
            add(*idioms[0][1:], *match.span())
        for number in numbers:
            for unit, names in _UNITS.items():
                pattern = spaced(rf" -? (?:more |of an |an )?(?:{names})\b(?! and a half)")
                if isinstance(number.value, Fraction) and (m := pattern.match(lower, number.end)):
                    add(number.value, unit, number.start, m.end())
        for pattern, amount, unit in idioms[1:]:
            for match in pattern.finditer(lower):
                add(amount, unit, *match.span())
        return sorted(found, key=lambda duration: duration.span)

    def role(self, lower: str, span: Span) -> str | None:
        before = re.split(r"[.?!]\s|\d", lower[: span[0]])[-1]
        after = re.split(r"[.?!,]\s|\d|\band\b", lower[span[1] :])[0]
        is_question = not re.search(r"\d|noon|night|clock|past|quarter", lower[slice(*span)])
        if is_question:
            before, after = "", lower[span[0] :]
        cues = [*spaced(_ROLE).finditer(before)][::-1] or [*spaced(_ROLE).finditer(after)]
        kind = cues[0].lastgroup if cues else None
        if kind == "wake":
            return "end" if re.search(r"sle(?:ep|pt)|nap", lower) else "start"
        if kind in ("leave", "arrive"):
            stays, travels = re.search(_STAYS, lower), re.search(_TRAVELS, lower)
            if stays and travels:
                return "unclear"
            return "start" if (kind == "arrive") == bool(stays) else "end"
        # To be somewhere for a start, one sets out before it.
        must_leave = spaced(
            rf"\b(?:should|must|needs? to|ha(?:ve|s) to)(?: \w+){{0,2}}? (?:{_LEAVES})"
        )
        return "end" if kind == "start" and not is_question and must_leave.search(lower) else kind

    def names(self, stretch: str) -> set[str]:
        words = re.findall("[a-z]{2,}", spaced(_ROLE).sub(" ", stretch))
        return set(words) - FUNCTION_WORDS - {"time", "date", "day", "minutes", "hours", "hour"}

    def write_time(self, minutes: int, dial: str, lower: str) -> str:
        written = super().write_time(minutes, dial, lower)
        if dial != "12":
            return written
        half = "a" if minutes < HALF_DAY else "p"
        return f"{written} {half}.m."

    def write_date(self, date: Date, lower: str) -> str:
        month = MONTHS[date.month - 1]
        if spaced(_DATES[1]).search(lower):
            return f"{date.day} {month} {date.year or ''}".strip()
        return f"{month} {date.day}" + (f", {date.year}" if date.year else "")

    def lasting(self, amount: str) -> str:
        return f"for {amount}"


def _clock_time(match: re.Match[str]) -> ClockTime | None:
    if match["named"]:
        return ClockTime(0 if match["named"] == "midnight" else HALF_DAY, "12", match.span())
    if match["service"]:  # 0845, or 14 30
        hour, minute = int(match["service"][:2]), int(match["service"][-2:])
        return ClockTime(hour * 60 + minute, "24", match.span()) if hour < 24 else None
    written, half = match["hour"], match["half"]
    hour = int(written) if written.isdecimal() else _HOURS.index(written) + 1
    is_marked = match["mark"] == ":" or match["oclock"] or (half and not half.startswith("in"))
    is_marked = is_marked or (
        half and re.search(r"\b(?:at|to|from) $", match.string[: match.start()])
    )
    if not (is_marked or match["way"] == "past" or match["offset"] == "quarter") or hour > 24:
        return None
    if half and hour > 12:
        return None
    minutes = int(match["minute"] or 0)
    minutes += _OFFSETS.get(match["offset"], 0) * (-1 if match["way"] == "to" else 1)
    if half:
        is_early = re.match(r"a(?!t)|.*morning|midnight", half) or (
            half == "at night" and not 5 < hour < 12
        )
        return ClockTime(
            (hour % 12 * 60 + minutes + HALF_DAY * (not is_early)) % DAY, "12", match.span()
        )
    dial = "24" if hour > 12 or written[0] == "0" else ""
    return ClockTime((hour * 60 + minutes) % DAY, dial, match.span())
