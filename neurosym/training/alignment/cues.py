"""Which constants a question's wording calls for. An uncalled-for 45 is a skipped step."""

import re
from fractions import Fraction

_CUES = {
    r"week|daily|(?:mon|tues|wednes|thurs|fri|satur|sun)day": "7",
    r"weekday|work ?week|school (?:day|week)|monday (?:to|through)|weekend|days of the week": "5",
    r"weekend|both|pair|couple|round.?trip|back|every other|twin|perimeter|parents|pint": "2",
    r"fortnight|(?:two|2) weeks": "14",
    r"month": "4 12 30",
    r"january|march|may\b|july|august|october|december": "31",
    r"april|june|september|november": "30",
    r"february": "28",
    r"year|annual": "12 52 365",
    r"decade": "10",
    r"centur": "100",
    r"hour|minute|\bmins?\b|seconds|per second|mph|\d ?[ap]\.?m\b|\d:\d\d": "60",
    r"seconds|per second": "3600",
    r"noon|midnight|\d ?[ap]\.?m\b|o'clock|dozen|inch|foot|feet": "12",
    r"hour.*day|day.*hour|minute.*day|day.*minute": "24",
    r"yard": "3 36",
    r"mile.*f[eo]+t|f[eo]+t.*mile": "5280",
    r"(?:ounce|\boz\b).*(?:pound|\blb)|(?:pound|\blb).*(?:ounce|\boz\b)": "16",
    r"ounce.*cup|cup.*ounce|pint.*gallon|gallon.*pint|spider|octop": "8",
    r"cup.*gallon|gallon.*cup": "16",
    r"gallon|quart|\blegs\b|\bpaws\b|wheel|tire|square|season": "4",
    r"\btons?\b": "2000",
    r"kilo|\bk[gm]\b|lit(?:er|re)|\bml\b|milli|\btons?\b|gram": "1000",
    r"millimet|\bmm\b": "10",
    r"percent|%|\bcents?\b|centimet|\bcm\b|penn(?:y|ies)": "100 1/100",
    r"^(?=.*quarter).*(?:\$|\bcent|dollar|money|coin|dime|nickel)": "25 1/4 100 4",
    r"dime": "10 1/10 100",
    r"nickel": "5 1/20 20 100",
    r"angle|degree": "90 180 360",
    r"circ|radius|diameter|cylind|\bpi\b": "3.14",
    r"diagonal": "2 3",
    r"\btoss|\bflip": "2",
    r"half|halves": "1/2",
    r"half.{0,4}hour": "30",
}
_PATTERNS = [
    (re.compile(pattern, re.IGNORECASE | re.DOTALL), tuple(map(Fraction, values.split())))
    for pattern, values in _CUES.items()
]

# The unit after a number, and what the number is multiplied by to change it.
_CONVERSIONS = {
    r"sec": "1/60 1/3600",
    r"min": "60 1/60",
    r"hour|hr": "60 3600 1/24",
    r"day": "24 1/7 1/30",
    r"week": "7 1/4",
    r"month": "4 30 1/12",
    r"year": "12 52 365",
    r"decade": "10",
    r"centur": "100",
    r"cent(?!i|u)|penn": "1/100",
    r"inch": "1/12",
    r"f[eo]+t|ft": "12 1/3",
    r"yard": "3",
    r"ounce|oz": "1/16",
    r"pound|lb": "16 1/2000",
    r"ton": "2000 1000",
    r"kilo|k[gm]\b|lit(?:er|re)": "1000",
    r"met(?:er|re)|m\b": "100 1/1000",
    r"centim|cm": "10 1/100",
    r"gram|g\b|milli|ml": "1/1000",
    r"pair": "2",
}
_UNITS = [
    (re.compile(rf"[ -]?(?:{pattern})", re.IGNORECASE), tuple(map(Fraction, factors.split())))
    for pattern, factors in _CONVERSIONS.items()
]
_GROUP_SIZES = {"dozen": 12, "thousand": 1000, "million": 10**6}


def conversions(question: str, start: int, end: int) -> list[Fraction]:
    """The factors that turn the number at this span into another unit, or "2 dozen" into 2."""
    found = [f for pattern, factors in _UNITS if pattern.match(question, end) for f in factors]
    wording = question[start:end].lower()
    found += [Fraction(1, size) for word, size in _GROUP_SIZES.items() if f" {word}" in wording]
    return [*found, Fraction(100)] if question[start - 1 : start] == "$" else found


def cued_constants(question: str) -> set[Fraction]:
    return {value for pattern, values in _PATTERNS if pattern.search(question) for value in values}
