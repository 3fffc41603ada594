"""Finds the Korean phrases that state a number, in digits, in words or in both."""

import re
from fractions import Fraction
from typing import NamedTuple

from neurosym.lang.ko import number_words as words
from neurosym.lang.ko.counts import Counts
from neurosym.lang.ko.numerals import read_native
from neurosym.lang.spans import Mention, MentionKind

_SHAPE_KIND = "(?:정|직각|예각|둔각|이등변|볼록|오목)"
_FIRST_LETTERS = {word[0] for word in (*words.NATIVE_UNITS, *words.NATIVE_TENS, *words.DAYS)}
_OPENER = re.compile(
    rf"(?<![가-힣0-9])(?:[{words.SINO}{''.join(sorted(_FIRST_LETTERS))}첫반영]|{_SHAPE_KIND}|마이너스)"
    r"|-|절반|(?<=시간|바퀴)반"
)
_SHAPE_KINDS = re.compile(rf"{_SHAPE_KIND}{{0,3}}")
_SHAPE = re.compile(r"각형|각 ?기둥|각 ?뿔대?|면체")
_SQUARE_OR_BOX = re.compile(r"(?:정|직|직각) ?(?:사각형|육면체)$")
_PLACE = re.compile(r"(?:의?(?:,|과|와) ?[일십백천만]{1,2}){0,4} ?의 ?(?:자[리릿]|단위)")
_BARE_PLACE = re.compile(r" ?자[리릿] ?(?:의 )?[수숫]")
_RANK = re.compile(rf" ?번 ?째|(?:째|(?<![0-9]) 째)(?: ?번(?={words.ENDS_WORD}))?")
_FIRST = re.compile(rf"첫(?:{_RANK.pattern}|(?= |날|해|달|주))")
_PARTS = re.compile(r" ?분의 ?")
_AND = re.compile(r"[와과] ?| ")
_PERCENT = re.compile(rf" ?(?:%|퍼센트|프로(?={words.ENDS_WORD}))")
_RATE = re.compile(rf" ?([할푼리])(?=\d|{words.ENDS_WORD})")
_DAYS = re.compile(rf"{words.any_of(' '.join(words.DAYS))}(?!달)")
_HALF = re.compile(rf"반(?=값|{words.ENDS_WORD})")
_MINUS = re.compile(r"-|마이너스 ?")
_OPERAND = re.compile(r"(?:[\d)%_□○△☆A-Za-z] {0,2}|[-가-힣])$")
_LISTED = re.compile(r"\d, ?$")
_AS_A_PAIR = re.compile(r"의 (?:합|차|곱)|[을를] (?:더|곱|합|비교)| ?(?:중|사이)")


class _Phrase(NamedTuple):
    value: Fraction
    end: int  # the offset just past it
    kind: MentionKind


def read_phrases(plain: str) -> list[Mention]:
    """Every mention with a numeric value, in order. Counters and particles are left outside.

    >>> [str(m.value) for m in read_phrases("3만 5천 원의 삼분의 이를 두 명이")]
    ['35000', '2/3', '2']
    """
    reader = _PhraseReader(plain)
    mentions, free = [], 0
    for at in sorted([*(match.start() for match in _OPENER.finditer(plain)), *reader.digits]):
        if at >= free and (phrase := reader.read(at)):
            free = phrase.end
            mentions.append(Mention(phrase.value, at, free, phrase.kind))
    return mentions


