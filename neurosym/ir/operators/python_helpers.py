"""Small functions that generated programs carry with them, copied from this source.

They use only the standard library and each other, and check nothing: the operators do that.
"""

import collections
import itertools
import math
import re
from fractions import Fraction


def show(answer: Fraction | int | str) -> str:
    """A word as it is; a number to two decimals at most."""
    if isinstance(answer, str):
        return answer
    cents = math.floor(answer * 100 + Fraction(1, 2))
    text = f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02}"
    return text.rstrip("0").rstrip(".")


def round_half_up(number: Fraction, decimals: int) -> Fraction:
    return Fraction(math.floor(number * 10**decimals + Fraction(1, 2)), 10**decimals)


def integer_root(number: int, degree: int) -> int:
    """The root, rounded down, by Newton's method."""
    if number == 0:
        return 0
    shift = max(0, number.bit_length() // degree - 40)
    root = (int(2 ** (math.log2(number) / degree - shift) * 1.000001) + 1) << shift
    while (better := ((degree - 1) * root + number // root ** (degree - 1)) // degree) < root:
        root = better
    return root


def real_power(base: Fraction, exponent: Fraction) -> Fraction:
    """Exact where the result is rational, and otherwise good to 40 digits."""
    degree = exponent.denominator
    if degree == 1:
        return Fraction(base) ** exponent.numerator
    root = Fraction(integer_root(base.numerator, degree), integer_root(base.denominator, degree))
    if root**degree == base:
        return root**exponent.numerator
    raised = Fraction(base) ** exponent.numerator
    scale = 10 ** (40 + math.floor(1 / raised).bit_length() // (3 * degree))
    return Fraction(integer_root(math.floor(raised * scale**degree), degree), scale)


def divisors_of(number: int) -> list[int]:
    small = [d for d in range(1, math.isqrt(number) + 1) if number % d == 0]
    return sorted({*small, *(number // d for d in small)})


def joined(items: list) -> Fraction | int | str:
    """The items written one after another, as a number if they spell one."""
    text = "".join(map(str, items))
    if text.isascii() and text.isdigit():
        return int(text)
    if re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(/[+-]?([0-9]+\.?[0-9]*|\.[0-9]+))?", text):
        top, _, bottom = text.partition("/")
        return Fraction(top) / Fraction(bottom or 1)
    return text


def numerals(rows: list) -> list:
    """Each row of cards read as one numeral or word; none may start with 0."""
    return [joined(row) for row in rows if not str(row[0]).startswith("0")]


def numbers_like(pattern: str) -> list[int]:
    """Every number that fits the pattern, in which each capital is a digit."""
    capitals = "".join(dict.fromkeys(filter(str.isupper, pattern)))
    choices = itertools.product("0123456789", repeat=len(capitals))
    texts = (pattern.translate(str.maketrans(capitals, "".join(digits))) for digits in choices)
    return [int(text) for text in texts if text[0] != "0" or len(text) == 1]


def distinct(items: list) -> list:
    """Without repeats: numbers ascending, words as first seen."""
    once = list(dict.fromkeys(items))
    return once if any(isinstance(item, str) for item in once) else sorted(once)


def median_of(items: list) -> Fraction:
    ordered, middle = sorted(items), len(items) // 2
    return Fraction(ordered[middle] + ordered[-1 - middle], 2)


def modes_of(items: list) -> Fraction | int | str | list:
    """The most common item, or a list of them where several tie."""
    counts = collections.Counter(items)
    most = max(counts.values())
    modes = distinct([item for item in counts if counts[item] == most])
    return modes[0] if len(modes) == 1 else modes


def one_or_all(values: list) -> int | list:
    found = sorted(set(values))
    return found[0] if len(found) == 1 else found


def greatest_first(names: list, facts: list) -> list:
    """An order of the names that obeys each `left, right, sign`; a number is a fixed rank."""
    triples = list(zip(facts[::3], facts[1::3], facts[2::3], strict=True))

    def may_take(name: str, ranks: dict) -> bool:
        rank = {**ranks, name: len(names) - len(ranks)}
        for left, right, sign in triples:
            if name in (left, right):
                # A name that has no rank yet will get a lower one.
                a, b = (rank.get(x, 0) if x in names else x for x in (left, right))
                if not {"<": a < b, ">": a > b, "=": a == b}[sign]:
                    return False
        return True

    dead_ends = set()

    def complete(ranks: dict) -> list:
        if len(ranks) == len(names):
            return list(ranks)
        for name in reversed(names):
            taken = frozenset([*ranks, name])
            if name not in ranks and taken not in dead_ends and may_take(name, ranks):
                if order := complete({**ranks, name: len(names) - len(ranks)}):
                    return order
                dead_ends.add(taken)
        return []

    return complete({})
