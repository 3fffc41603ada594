"""Names and units for a Korean problem's quantities, taken from the words around them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from neurosym.parsers.korean.cues import COUNTERS, FUNCTION_STEMS, MEASURES, stem
from neurosym.parsers.korean.particles import is_ending
from neurosym.parsers.korean.units import SYMBOLS
from neurosym.parsers.korean.words import is_hangul
from neurosym.parsers.spans import MentionKind, Word

ROLE_NAMES = {
    "start": "처음",
    "result": "나중",
    "delta": "변화",
    "whole": "전체",
    "parts": "나머지",
    "product": "곱",
    "factors": "몫",
    "larger": "큰쪽",
    "smaller": "작은쪽",
    "difference": "차",
    "compared": "비교량",
    "reference": "기준량",
    "ratio": "비율",
    "adjustment": "필요량",
    "current": "현재",
    "target": "목표",
    "scale": "배수",
}
_KIND_NAMES: dict[MentionKind | None, str] = {
    MentionKind.FRACTION: "분수",
    MentionKind.PERCENT: "백분율",
    MentionKind.ORDINAL: "순서",
}
_COUNTER = re.compile(f"({'|'.join(sorted(COUNTERS | MEASURES, key=len, reverse=True))})(.*)")
_VERB = re.compile(r".*(?:[고며면서다요니데던여어]|[하되있없]는?|[었았했였].*)$")
_VERB_FORMS = ("하고", "하는", "되는", "남은", "작은", "많은", "적은", "받은", "먹은", "읽은")
_LONGEST_NAME = 8
_REACH = 4


def counter_after(words: Sequence[Word], index: int) -> str | None:
    """The counter or the unit that follows the word at `index`."""
    for word in words[index + 1 : index + 2]:
        if word.form in SYMBOLS:
            return word.form
        found = None if word.kind else _COUNTER.fullmatch(word.form)
        if found and word.form != "일" and is_ending(found[2].removeprefix("짜리")):
            return found[1]
    return None


def unit_of(words: Sequence[Word], index: int) -> str | None:
    """The thing counted says more than its counter: 사과, not 개."""
    counter = counter_after(words, index)
    if counter not in COUNTERS:
        return counter
    if words[index + 1].form == f"{counter}의" and index + 2 < len(words):
        return _noun(words, index + 2) or counter
    counted = index > 0 and words[index - 1].form.removeprefix(str(words[index - 1].value))
    return (_noun(words, index - 1) if counted in ("", "을", "를", "이", "가") else None) or counter


def given_name(words: Sequence[Word], index: int) -> str:
    """The last noun before the number, and its unit: `민수_사과`."""
    unit, lead = unit_of(words, index), None
    for at in reversed(range(max(index - _REACH, 0), index)):
        if words[at].kind or words[at].form in ".?!":
            break
        if (noun := _noun(words, at)) and noun != unit:
            lead = noun
            break
    return "_".join(filter(None, (lead, unit))) or _KIND_NAMES.get(words[index].kind, "수")


def _noun(words: Sequence[Word], at: int) -> str | None:
    word = words[at]
    if not is_hangul(word) or (at and words[at - 1].end == word.start):
        return None
    head = str(word.value)
    is_verb = _VERB.match(head) if head == word.form else word.form.endswith(_VERB_FORMS)
    is_plain = len(head) <= _LONGEST_NAME and stem(head) not in FUNCTION_STEMS
    return head if is_plain and not is_verb else None