class _PhraseReader(Counts):
    """Each rule takes an offset and gives the phrase that starts there, or None."""

    def read(self, at: int) -> _Phrase | None:
        return (
            self._negative(at)
            or self._shape(at)
            or self._place(at)
            or self._ordinal(at)
            or self._lone_word(at)
            or self._rate(at)
            or self._amount(at)
        )

    def _negative(self, at: int) -> _Phrase | None:
        sign = _MINUS.match(self.plain, at)
        if sign is None or self.follows(_OPERAND, at):
            return None
        if sign[0] == "-" and sign.end() not in self.digits:
            return None
        amount = self._amount(sign.end())
        return amount and amount._replace(value=-amount.value)

    def _shape(self, at: int) -> _Phrase | None:
        kinds = _SHAPE_KINDS.match(self.plain, at)
        for sides, end in self.sino(kinds.end() if kinds else at):
            shape = _SHAPE.match(self.plain, end)
            if shape and not self.follows(_SQUARE_OR_BOX, shape.end()):
                return _Phrase(sides, shape.end(), MentionKind.IMPLIED)
        return None

    def _place(self, at: int) -> _Phrase | None:
        """Reads "십의 자리", "십만의 자리" and both places of "십과 일의 자리"."""
        for value, end in self.sino(at):
            named = _PLACE.match(self.plain, end) or (
                at not in self.digits and _BARE_PLACE.match(self.plain, end)
            )
            if named and value in (10**power for power in range(16)):
                return _Phrase(value, end, MentionKind.IMPLIED)
        return None

    def _ordinal(self, at: int) -> _Phrase | None:
        if first := _FIRST.match(self.plain, at):
            return _Phrase(Fraction(1), first.end(), MentionKind.ORDINAL)
        for value, end in (*read_native(self.plain, at), *self.sino(at)):
            ending = _RANK.match(self.plain, end)
            if ending and value.denominator == 1 and self.plain[at:end] != "이":
                return _Phrase(value, ending.end(), MentionKind.ORDINAL)
        return None

    def _lone_word(self, at: int) -> _Phrase | None:
        if days := _DAYS.match(self.plain, at):
            return _Phrase(Fraction(words.DAYS[days[0]]), days.end(), MentionKind.CARDINAL)
        if self.plain.startswith("절반", at):
            return _Phrase(Fraction(1, 2), at + 2, MentionKind.FRACTION)
        if _HALF.match(self.plain, at) and self._is_half(at):
            return _Phrase(Fraction(1, 2), at + 1, MentionKind.FRACTION)
        return None

    def _is_half(self, at: int) -> bool:
        if self.is_whole_text(at, at + 1):
            return True
        if self.follows(words.BEFORE_CLASS, at) or words.AFTER_CLASS.match(self.plain, at + 1):
            return False
        return self.follows(words.BEFORE_HALF, at) or bool(
            words.AFTER_HALF.match(self.plain, at + 1)
        )

    def _rate(self, at: int) -> _Phrase | None:
        """Reads "3할 2푼 5리". Alone, 리 is a distance."""
        value, end, last, start = Fraction(0), at, 1, at
        while start in self.digits:
            count = self.digits[start]
            unit = _RATE.match(self.plain, count.end)
            if unit is None or words.RATES[unit[1]] <= last or (unit[1] == "리" and last == 1):
                break
            last, end = words.RATES[unit[1]], unit.end()
            value += count.value / last
            start = end + self.plain.startswith(" ", end)
        return _Phrase(value, end, MentionKind.PERCENT) if end > at else None

    def _amount(self, at: int) -> _Phrase | None:
        phrase = self._fraction(at) or self._mixed(at)
        if phrase is None:
            count = self.count(at)
            if count is None:
                return None
            phrase = _Phrase(*count, MentionKind.CARDINAL)
        if sign := _PERCENT.match(self.plain, phrase.end):
            return _Phrase(phrase.value / 100, sign.end(), MentionKind.PERCENT)
        return phrase

    def _fraction(self, at: int) -> _Phrase | None:
        """Reads "2/3", "3분의 2" and "삼분의 이"."""
        if at in self.fractions:
            return _Phrase(*self.digits[at], MentionKind.FRACTION)
        for parts, end in self.sino(at):
            joint = _PARTS.match(self.plain, end)
            if joint and parts and parts.denominator == 1 and (top := self.numerator(joint.end())):
                return _Phrase(top.value / parts, top.end, MentionKind.FRACTION)
        return None

    def _mixed(self, at: int) -> _Phrase | None:
        """Reads "1 2/5" and "2와 3분의 1". "2와 1/3의 합" and "5, 2와 1/3" name two numbers."""
        for whole, end in self.sino(at)[:1]:
            joint = _AND.match(self.plain, end)
            part = joint and self._fraction(joint.end())
            if not joint or not part or not 0 < part.value < 1:
                continue
            if "." in self.plain[at:end] or self.is_part_of_name(at):
                continue
            if joint[0] == " ":
                is_one_number = at in self.digits
            else:
                paired = self.follows(_LISTED, at) or _AS_A_PAIR.match(self.plain, part.end)
                is_one_number = not paired or joint.end() not in self.fractions
            if is_one_number:
                return part._replace(value=whole + part.value)
        return None
