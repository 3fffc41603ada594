"""The grammar of Korean numerals: Sino-Korean (삼만 오천, 3만 5천) and native (스물한)."""

import re
from fractions import Fraction
from typing import NamedTuple

from neurosym.lang.ko import number_words as words

_NATIVE = re.compile(
    rf"(?:(?P<tens>{words.any_of(' '.join(words.NATIVE_TENS))})(?: (?=[가-힣]))??)?"
    rf"(?P<units>{words.any_of(' '.join(words.NATIVE_UNITS))})"
    rf"|(?P<round>{words.any_of(' '.join(words.NATIVE_TENS))})"
)
_NO_LIMIT = 10**16


class Numeral(NamedTuple):
    value: Fraction
    end: int  # the offset just past it


def read_native(plain: str, start: int) -> list[Numeral]:
    """The native numerals that start here, the longest first: 열두 and then 열."""
    match = _NATIVE.match(plain, start)
    if match is None:
        return []
    tens = words.NATIVE_TENS.get(match["tens"] or match["round"], 0)
    whole = Numeral(Fraction(tens + words.NATIVE_UNITS.get(match["units"], 0)), match.end())
    return [whole, Numeral(Fraction(tens), match.end("tens"))] if match["tens"] else [whole]


def read_sino(plain: str, start: int, digits: dict[int, Numeral]) -> list[Numeral]:
    """The Sino-Korean numerals that start here, the longest first: 3만 5천, 3만 5, 3만 and 3.

    `digits` holds the numbers written in digits, by offset. Scales only ever fall, which bounds
    the length of a numeral.
    """
    found: list[Numeral] = []
    total = group = Fraction(0)  # the groups closed by 만, 억 or 조, and the open one
    count: Fraction | None = None  # a number that waits for its scale
    small, large, at = 10**4, _NO_LIMIT, start
    while True:
        spaced = bool(found) and plain.startswith(" ", at)
        at += spaced
        letter, end = plain[at : at + 1], at + 1
        if count is None and at in digits:
            count, end = digits[at]
            if found and not (count.denominator == 1 and 0 < count < min(small, large)):
                break
            # In "5만 3번 쓴다" the 3 is a number of its own.
            stands = not spaced or count >= 10 or total >= 10**8
        elif count is None and letter in words.SINO_DIGITS:
            count = Fraction(words.SINO_DIGITS[letter])
            stands = not spaced and start not in digits
        elif spaced and count is not None and not plain[at - 2].isdecimal():
            break
        elif (scale := words.SMALL_SCALES.get(letter, small)) < small:
            if count is not None and count >= 10 and (group or total):
                break
            group, count, small = group + (1 if count is None else count) * scale, None, scale
            stands = True
        elif (scale := words.LARGE_SCALES.get(letter, large)) < large:
            times = group + (count or 0)
            if not times and (found or letter == "조"):
                break
            total, group, count = total + (times or 1) * scale, Fraction(0), None
            small, large, stands = 10**4, scale, True
        else:
            break
        at = end
        if stands:
            found.append(Numeral(total + group + (count or 0), end))
    return found[::-1]
