"""Names and units for a Korean problem's quantities, taken from the words around them."""

from __future__ import annotations

import re
from collections.abc import Sequence

from neurosym.lang.ko.cues import COUNTERS, FUNCTION_STEMS, MEASURES, stem
from neurosym.lang.ko.particles import is_ending
from neurosym.lang.ko.unit_signs import SYMBOLS
from neurosym.lang.ko.words import is_hangul
from neurosym.lang.spans import MentionKind, Word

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
    "fdiv": "몫",
    "mod": "나머지",
    "pow": "거듭제곱",
    "abs": "절댓값",
    "ceil": "올림",
    "floor": "버림",
    "round": "반올림",
    "comb": "조합",
    "perm": "순열",
    "gcd": "최대공약수",
    "lcm": "최소공배수",
    "list": "목록",
    "list_arange": "범위",
    "list_odd": "홀수",
    "list_even": "짝수",
    "list_get_divisor": "약수",
    "list_get_perm": "만든수",
    "list_get_product": "만든수",
    "gen_possible_list": "후보",
    "list_max": "큰값",
    "list_min": "작은값",
    "list_sum": "합",
    "list_mean": "평균",
    "list_len": "개수",
    "list_get": "항목",
    "list_index": "위치",
    "list_find_num": "횟수",
    "list_more": "초과",
    "list_less": "미만",
    "list_more_equal": "이상",
    "list_less_equal": "이하",
    "list_divisible": "배수",
    "list_divide_and_remain": "남는수",
    "list_search_fixed_digit": "고른수",
    "set_union": "합집합",
    "set_intersect": "교집합",
    "set_difference": "차집합",
    "list2num": "만든수",
    "num2list": "자릿수",
    "list_num2sum": "자릿수합",
    "list_cond_max_min": "순위",
    "list_find_unk": "숫자",
    "digit_unk_solver": "숫자",
    "num_unk_solver": "미지수",
}
KIND_NAMES: dict[MentionKind | None, str] = {
    MentionKind.FRACTION: "분수",
    MentionKind.PERCENT: "백분율",
    MentionKind.ORDINAL: "순서",
}
_COUNTER = re.compile(f"({'|'.join(sorted(COUNTERS | MEASURES, key=len, reverse=True))})(.*)")
_VERB = re.compile(r".*(?:[고며면서다요니데던여어]|[하되있없]는?|[었았했였].*)$")
_VERB_FORMS = ("하고", "하는", "되는", "남은", "작은", "많은", "적은", "받은", "먹은", "읽은")
_LONGEST_NAME = 8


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
        return noun_at(words, index + 2) or counter
    counted = index > 0 and words[index - 1].form.removeprefix(str(words[index - 1].value))
    return (
        noun_at(words, index - 1) if counted in ("", "을", "를", "이", "가") else None
    ) or counter


def noun_at(words: Sequence[Word], at: int) -> str | None:
    word = words[at]
    if not is_hangul(word) or (at and words[at - 1].end == word.start):
        return None
    head = str(word.value)
    is_verb = _VERB.match(head) if head == word.form else word.form.endswith(_VERB_FORMS)
    is_plain = len(head) <= _LONGEST_NAME and stem(head) not in FUNCTION_STEMS
    return head if is_plain and not is_verb else None
