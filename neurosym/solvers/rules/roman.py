"""Roman numerals, read and written."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import reduce

from neurosym.lang.facts import FactWords
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, blanked, lowered, spaced
from neurosym.lang.tokens import plain_text
from neurosym.parsers.text.excerpts import Excerpt
from neurosym.parsers.text.maths.expressions import letters_of
from neurosym.parsers.text.maths.wording import Wording
from neurosym.solvers.rules.working import Working, labelled
from neurosym.solvers.sheets.placing import placed
from neurosym.solvers.solution import Solution

_NUMERAL = r"\b(?=[IVXLCDM])M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})\b(?<=\w)"
_WORTHS = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_WORTHS |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def to_roman(number: int) -> str:
    """
    >>> to_roman(1994), from_roman("MCMXCIV")
    ('MCMXCIV', 1994)
    """
    numeral = ""
    for letters, worth in _WORTHS.items():
        times, number = divmod(number, worth)
        numeral += letters * times
    return numeral


def from_roman(numeral: str) -> int:
    return sum(_WORTHS[letters] for letters in re.findall("C[MD]|X[CL]|I[XV]|.", numeral))


def use_roman_numerals(text: str, language: Language) -> Solution | None:
    words, plain = language.part(FactWords), plain_text(text)
    wanted = spaced(words.in_roman).search(lowered(plain))
    rest = blanked(plain, wanted.span()) if wanted else plain
    said = [found.span() for found in spaced(words.of_roman).finditer(lowered(rest))]
    numerals = [found for found in re.finditer(_NUMERAL, rest) if found[0]]
    # With no word about it, CD may be a disc, and X + I = 9 an equation.
    is_sum = len(numerals) > 1 and not re.search(r"\d|= *\w", rest)
    if not (wanted or (numerals and (said or is_sum))):
        return None
    figures = Excerpt.of(reduce(blanked, said, rest))
    for found in reversed(numerals):
        digits = str(from_roman(found[0]))
        places = [found.start()] * (len(digits) - 1) + [found.end() - 1]
        figures = figures[: found.start()] + Excerpt(digits, places) + figures[found.end() :]
    wording = Wording(figures.text, language, units=False)
    wording.rewrite(wording.words.phrases)
    statements = [wording.statement(found[0]) for found in wording.stretches()]
    if len(statements) != 1 or not wording.is_spent(language.part(MathsWords).filler):
        return None
    [(side, *blank), signs, _] = statements[0]
    if statements[0].letters[len(blank) :] or signs not in ((), ("=",)) or letters_of(side):
        return None
    solution = placed(Working(figures.text).solve(side), figures, text)
    value = solution.answer
    if not wanted:
        return solution
    is_written = isinstance(value, Fraction) and value.denominator == 1 and 0 < value < 4000
    return labelled(solution, to_roman(int(str(value)))) if is_written else None
