"""Answers a question that is about its options, such as which is prime, by testing each."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from neurosym.errors import NeurosymError
from neurosym.ir.values import to_digits
from neurosym.lang.language import Language
from neurosym.lang.options import OptionWords
from neurosym.lang.spans import MentionKind
from neurosym.parsers.text.maths.expressions import Statement, holds
from neurosym.parsers.text.options import Figure, Option, read_figures
from neurosym.solvers.rules import solve_by_rule
from neurosym.solvers.sheets.kinds import LAWS, named_kind, numbers_in

_LARGEST_TO_FACTOR = 10**10
# Two expressions that agree at these agree everywhere, as far as school algebra goes.
_TRIALS = (Fraction(7, 3), Fraction(-11, 5), Fraction(101, 13))

_OF_A_NUMBER: dict[str, Callable[..., bool]] = {
    "prime": lambda x: _count_factors(x) == 2,
    "composite": lambda x: _count_factors(x) > 2,
    "even": lambda x: x % 2 == 0,
    "odd": lambda x: x % 2 == 1,
    "square": lambda x: x >= 0 and math.isqrt(int(x)) ** 2 == x,
    "cube": lambda x: round(math.cbrt(x)) ** 3 == x,
    "whole": lambda x: x.denominator == 1 and x >= 0,
    "integer": lambda x: x.denominator == 1,
    "negative": lambda x: x < 0,
    "positive": lambda x: x > 0,
    "improper": lambda x: x >= 1,
    "multiple": lambda x, *of: all(x % n == 0 for n in of),
    "factor": lambda x, *of: x != 0 and x.denominator == 1 and all(n % x == 0 for n in of),
    "between": lambda x, a, b: min(a, b) < x < max(a, b),
    "above": lambda x, n: x > n,
    "below": lambda x, n: x < n,
    "rounds to": lambda x, n, step: rounded(x, step) == n,
    "rounded is": lambda x, step, n: rounded(x, step) == n,
    "digit worth": lambda x, digit, n: (
        n == digit * _place_worth(n) and x // _place_worth(n) % 10 == digit
    ),
    "common denominator": lambda x, *of: all(x % n.denominator == 0 for n in of),
    "has digit": lambda x, digit, place: abs(x) // place % 10 == digit,
}
_OF_A_LIST: dict[str, Callable[..., bool]] = {
    "ascending": lambda xs: all(a < b for a, b in pairwise(xs)),
    "descending": lambda xs: all(a > b for a, b in pairwise(xs)),
    "has sum": lambda xs, n: sum(xs) == n,
    "has product": lambda xs, n: math.prod(xs) == n,
    "has lcm": lambda xs, n: math.lcm(*map(_whole, xs)) == n,
    "has gcd": lambda xs, n: math.gcd(*map(_whole, xs)) == n,
    "all factors": lambda xs, n: set(xs) == _factors(_whole(n)),
    "around": lambda xs, n: len(xs) == 2 and min(xs) < n < max(xs),
    "factor pair": lambda xs, n: len(xs) == 2 and math.prod(xs) == n,
}
_RANKINGS: dict[str, Callable[..., Fraction]] = {
    "greatest": lambda option: -_size(option.only),
    "least": lambda option: _size(option.only),
    "closest": lambda option, n: abs(_size(option.only) - n),
    "cheapest": lambda option: _unit_price(option),
}


class _UnclearError(Exception):
    """An option, or the question, is not of the kind that a test needs."""


def rounded(value: Fraction, step: Fraction) -> Fraction:
    """Halves go away from zero, as at school."""
    return math.floor(abs(value) / step + Fraction(1, 2)) * step * (-1 if value < 0 else 1)


def passing_option(plain: str, options: Sequence[Option], language: Language) -> Option | None:
    """The one option that passes the question's tests, if every word of it is understood."""
    words = language.part(OptionWords)
    if named := named_kind(plain, options, language):
        return named
    if not re.search(f"{words.picking} | {words.estimate}", plain.lower(), re.VERBOSE):
        return None
    try:
        tests, negated = _read_tests(plain, language)
        kept = list(options)
        if filters := [test for test in tests if test[0] not in _RANKINGS]:
            kept = [o for o in kept if all(_passes(o, *test) for test in filters) != negated]
        for name, given in (test for test in tests if test[0] in _RANKINGS):
            if (negated and not filters) or len({_kind(option.only) for option in kept}) != 1:
                return None
            keys = [_RANKINGS[name](option, *map(_size, given)) for option in kept]
            kept = [option for option, key in zip(kept, keys, strict=True) if key == min(keys)]
    except (_UnclearError, NeurosymError, ArithmeticError):
        return None
    return kept[0] if tests and len(kept) == 1 else None


