"""English names for numbers and their places."""

from __future__ import annotations

from fractions import Fraction

SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split()
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_WHOLE_PLACES = {
    "hundred -? thousand": 10**5,
    "ten -? thousand": 10**4,
    "hundred -? million": 10**8,
    "ten -? million": 10**7,
    **SCALES,
    "lakh": 10**5,
    "ten": 10,
}
PLACES: dict[str, Fraction] = {
    **{f"{name}ths?": Fraction(1, size) for name, size in _WHOLE_PLACES.items()},
    **{f"{name}s?": Fraction(size) for name, size in _WHOLE_PLACES.items()},
    "(?:ones?|units?)": Fraction(1),
}
"""The worth of each place, by a pattern for its name."""


def in_words(n: int) -> str:
    for name, size in SCALES.items():
        if n >= size:
            return f"{in_words(n // size)} {name}" + (f" {in_words(n % size)}" if n % size else "")
    return SMALL[n] if n < 20 else TENS[n // 10] + (f"-{SMALL[n % 10]}" if n % 10 else "")
