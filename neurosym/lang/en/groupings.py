"""Numerals as other countries print them: 12 500, 1,25,500, 2,50 and 1.234,50.

Lists are typed with the same spaces and commas, so the words around a numeral decide.
"""

import re
from fractions import Fraction
from typing import NamedTuple

from neurosym.lang.en.nouns import MONTHS
from neurosym.lang.en.words import MEASURES, PERIODS, word_set

_UNITS = MEASURES.union(
    PERIODS,
    word_set("mm cm dm m km mg g kg t ml cl dl l oz lb lbs ft mi h min s mph kw kwh ha"),
    word_set("gram grams tonne tonnes ton tons centimeters centimetres kilometres millimeters"),
    word_set("millimetres milliliters millilitres kilo kilos minutes seconds days weeks months"),
    word_set("years degrees percent times million billion square cubic"),
)
_MONEY = word_set("euro euros eur dollar dollars rand francs kroner kronor kr rupees € $ £ % °")
_LABELS = MONTHS | word_set("day week month year grade class room level page game stage floor")
_LISTING = word_set("and or")
_SIGN_BEFORE = r"(?:[$€£₹]|\brs\.?) ?$"
_WORD_BEFORE = r"([a-z]+) $"
_WORDS_AFTER = r" ?(-?[a-z]+|[€$£%°])?(?: ([a-z]+))?"
_FORMS = r"""
        (?<![\d/:^])(?<!\d[ ,.])
        (?: (?P<spaced>[1-9]\d{0,2}(?:\ \d{3}){1,6}(?:\.\d++|,\d\d?)?)
          | (?P<lakhs>[1-9]\d?(?:,\d\d){1,4},\d{3}(?:\.\d++)?)
          | (?P<dotted>[1-9]\d{0,2}(?:\.\d{3}){1,6},\d\d?|[1-9]\d{0,2}(?:\.\d{3}){2,6})
          | (?P<comma>0,\d{1,12}|\d{1,9},\d\d?) )
        (?![\d/:]|[ ,.]\d)"""
_SEPARATED = re.compile(r"\d[ ,]\d|\.\d{3}\.\d")
_THREE_PLACES = r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![.,]?\d)"
_LIST_TALK = r"\b(?:numbers|digits|cards|mean|median|mode|range|average|order|point)"


class Grouping(NamedTuple):
    value: Fraction | None  # None where it is read as several numbers
    end: int
    is_clear: bool
    has_decimal_comma: bool


def find_groupings(lower: str) -> dict[int, Grouping]:
    """By the offset at which each starts."""
    if not _SEPARATED.search(lower):
        return {}
    return {found.start(): _read(found, lower) for found in re.finditer(_FORMS, lower, re.X)}


def unclear_numeral(lower: str) -> str | None:
    """Why a numeral of the text could be read in two ways, if one could."""
    groupings = find_groupings(lower)
    for start, grouping in groupings.items():
        if not grouping.is_clear:
            return f"“{lower[start : grouping.end]}” may be one number or more than one"
    has_comma = any(grouping.has_decimal_comma for grouping in groupings.values())
    if has_comma and (found := re.search(_THREE_PLACES, lower)):
        return f"beside a decimal comma, “{found[0]}” may be thousands or a decimal"
    return None


def _read(found: re.Match[str], lower: str) -> Grouping:
    written, before = found[0], lower[max(found.start() - 12, 0) : found.start()]
    following = re.compile(_WORDS_AFTER).match(lower, found.end())
    after, then = following.groups("") if following else ("", "")
    priced = re.search(_SIGN_BEFORE, before) is not None
    measured = priced or after in _UNITS or after in _MONEY
    talk = re.compile(_LIST_TALK).search(lower, max(found.start() - 60, 0), found.start())
    listed = not measured and bool(talk or after in _LISTING or before.endswith("("))
    if found["spaced"]:
        label = re.search(_WORD_BEFORE, before)
        # "3 250 ml glasses" and "4 100-page books" give a count and then a size.
        sized = after.startswith("-") or (after in _UNITS and _is_plural_thing(then))
        apart = not priced and (sized or bool(label and label[1] in _LABELS))
        long = written.count(" ") > 1 and written.index(" ") == 3 and not measured
        is_one = " 0" in written or not (apart or long)
        is_clear = is_one or apart or listed
    elif found["lakhs"]:
        is_one = ",0" in written or not listed
        is_clear = ",0" in written or priced or listed or after != ""
    else:
        is_operand = re.search(r"[+×÷] ?$", before) or re.match(" ?[+×÷]", lower[found.end() :])
        is_one = measured or bool(is_operand and not listed)
        is_one = is_one or bool(found["dotted"]) or (written[:2] == "0," and not listed)
        is_clear = is_one or listed
    has_comma = is_one and not found["lakhs"] and "," in written
    digits = written.replace(" ", "")
    if found["dotted"] or has_comma:
        digits = digits.replace(".", "").replace(",", ".")
    value = Fraction(digits.replace(",", "")) if is_one and len(digits) < 100 else None
    return Grouping(value, found.end(), is_clear, has_comma)


def _is_plural_thing(word: str) -> bool:
    return len(word) > 3 and word[-1] == "s" and word not in _UNITS | {"less", "this", "across"}
