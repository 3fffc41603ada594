"""Korean words for the calendar, numbered things and tables of numbers."""

from __future__ import annotations

import re

from neurosym.ir.nodes import Span
from neurosym.lang import facts
from neurosym.lang.maths import spaced

_MONTH = r"(?<!\d)(1[0-2]|[1-9]) 월"
_DAYS = r"[은는] (?:모두 )?(?:며칠|몇 일)(?:까지 있|이|입|인|일)[가-힣]{0,4} \?? "
_RUN = r"(?P<first>\d{1,9}) (?P<mark>번|쪽|페이지) 부터 (?P<last>\d{1,9}) (?P=mark) 까지"
_BEYOND_RUN = "않|남[은았는]|나머지|홀수|짝수|배수|씩|마다|보다|사이|제외|숫자|더|전체|빼"


class FactWords(facts.FactWords):
    calendar = {
        "month_days": rf" (?:(?P<year>[12]\d{{3}}) 년 )?{_MONTH}(?: [과,] {_MONTH}){{0,11}}{_DAYS}",
        "year_days": f" (?P<whole>1 년|일 년|(?P<leap>윤년)|평년){_DAYS}",
    }
    frequency = "도수"
    head_count = "학생 수|사람 수"
    fills_table = "빈 칸|알맞은 수|완성"
    beyond_table = "보다|합|차[를는]|식으로|관계를"
    entry = ("{W} (?:=|[이가]) (?P<n>{N})",)

    def months_in(self, lower: str) -> list[tuple[int, Span]]:
        return [(int(found[1]), found.span()) for found in spaced(_MONTH).finditer(lower)]

    def numbered_run(self, lower: str) -> tuple[re.Match[str], str] | None:
        found, asked = spaced(_RUN).search(lower), re.search("몇 ?(명|개|쪽|페이지|문제)", lower)
        if not found or not asked or re.search(_BEYOND_RUN, lower):
            return None
        is_of_pages = found["mark"] != "번"
        if is_of_pages and not re.search("읽[은었]|[푼풀]", lower[found.end() :].split(".")[-1]):
            return None
        return (found, asked[1]) if is_of_pages == (asked[1] in ("쪽", "페이지")) else None
