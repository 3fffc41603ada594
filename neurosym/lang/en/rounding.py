"""Reads an English rounding instruction."""

from __future__ import annotations

import re
from fractions import Fraction

from neurosym.lang.en.places import PLACES, SMALL
from neurosym.lang.maths import Rounding, spaced

_COUNT = rf"\d\d?|{'|'.join(SMALL[1:10])}"
_PLACE = "|".join(PLACES).replace(" ", r"\s?")
_ROUNDING = rf"""
    (?<![a-z])
    (?: (?:round(?:ed|ing)?|giv(?:e|ing)|write|express|leav(?:e|ing)|state)\s+
        (?:off\s+|(?P<way>up|down)\s+)?
        (?: (?:(?:your|the|all|each)\s+)? (?:final\s+)? (?:answers?|results?)\s+ | it\s+ )?
        (?:off\s+)? )?
    (?:correct\s+|rounded\s+|accurate\s+)? (?:(?P<late_way>up|down)\s+)? to\s+
    (?: (?P<count>{_COUNT})\s*
        (?: (?P<figures>significant\s+(?:figures?|digits?)|sig\.?\s*figs?|s\.?\s?f\b\.?)
          | decimal\s+(?:places?|digits?)|places?\s+of\s+decimals?|decimals?|d\.?\s?p\b\.? )
      | (?:the\s+)?(?:(?<=the\s)(?=[a-z]+\s+place)|nearest|closest
                    |(?P<next>next)(?=\s+(?:whole|integer)))\s*
        (?: (?P<whole>whole(?:\s+number)?|integer)
          | (?P<step>[$£]?\d[\d,]{{0,12}}(?:\.\d{{1,9}})?(?<!,))(?P<th>th)?
          | (?:one[-\s])?(?P<place>{_PLACE}|half)(?:\s+place)? )?
        \b (?:\s*(?:of\s+(?:an?|one)\s+)?(?P<unit>%|(?:square\s|cubic\s)?[a-z]+))? )
"""
_ROUNDING_CUE = r"nearest|closest|round|decimal|signif|sig\W|\d ?[ds]\.? ?[pf]\b|next whole"
_AFTER_ROUNDING = r",?\s*(?:if|when|where|as) (?:necessary|needed|required|appropriate)"
_ON_THE_WAY = (
    r"\b(?:(?:is|are|was|were|been|by|after|first) round|rounds\b"
    r"|round(?:ed|ing)? (?:each|every|both)"
    r"(?! (?:answer|result))|estimat|(?:he|she|they|i|we) round)"
)
_HAS_RESULT = r"[^.?!\d]{0,30}\b(?:gives?|is|was|becomes?|gets?|got|equals) \$?\d"
_NOT_A_UNIT = frozenset(
    "gives becomes was if when where as and then what how find for to in is of the".split()
)


def find_rounding(lower: str) -> Rounding | None:
    is_likely = "to" in lower and re.search(_ROUNDING_CUE, lower)
    found = is_likely and re.search(_ROUNDING, lower, re.VERBOSE)
    if not found:
        return None
    unit, end = found["unit"], found.end()
    if unit in _NOT_A_UNIT:
        unit, end = None, found.start("unit")
    if after := re.compile(_AFTER_ROUNDING).match(lower, end):
        end = after.end()
    sentence = re.split(r"[.?!]\s", lower[: found.end()])[-1]
    before = re.search(r"\bround (up|down)\b", sentence)
    direction = found["way"] or found["late_way"] or (before and before[1])
    rounding = Rounding(
        (found.start(), end),
        unit={"%": "percent", "penny": "p", "percentage": "percent"}.get(unit, unit),
        direction=direction or ("up" if found["next"] else "nearest"),
        is_final=not (
            re.search(_ON_THE_WAY, sentence) or re.compile(_HAS_RESULT).match(lower, end)
        ),
    )
    if count := found["count"]:
        n = int(count) if count.isdecimal() else SMALL.index(count)
        if found["figures"]:
            return rounding._replace(digits=n) if n else None
        return rounding._replace(step=Fraction(1, 10**n))
    if found["step"]:
        step = Fraction(re.sub("[$£,]", "", found["step"]))
        return rounding._replace(step=1 / step if found["th"] else step) if step else None
    if place := found["place"]:
        sizes = (size for name, size in PLACES.items() if spaced(name).fullmatch(place))
        return rounding._replace(step=next(sizes, Fraction(1, 2)))
    return rounding if found["whole"] or unit else None
