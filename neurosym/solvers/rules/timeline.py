"""What the clock and the calendar rules share: a story's durations, and which way they run."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from neurosym.ir.nodes import Span
from neurosym.ir.units import UNITS
from neurosym.lang.language import Language
from neurosym.lang.maths import blanked, lowered, spaced
from neurosym.lang.spans import MentionKind
from neurosym.lang.times import Duration, TimeWords
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Call, Expression, Number, call, number_of

_EVENT_END = re.compile(r"[.,;]\s")
_SENTENCE_END = re.compile(r"[.?!]\s")


class Timeline:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language, self.words = text, language, language.part(TimeWords)
        self.lower = lowered(plain_text(text))

    def find(self, pattern: str) -> re.Match[str] | None:
        return spaced(pattern).search(self.lower)

    def durations(self, read: Sequence[Span]) -> list[Duration] | None:
        """The durations outside these spans, or None if the text has any other number."""
        rest = reduce(blanked, read, self.lower)
        numbers = self.language.read_phrases(rest)
        numbers = [number for number in numbers if number.kind is not MentionKind.IMPLIED]
        found = self.words.durations(rest, numbers)
        covered = all(any(d.span[0] <= n.start < d.span[1] for d in found) for n in numbers)
        return found if covered and not spaced(self.words.beyond_rules).search(rest) else None

    def direction(
        self, given: Span, durations: Sequence[Duration], asked: Span, needs_mark: bool = False
    ) -> int | None:
        """1 if the time asked for comes after the one given, and -1 if before."""
        marks = {self._marked(duration, given, asked) for duration in durations} - {None}
        first, last = durations[0].span[0], durations[-1].span[0]
        is_compound = not re.search(r"[^\W\d]{4}", self.lower[durations[0].span[1] : last])
        if marks:
            return marks.pop() or None if len(marks) == 1 and is_compound else None
        if needs_mark:  # A 5-day trip from the 3rd may end on the 7th or the 8th.
            return None
        # The question may stop at an event in the middle.
        last_event = first + max(
            (m.start() for m in _EVENT_END.finditer(self.lower[first:last])), default=last - first
        )
        middle = self.words.names(self.lower[first:last_event]) - self.words.names(
            self.lower[:first]
        )
        if middle & self.words.names(self.lower[max(asked[0], last) :]):
            return None
        roles = self.words.role(self.lower, given), self.words.role(self.lower, asked)
        if roles in (("start", "end"), (None, "end")):
            return 1
        return -1 if roles == ("end", "start") else None

    def _marked(self, duration: Duration, given: Span, asked: Span) -> int | None:
        """The way that the words beside a duration point: 0 if they might point either way."""
        start, end = duration.span
        sentence = _SENTENCE_END.split(self.lower[:start])[-1]
        is_asked = not _SENTENCE_END.search(self.lower[min(end, asked[0]) : max(end, asked[0])])
        for sign, pattern in ((1, self.words.later), (-1, self.words.earlier)):
            if not (found := spaced(pattern).match(self.lower, end)):
                continue
            leads_to_given = 0 <= given[0] - found.end() + 1 <= 3
            follows_given = given[1] <= start and not found.groupdict().get("than")
            if is_asked or leads_to_given:
                return sign
            if follows_given:  # But "he came at 3, 10 minutes late" looks back from 3.
                is_own_clause = len(self.lower[given[1] : start].split()) > 1
                return sign if is_own_clause or len(sentence.split()) < 2 else 0
            wanted = self.words.names(self.lower[asked[0] :])
            subject = wanted & self.words.names(sentence)
            other = wanted & self.words.names(_SENTENCE_END.split(self.lower[end:])[0])
            return 0 if bool(subject) == bool(other) else sign if subject else -sign
        return 1 if is_asked and spaced(self.words.within).search(sentence) else None

    def total(self, durations: Sequence[Duration], unit: str) -> Expression:
        terms: list[Expression] = []
        for amount, own, span in durations:
            term: Number | Call = Number(amount, span)
            if (factor := UNITS[own].size / UNITS[unit].size) != 1:
                term = replace(call("mul", term, factor), span=span)
            terms.append(self.lasting(term, unit))
        return reduce(lambda a, b: self.lasting(call("add", a, b), unit), terms)

    def lasting(self, length: Number | Call, unit: str) -> Number | Call:
        """Shown with its unit in the steps."""
        units = self.language.part(UnitWords)
        return replace(length, written=units.write(number_of(length), units.name(UNITS[unit])))
