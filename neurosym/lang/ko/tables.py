"""A table's numbers in Korean words."""

from __future__ import annotations

import re

from neurosym.lang import tables
from neurosym.lang.ko.particles import final_consonant
from neurosym.lang.sheets import JOINED, Pieces
from neurosym.lang.tables import Cell


class TableWords(tables.TableWords):
    total = r"나머지 | 전체 | 평균 | 가장 | 제외 | 않 | 아닌 | 비율"

    def summary(self, story: str) -> tuple[str, str] | None:
        asks = re.search(r"평균[은을] (?:몇|얼마|구)", story) and not re.search(
            "제외|반올림", story
        )
        return ("", JOINED + "의 평균을 구하시오.") if asks else None

    def with_price(self, story: str, text: str, cell: Cell) -> tuple[int, str, str] | None:
        thing = re.escape(text[slice(*cell.row)])
        bought = re.search(rf"(?<![가-힣]){thing}[을를]? (?:\d|[한두세네몇] )", story)
        is_price = text[slice(*cell.value)].endswith("원")
        return (bought.start(), "", "짜리 ") if bought and is_price else None

    def tell(self, text: str, cell: Cell, story: str) -> Pieces:
        *owner, thing = filter(None, (cell.row, cell.column))
        value = text[slice(*cell.value)]
        counter = (
            re.search(r"\(([가-힣a-z]{1,3})\)", text[slice(*cell.heading)])
            if cell.heading
            else None
        )
        ending = (counter[1] if counter and value[-1].isdecimal() else "") + "입니다."
        last = text[thing[1] - 1]
        topic = "은" if "가" <= last <= "힣" and final_consonant(last) else "는"
        return [*owner, thing, JOINED + topic, cell.value, JOINED + ending]
