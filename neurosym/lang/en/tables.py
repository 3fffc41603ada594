"""A table's numbers in English words."""

from __future__ import annotations

import re

from neurosym.lang import tables
from neurosym.lang.en.nouns import COLOURS, MONTHS, WEEKDAYS, is_plural, plural, singular
from neurosym.lang.en.verbs import verb_of
from neurosym.lang.en.words import SMALL, word_set
from neurosym.lang.sheets import Pieces
from neurosym.lang.tables import Cell

_PRICE = re.compile(r"[$£€₹¢]|\dp$|\b(?:cents?|dollars?|pence|euros?|rupees?)\b")
_MORE = re.compile(r"\b(?:than|above|below|if|who|which|except|without|and|round\w*|nearest)\b")
_BEFORE_AN_AMOUNT = word_set("is are have cost costs for of at by to with and than only another")
_BUYING = re.compile(
    r"\b(?:buy|bought|cost|pay|paid|price|spen[dt]|change|order|menu|fare|charge)", re.I
)
_PRICED = re.compile(r"price|cost|fare|fee|each")
_EARNED = re.compile(r"sav|earn|rais|spen[dt]|sales|wage|collect|money")
_COUNTED = re.compile(
    r"\(([A-Za-z ]+)\)|(?:number|no\.|#) of ([A-Za-z]+)|\b([A-Za-z]+s|children|people|men|women)\b",
    re.IGNORECASE,
)
_DAYS = WEEKDAYS | MONTHS
_DAYS |= {day[:letters] for day in _DAYS for letters in (3, 4)}


class TableWords(tables.TableWords):
    total = r"""\b(?: rest | others? | not | except | fraction | percent\w* | probability | average
        | mean | median | range | most | least | fewest | remaining | ratio | all\ (?:the|of)
        | every\w* | cheapest | each\ of )\b | n't"""

    def is_sentence(self, label: str) -> bool:
        words = label.split()[1:]
        return bool(words) and (
            words[-1] in _BEFORE_AN_AMOUNT or verb_of(words[-1]) not in (None, words[-1])
        )

    def summary(self, story: str) -> tuple[str, str] | None:
        asked = re.search(r"\bthe (mean|average|median|mode|range)\b", story)
        return (f"Find the {asked[1]} of", ".") if asked and not _MORE.search(story) else None

    def with_price(self, story: str, text: str, cell: Cell) -> tuple[int, str, str] | None:
        if not _is_price(text, cell):
            return None
        words = text[slice(*cell.row)].lower().split()
        forms = [f"(?:{re.escape(plural(singular(w)))}|{re.escape(singular(w))})" for w in words]
        # "2 adults" are 2 of "Adult ticket".
        thing = forms[0] + "".join(f"(?: {form})?" for form in forms[1:])
        bought = [
            found
            for found in re.finditer(rf"\b(\w+) (?:\w+ of )?{thing}\b", story, re.IGNORECASE)
            if found[1].isdecimal() or found[1].lower() in {*SMALL, "a", "an", "many"}
        ]
        if len(bought) != 1 or re.search(
            r"[a-z]{2}", text[slice(*cell.value)].removesuffix("cents")
        ):
            return None
        is_one = bought[0][1].lower() in ("a", "an", "one", "1")
        return bought[0].end(), *((" for ", "") if is_one else (" at ", " each"))

    def tell(self, text: str, cell: Cell, story: str) -> Pieces:
        value, row, column, _ = (text[slice(*span)].lower() if span else "" for span in cell)
        if _is_price(text, cell):
            kind = [cell.column] if cell.column and not _PRICED.search(column) else []
            if is_plural(row):
                return [*kind, cell.row, "cost", cell.value, "each" * value[-1].isdecimal(), "."]
            return ["A", *kind, cell.row, "costs", cell.value, "."]
        what = "" if value[-1].isalpha() or _PRICE.search(value) else _counted(text, cell, story)
        if cell.column and _is_time(column):
            return [cell.row, "has", cell.value, what, "on", cell.column, "."]
        if _is_time(row):
            return ["On", cell.row, "there were", cell.value, what, "."]
        if row in COLOURS:
            return ["There are", cell.value, row, what, "."]
        is_many = is_plural(row) and singular(row) != row  # "Fish" may stand beside "Dog".
        if is_many and value[-1].isdecimal() and not (cell.column or cell.heading):
            return ["There are", cell.value, row, "."]
        return [cell.row, "has", cell.value, what, "."]


def _is_price(text: str, cell: Cell) -> bool:
    value, row, column, heading = (text[slice(*span)].lower() if span else "" for span in cell)
    is_money = bool(_PRICE.search(value) and _BUYING.search(text))
    return is_money and not _EARNED.search(heading + column) and not _is_time(row)


def _counted(text: str, cell: Cell, story: str) -> str:
    """What a number counts: by its heading, or else by what the question asks for."""
    for span in filter(None, (cell.heading, cell.column)):
        if not _is_time(text[slice(*span)].lower()) and (named := _COUNTED.search(text, *span)):
            return named[named.lastindex or 0].lower()
    asked = re.search(r"(?:[Hh]ow many(?: more| fewer)?|of the|number of|most) ([a-z]+)", story)
    return asked[1] if asked and is_plural(asked[1]) else ""


def _is_time(label: str) -> bool:
    return label.rstrip(".") in _DAYS