def _read_tests(plain: str, language: Language) -> tuple[list[tuple[str, list[Figure]]], bool]:
    words = language.part(OptionWords)
    figures = [f for f in read_figures(plain, language) if not _is_pronoun(f, plain, words)]
    text = plain.lower().replace("@", " ")
    for figure in reversed(figures):
        text = f"{text[: figure.start]}@{text[figure.end :]}"
    text = " ".join(text.split())
    if len(figures) == 1 and re.search(words.in_equal_groups, text, re.VERBOSE):
        return [("multiple", figures)], bool(re.search(words.negation, text, re.VERBOSE))
    negated = len(re.findall(words.negation, text, re.VERBOSE)) % 2 == 1
    shown = [figure for figure in figures if figure.statement]
    if len(shown) == 1 and re.search(words.restating, text, re.VERBOSE):
        if not _is_relation(shown[0].statement):
            return [("equal", shown)], negated
        solution = solve_by_rule(plain[shown[0].start : shown[0].end], language)
        if solution and isinstance(solution.answer, Fraction):
            return [("true", [Figure(0, 0, solution.answer)])], negated
    numbers = [figure for figure in figures if figure.kind is not MentionKind.IMPLIED]
    if len(shown) == 1 and numbers == shown and re.search(words.estimate, text, re.VERBOSE):
        return [("closest", shown)], negated
    tests = []
    for name, pattern in words.tests.items():
        while found := re.search(rf"(?<![a-z])(?:{pattern})(?![a-z])", text, re.VERBOSE):
            first = text.count("@", 0, found.start())
            taken = slice(first, first + found[0].count("@"))
            tests.append((name, figures[taken]))
            del figures[taken]
            text = f"{text[: found.start()]} {text[found.end() :]}"
    # The maths that a question is about may stand on a line of its own.
    for name, given in tests:
        if name in ("equal", "satisfies") and not given and figures:
            given.append(figures.pop())
    rest = re.sub(words.filler, "", re.sub(words.negation, " ", text, flags=re.X), flags=re.X)
    if figures or any(map(str.isalnum, rest)):
        raise _UnclearError
    return tests, negated


def _is_pronoun(figure: Figure, plain: str, words: OptionWords) -> bool:
    """The "one" of "which one", and the "pair" of "which pair", are no numbers."""
    is_word = re.match(words.pronoun, plain[figure.start :].lower(), re.VERBOSE)
    return bool(is_word) or figure.kind is MentionKind.MULTIPLIER


def _passes(option: Option, name: str, given: list[Figure]) -> bool:
    if name in _OF_A_LIST:
        if len(option.figures) < 2:
            raise _UnclearError
        return _OF_A_LIST[name](list(map(_size, option.figures)), *map(_size, given))
    if name in _OF_A_NUMBER:
        figures = [option.only] if option.only or not option.figures else option.figures
        return all(_OF_A_NUMBER[name](_size(figure), *map(_size, given)) for figure in figures)
    if name in ("rational", "irrational"):
        return _is_irrational(option) == (name == "irrational")
    if name in LAWS and option.statement and option.statement.signs == ("=",):
        return LAWS[name](*option.statement.sides)
    if name == "fact family" and _is_relation(option.statement):
        family = given[0].statement
        if family is None or family.letters:
            raise _UnclearError
        same = numbers_in(option.statement) == numbers_in(family)
        return same and _holds_for(option.statement, [])
    if name == "simplest":
        if not (found := re.search(r"(\d+)[/:](\d+)", option.text)):
            raise _UnclearError
        return math.gcd(*map(int, found.groups())) == 1
    if name == "in primes":
        return _is_in_primes(option, _size(given[0]))
    if name == "equal" and not given and len(option.figures) > 1:
        return all(all(_are_equal(*pair)) for pair in pairwise(option.figures))
    if name == "equal" and given:
        return all(_are_equal(option.only, given[0]))
    if name == "satisfies" and given and _is_relation(given[0].statement):
        return _holds_for(given[0].statement, [_size(figure) for figure in option.figures])
    if name in ("true", "satisfies") and _is_relation(option.statement):
        return _holds_for(option.statement, list(map(_assigned, given)))
    raise _UnclearError


