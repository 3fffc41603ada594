"""English words for arithmetic, and for the form that an answer should take."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from neurosym.ir.nodes import Span
from neurosym.lang import maths
from neurosym.lang.en import arithmetic
from neurosym.lang.en.arithmetic import AS, LARGER, SMALLER
from neurosym.lang.en.places import SCALES, SMALL, TENS, in_words
from neurosym.lang.en.rounding import find_rounding
from neurosym.lang.maths import spaced, unit_pattern
from neurosym.lang.units import UnitWords

_FILLER = [
    "use a calculator , paper and pencil , or mental math|(?:using|use|with) mental maths?",
    "without (?:using )?a calculator|how much|work out|figure out|what's|order of operations",
    "(?:missing|unknown) (?:numbers?|values?|digits?|addend|factor|term|numerator|denominator)",
    "hidden digits?|fill in|(?:blanks?|box|boxes|gaps?|square)(?! of| root)|stands? for",
    "(?:sum|product|difference|quotient|total|addition|subtraction|multiplication)(?= [.:])",
    "(?:add|subtract|multiply|divide)(?= [.:]| {_} [.?]? $)|division",
    "(?:fractions?|decimals?|percentage|mixed number|ratio|proportion)(?= :? {_}| [.:])",
    "number sentence|each (?:number|expression)|like terms|(?:digits?|numbers?)(?! of)",
    "makes?|satisfy|satisfies|solves?|true|correct|improper|question|problem|variables?",
    "what|which|is|are|does|do|be|will|would|can|you|please|the|an?|of|for|in|if|when|where",
    "find|calculate|compute|evaluate|simplify|reduce|expand|combine|collect|determine|identify",
    "give|get|write|express|convert|change|rewrite|complete|list|state|use|using|let|suppose",
    "then|so|such|from|all|there|given|that|and|answers?|results?|values?|solutions?|this|these",
    "expressions?|equations?|system|simultaneous|simultaneously|inequality|inequalities|formula",
    "calculation|statement|following|below|equals?|equivalent|to|goes|go|belongs|represents?",
    "same as|exactly|fully|completely|it|its|your|substitute|into|at|with|as|by|check|holds",
    "linear|quadratic|provide|should|must|put|we|have",
]
# Spaces and decimal commas are for the language to read too.
_IN_WORDS = r"[A-Za-z]{3}|\d(?:st|nd|rd|th)$|^\d+(?: \d{3})+$|^\d+,\d\d?$"


class MathsWords(maths.MathsWords):
    phrases = tuple(arithmetic.phrases())
    filler = "|".join(_FILLER)
    article = "the"
    list_joiner = ", and|,|and|;"
    forms = {
        "mixed": rf"\b{AS}mixed (?:numbers?|fractions?|numerals?)",
        "improper": rf"\b{AS}(?:improper|top - heavy) fractions?",
        "fraction": rf"\b{AS}(?:simplified |simple |single )?fractions?(?: form)?(?! of)\b"
        r"|\bfraction (?:equivalent|is (?:equal|equivalent) to)(?= (?:of )?\d*[.%\d]+(?![\d/]))",
        "decimal": rf"\b{AS}decimals?(?: form| number| notation)?(?! place)\b"
        r"|\bdecimal (?:equivalent|form|is (?:equal|equivalent) to)",
        "percent": rf"\b{AS}(?:percentages?|percents?|per cent)(?: form)?(?! of)\b",
        "ratio": r"\bas a ratio(?! (?:of )?\d)\b",
        "simplest": r"\b(?:in|to) (?:its |the |their )?(?:simplest|lowest) (?:form|terms)",
        "remainder": r"\b(?:with|including|include|using|showing) (?:a |the |any )?remainders?\b"
        r"(?! (?:of|is|\d))"
        r"|\bquotient and (?:the )?remainder(?! (?:are|is|were|was)\b)|(?<=_)\s+(?:r|remainder) _+"
        r"|\b(?:write|give|show|include) (?:the|any) remainder(?= (?:too|also)? [.]? $)",
        "scientific": rf"\b{AS}(?:scientific notation|standard index form)",
        "standard": rf"\b(?:as a (?:whole )?number (?:using |in )|{AS})"
        r"(?:standard form|figures|digits|numerals|ordinary number)|\bas a number(?= [.]? $)",
        "expanded": rf"\b{AS}expanded (?:form|notation)",
        "words": rf"\b{AS}(?:words|word form)",
    }
    hints = {
        "ratio": r"\b(?:what(?:'s| is| was| will be)|find|write|express|give|state|simplify)"
        r" (?:down )?the (?:new |simplest )?ratio\b",
        "fraction": r"\bwhat fraction|\bfraction of",
    }
    form_cue = "ratio|fraction|mixed|remainder|decimal|simplest|lowest|scientific| form"
    target_units = (
        r"\bhow many (?P<unit>{U})\b (?:are|is|does|do)? (?:there )?"
        r"(?:in|makes?|equals?(?: to)?)?\b",
        r"\b(?:to|into|in|as) (?:(?P<larger>{U}) and )?(?P<unit>{U})(?= (?:[.?:]|$))",
    )
    rate = r"(?<![a-z])(?:(?:{U})(?: / |\sper\s)(?:{U})|mph|kph|kmph)\b"
    into = r"\b(?:to|into|in|as)"
    rounded = "round(?:ed)?(?: off| up| down)?|off"
    estimating = r"estimate(?: the (?:sum|difference|product|answer)(?: of)?(?= [:.]))?"
    by_rounding = "by(?: rounding(?: each(?: number)?| both numbers| the numbers)?)?"
    digit_talk = r"digit"
    distinct = (
        "(?:{L} )?are (?:all )?(?:different|distinct)(?: digits| numbers)?"
        "|(?:different|distinct) digits"
    )
    solving = r"\bsolve\b"
    simplifying = r"\b(?:simplif|expand|combine|collect|reduce|lowest|simplest|ratio|multiply)"
    judging = r"true or false|(?:is|are)(?= {S} (?:true|correct)? \?)"
    comparing = "compare (?:the )?(?:numbers|fractions|decimals)? [:.]? {a} (?:and|with|to|,) {b}"
    signs = r"(?:with |using )?[<>=] ,? [<>=] ,? (?:or )?[<>=]|[<>] or [<>]"
    signs += r"|\bcompare(?= [.:]| with| using)"
    properties = {
        "prime_or_not": "is {n} (?:a )?(?:prime(?: number)? or (?:a )?composite)(?: number)?",
        "even_or_odd": "is {n} (?:an )?(?:even or odd|odd or even)(?: number)?",
        "prime": "is {n} (?:a )?prime(?: number)?",
        "composite": "is {n} (?:a )?composite(?: number)?",
        "even": "is {n} (?:an )?even(?: number)?",
        "odd": "is {n} (?:an )?odd(?: number)?",
        "divisible": "is {n} (?:divisible by|a multiple of) {m}",
        "greater": f"^\\s*is {{n}} {LARGER} than {{m}}",
        "greater_reversed": f"^\\s*is {{m}} {SMALLER} than {{n}}",
        "divides": "is {m} a (?:factor|divisor) of {n}",
    }
    choices = {"prime_or_not": ("prime", "composite"), "even_or_odd": ("even", "odd")}
    other_words = " ".join([*SMALL, *TENS, *SCALES]) + (
        " half halves third quarter fourth fifth ninth twelfth first second dozen point round"
        " off up down sqrt cbrt crore estimate rounding both per kmph"
    )

    rounding = staticmethod(find_rounding)

    def is_number(self, written: str) -> bool:
        return "\\" not in written and bool(re.search(_IN_WORDS, written))

    def articles(self, plain: str) -> Iterator[Span]:
        noun = r"(?!(?:and|or|if|when|where|is|in|for|given|such|that|so|from|equals?|plus|minus"
        noun += r"|times|divided|squared|cubed|mod|with|satisf\w+|makes?|be|by|to|are)\b)[a-z]{2}"
        found = re.finditer(rf"(?<![\w'\\+×÷*/=^-])(?<![-+×÷*/=] )(?:[aA]n?|I)(?= +{noun})", plain)
        return (match.span() for match in found)

    def unit_places(self, plain: str, units: UnitWords) -> Iterator[Span]:
        yield from (found.span() for found in re.finditer(r"[$£€₹¥](?= ?[\d._?□])", plain))
        lower = maths.lowered(plain)
        number = rf"(?:[\d_?□¼-¾]|\b(?:an?|{'|'.join(SMALL[1:13])})\b)"
        pattern = rf"{number}\s*+({unit_pattern(units)})(?![a-z]|\s?[(^]|\d)"
        is_algebra = re.search(r"solve|simplif|expand|evaluate|value of", lower) or (
            "=" in lower and not re.search(r"[_□]|= *(?:\?|$)", lower)
        )
        for found in spaced(pattern).finditer(lower):
            is_preposition = found[1] == "in" and not re.match(
                r"\.| *(?:=|to|in|$)", lower[found.end() :]
            )
            if not (is_preposition or found[1] in "$£€₹¥" or (len(found[1]) == 1 and is_algebra)):
                yield found.span(1)

    def in_words(self, number: Fraction) -> str | None:
        """
        >>> MathsWords().in_words(Fraction(179_012))
        'one hundred seventy-nine thousand twelve'
        """
        return in_words(int(number)) if number.denominator == 1 and 0 <= number < 10**15 else None
