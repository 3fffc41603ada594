"""English words for the calendar, Roman numerals, numbered things and tables of numbers."""

from __future__ import annotations

import re

from neurosym.ir.nodes import Span
from neurosym.lang import facts
from neurosym.lang.en.cues import FUNCTION_WORDS, stem
from neurosym.lang.en.nouns import is_plural, plural, singular
from neurosym.lang.en.times import MONTHS
from neurosym.lang.en.units import UnitWords

_MONTH = f"(?:{'|'.join(MONTHS).lower()})"
_YEAR = (
    r"(?P<whole>(?:an?|one|1|the) (?:(?P<leap>leap)|(?P<common>normal|common|ordinary|non - leap))?"
    r" year|(?:the year )?(?P<year>[12]\d{3}))"
)
_SOME_MONTHS = rf"(?:the months? of )?{_MONTH}(?: (?:,|and|, and) {_MONTH}){{0,11}}"
_SOME_MONTHS += f"(?: ,? (?:in|of)? {_YEAR})?"
_IN = "(?:(?:are|were|will) (?:there )?(?:be )?in|make(?: up)?|does|do|did)"
_END = r" (?:have )?(?:together|altogether|combined|in all|in total)? [?.]? "

_NUMBERED = "page|seat|question|problem|exercise|chapter|ticket|house|locker|room|row|line|lesson"
_NUMBERED += "|card|item|verse|slide|track|episode"
_RUN = r"""\b(?:(?:(?P<thing>{things})s?|(?P<any>[a-z]+s)\ (?:[a-z]+\ ){{0,4}}?numbered)
    \ (?:from\ )?|from\ (?P<named>{things})\ )(?:numbers?\ |\#)?(?P<first>\d{{1,9}})
    (?:\ ?-\ ?|\ (?:to|through|thru)\ (?:(?:{things})\ )?)(?P<last>\d{{1,9}})\b(?![.,/]\d)"""
_BEYOND_RUN = r"\b(?:not|no|left|remain\w*|odd|even|each|every|more|fewer|between|other|except"
_BEYOND_RUN += r"|digits?|rest|still|skip\w*|but|before|after|turn\w*)\b|n't"

_MEASURE = "mass|weight|height|length|distance|width|depth|capacity|volume|time|population|price"
_THIS = rf"(?:th(?:is|at|e)|its|his|her)\ (?:(?P<asked>{_MEASURE})|number|amount|figure|answer)"
_STATES = rf"""\s*+(?P<story>(?:the\ (?P<told>[a-z]+)\ of\ )?(?:[a-z'.-]+\ ){{1,6}}?
    (?:is|are|was|weighs|weighed|holds|measures|lasts|lasted|costs
      |has(?:\ an?\ (?P<has>{_MEASURE})\ of)?)\ (?:about\ )?)
    [$£€]?\d++(?:[,./]\d++)*+(?:\ \d/\d+)?(?P<things>(?:\ ?[a-z]+)?)
    (?P<after>(?:\ (?:long|tall|high|wide|deep))?)\.\s++
    (?: (?:what\ is|find|write|express|convert|change|give|round)
        \ (?P<this>{_THIS}|this|that|it)\b(?!\ of)
      | (?P<how>how\ (?:long|tall|high|heavy|much)\ is\ (?:this|that|it))\b
      | how\ many\ [a-z]+\ (?P<many>(?:long\ |tall\ |high\ |wide\ )?
          (?:is\ (?:this|that|it|the\ (?P<noun>[a-z]+))|does\ it\ (?:weigh|hold|last)))(?=\?) )"""


class FactWords(facts.FactWords):
    calendar = {
        "month_days": f" how many days {_IN} {_SOME_MONTHS}{_END}",
        "year_days": f" how many days {_IN} {_YEAR}{_END}",
        "year_weeks": f" (?:about )?how many (?:full |whole )?weeks {_IN} {_YEAR}{_END}",
        "is_leap": r" (?:is|was|will) (?:the year )?(?P<year>[12]\d{3}) (?:be )?a leap year \?? ",
        "later_month": r" wh(?:at|ich) month (?:is|comes|was|will it be) (?:just |right )?"
        rf"(?:(?P<count>[a-z\d]+?) months? )?(?:after|(?P<before>before)) {_MONTH} \?? ",
    }
    months = MONTHS
    in_roman = r"\b(?:in|into|as|to|using) (?:an? )?roman (?:numerals?|numbers?)"
    in_roman += r"|\bthe roman numerals? for(?= \d)"
    of_roman = (
        r"(?:the )?roman (?:numerals?|numbers?)|what number|(?:in|into|as|to) (?:an? )?"
        r"(?:(?:hindu - )?arabic |ordinary |whole )?(?:numbers?|numerals?|figures|digits)"
    )
    frequency = "freq|tally|how many|number of times"
    head_count = "number of|no\\. of|students|pupils|children|people|families"
    fills_table = "missing|complete|fill|blank|unknown|value of|what number|which number"
    beyond_table = (
        r"\b(?:more|less|fewer|sum|difference|rule|equation|altogether|all|total|not|than)\b"
    )
    entry = (
        r"\b{W}(?:e?s)? (?:value |number )?(?:=|is|of|equals|were|was) (?P<n>{N})",
        r"(?P<n>{N}) {W}(?:e?s)?\b",
    )

    def months_in(self, lower: str) -> list[tuple[int, Span]]:
        return [(MONTHS.index(m[0].title()) + 1, m.span()) for m in re.finditer(_MONTH, lower)]

    def numbered_run(self, lower: str) -> tuple[re.Match[str], str] | None:
        found = re.search(_RUN.format(things=_NUMBERED), lower, re.VERBOSE)
        asked = re.search(r"\bhow many ([a-z]+)([^?]*)\?\s*$", lower)
        if not found or not asked or re.search(_BEYOND_RUN, lower) or not is_plural(asked[1]):
            return None
        thing = singular(found["thing"] or found["any"] or found["named"])
        told = set(map(stem, re.findall("[a-z]+", lower[: asked.start()] or lower)))
        new = {stem(w) for w in re.findall("[a-z]+", asked[2]) if w not in FUNCTION_WORDS} - told
        # To read pages 5 to 9 tells nothing of how many pages the book has.
        is_of_whole = re.search(r"\bha(?:s|ve)\b\W*$|are (?:there )?in\b|there\W*$", asked[2])
        if singular(asked[1]) != thing or new - {"altogether", "total", "all"}:
            return None
        return None if is_of_whole and not found["any"] else (found, plural(thing))

    def around_amount(self, lower: str) -> list[Span] | None:
        found = re.match(_STATES, lower, re.VERBOSE)
        if not found or re.search(r"\b(?:each|every|per|and|than|not)\b", found["story"]):
            return None
        told = found["told"] or found["has"]
        if found["asked"] and told and told != found["asked"]:
            return None
        if found["noun"] and found["noun"] not in found["story"]:
            return None
        groups = ["story", "after", "this", "how", "many"]
        if is_plural(things := found["things"].strip()) and not UnitWords().find(things):
            groups.append("things")
        return [found.span(group) for group in groups if found[group]]