def _are_equal(figure: Figure | None, other: Figure) -> Iterator[bool]:
    if figure is None or _is_relation(figure.statement) or _is_relation(other.statement):
        raise _UnclearError
    letters = sorted({n for f in (figure, other) if f.statement for n in f.statement.letters})
    if not letters:
        if bool(figure.unit) != bool(other.unit):
            raise _UnclearError
        yield _size(figure) == _size(other) and _kind(figure) == _kind(other)
    for trial in _TRIALS if letters else ():
        values = {letter: trial**power + power for power, letter in enumerate(letters, 1)}
        if (value := figure.at(values)) is None:
            raise _UnclearError
        yield value == other.at(values)


def _holds_for(statement: Statement | None, values: list[Fraction]) -> bool:
    if statement is None or len(statement.letters) != len(values):
        raise _UnclearError
    return holds(statement, dict(zip(sorted(statement.letters), values, strict=True)))


def _assigned(figure: Figure) -> Fraction:
    """The 4 of "x = 4"."""
    if figure.statement and figure.statement.signs == ("=",):
        last = figure.statement._replace(sides=figure.statement.sides[1:], signs=())
        return _size(figure._replace(value=figure._replace(statement=last).at({})))
    return _size(figure)


def _is_relation(statement: Statement | None) -> bool:
    return statement is not None and bool(statement.signs)


def _size(figure: Figure | None) -> Fraction:
    if figure is None or figure.value is None:
        raise _UnclearError
    return figure.value * (figure.unit.size if figure.unit else 1)


def _kind(figure: Figure | None) -> object:
    return figure and figure.unit and figure.unit.kind


def _whole(number: Fraction) -> int:
    if number.denominator != 1 or not 0 < number <= _LARGEST_TO_FACTOR:
        raise _UnclearError
    return int(number)


def _factors(number: int) -> set[int]:
    small = [n for n in range(1, math.isqrt(number) + 1) if number % n == 0]
    return {*small, *(number // n for n in small)}


def _place_worth(number: Fraction) -> Fraction:
    """Of its first digit."""
    return Fraction(10) ** to_digits(number).adjusted()


def _is_irrational(option: Option) -> bool:
    if "..." in option.text or "…" in option.text:
        raise _UnclearError
    if re.fullmatch(r"-?\d*π(?:/\d+)?", option.text):
        return True
    # A root that does not come out is kept to far more digits than anyone prints.
    return _size(option.only).denominator > 10**20


def _count_factors(number: Fraction) -> int:
    return len(_factors(_whole(number))) if number.denominator == 1 and number > 0 else 0


def _is_in_primes(option: Option, number: Fraction) -> bool:
    bases = re.findall(r"(?<![\^\d])[0-9]+", option.text)
    are_prime = all(_count_factors(Fraction(base)) == 2 for base in bases)
    return _size(option.only) == number and are_prime and "+" not in option.text


def _unit_price(option: Option) -> Fraction:
    prices = [figure for figure in option.figures if figure.unit and figure.unit.is_money]
    amounts = [figure for figure in option.figures if figure not in prices]
    if len(prices) != 1 or len(amounts) != 1:
        raise _UnclearError
    return _size(prices[0]) / _size(amounts[0])
