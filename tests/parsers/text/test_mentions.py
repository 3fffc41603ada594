import random
from itertools import pairwise

import pytest

from neurosym.parsers.text.mentions import find_mentions


def described(text):
    return "; ".join(f"{m.kind} {m.value}" for m in find_mentions(text))


CASES = {
    "the second box, 3rd, twenty-first": "ordinal 2; ordinal 3; ordinal 21",
    "5 m per second, a 30-second ad, one second": "cardinal 5; cardinal 30; cardinal 1",
    "a second cat and 9 second graders": "ordinal 2; cardinal 9; ordinal 2",
    "At first there were some": "",
    "a Pentagon, hexagonal, an octahedron": "implied 5; implied 6; implied 8",
    "the ones and tens digits, the hundredths place": "implied 1; implied 10; implied 1/100",
    "the nearest ten thousand, the ten's place": "implied 10000; implied 10",
    "the red ones, in tenth place": "ordinal 10",
    "3 quarters and a dime for Penny": "cardinal 3; implied 1/4; implied 1/10",
    "a pair, a dozen, per dozen": "multiplier 2; cardinal 12; multiplier 12",
    "If A7 + 1B = 62, find A.": "formula A7+1B=62",
    "A82+3B=216.What is B?": "formula A82+3B=216",
    "21=3×A=7 x B and 34.8A>34.84.": "formula 21=3×A=7×B; formula 34.8A>34.84",
    "(so (A+2)÷3=5) and (1/A=-3)": "formula (A+2)÷3=5; formula 1/A=-3",
    "Let AB=5 and 2+3=5": "cardinal 5; cardinal 2; cardinal 3; cardinal 5",
    "Round 5A1 and 4.B7.": "pattern 5A1; pattern 4.B7",
    "It is 30C, and 2L is left at 5PM": "cardinal 30; cardinal 2; cardinal 5",
    "the two-digit number 3C": "cardinal 2; pattern 3C",
    "Box (A), box（b）, 5 grams (g), 2 meters (m)": "tag (A); tag (b); cardinal 5; cardinal 2",
}


@pytest.mark.parametrize(("text", "expected"), CASES.items())
def test_finds(text, expected):
    assert described(text) == expected


NUMERALS = "0 1 2 3 12 000 007 1/2 ½ ٣ ５ ² A B5 (a)"
MARKS = ". , - − / % $ ( ) = < + × x ^ { } ' \\frac e k İ \u202f \x00 \ud800"
WORDS = (
    "a an and the of half third thirds quarter quarters one twenty hundred thousand dozen point "
    "minus negative second th st tens place nearest percent per cent fold cm hour"
)
PIECES = f"{NUMERALS} {MARKS} {WORDS}".split(" ")


def test_any_text_gives_ordered_disjoint_spans():
    rng = random.Random(0)
    found = 0
    for _ in range(4000):
        text = "".join(rng.choice(PIECES) + rng.choice(["", " ", " "]) for _ in range(8))
        mentions = find_mentions(text)
        found += len(mentions)
        assert all(0 <= m.start < m.end <= len(text) for m in mentions), text
        assert all(a.end <= b.start for a, b in pairwise(mentions)), text
    assert found > 4000


@pytest.mark.parametrize("piece", ["1,", "1.", "(", "A+", "A=", "1/", "one ", "a ", "- ", "1 000 "])
def test_long_repetitive_text_is_read_to_its_end(piece):
    assert find_mentions(piece * 3000 + " = ; then 77")[-1].value == 77
