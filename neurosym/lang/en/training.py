"""The English wording that bears on what a solution's numbers stand for."""

import random
import re

from neurosym.lang import training
from neurosym.lang.en.cues import FUNCTION_WORDS
from neurosym.lang.training import table

_PLAIN_QUESTION = re.compile(r"(How|What)\b(?!.*\bif\b).*\?$")
_CONSTANTS = {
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
_UNITS = {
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


class Cues(training.Cues):
    constants = table(_CONSTANTS)
    units = table(_UNITS, lead="[ -]?")
    group_sizes = {" dozen": 12, " thousand": 1000, " million": 10**6}
    ones = ("one",)
    percent = re.compile("%|percent", re.I)
    dozen = re.compile(" dozen")
    digits = re.compile(r"\s?-?\s?digits?\b", re.I)
    # "Ana and her 2 friends" are 3, and so are the shares where one is twice the other.
    one_more = re.compile(
        r"twice|\w+ (?:of (?:his|her|their|my) )?(?:\w+ )?"
        r"(?:times|other|friend|brother|sister|sibling|cousin|roommate|classmate|co-?worker|guest)"
    )
    places = re.compile(r"[ -]?(?:decimal|d\.?p\b|place|digit)", re.I)
    several = re.compile(
        r"\b(?:each|both|and|what (?:are|were)|numbers|integers|dimensions|ages|speeds|angles)\b",
        re.I,
    )
    has_world = True
    sentence_end = re.compile(
        r"(?<!\bMr)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\bMrs)(?<!\b[ap]\.m)[.?!;]\s"
    )

    spoken_signs = {"divided by": "/", "multiplied by": "*", "equals": "="}
    signs_between_numbers = {"plus": "+", "minus": "-", "of": "*"}
    to_nearest = re.compile("nearest")
    instruction = re.compile(
        r"\b(?:equation|expression|fill in|simplif|evaluate|the result|operation|following)"
        r"|^\W*(?:first\W+)?(?:add|subtract|multiply|divide|calculate|compute|solve)\b",
        re.I,
    )
    part_of_whole = re.compile(r"(\d+) out of (?:every |the |a total of )?(\d+)")
    signed = re.compile(r"temperature|degree|below|debt|owe|balance|elevation|-\d", re.I)

    def as_condition(self, fact: str, question: str, rng: random.Random) -> tuple[str, str]:
        """As `If …, how many …?`, or the reverse."""
        if fact.startswith(("<", "If")) or not _PLAIN_QUESTION.match(question):
            return fact, question
        opener = fact.split()[0].lower()
        if opener in FUNCTION_WORDS and opener != "i":
            fact = fact[0].lower() + fact[1:]
        if rng.random() < 0.2:
            return "", f"{question[:-1]} | <if> {fact[:-1]}?"
        return f"<If> {fact[:-1]}{rng.choice([',', ',', ''])}", question[0].lower() + question[1:]
