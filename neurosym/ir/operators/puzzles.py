"""Hidden digits and small unknown numbers, found by trying every value."""

from __future__ import annotations

import itertools
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from neurosym.errors import OperatorError
from neurosym.ir.budget import ITEM_COST, Budget, check_digits, size_factor
from neurosym.ir.nodes import COMPARISONS
from neurosym.ir.operators.equations import Equation, Side, capitals_of, read_equation
from neurosym.ir.operators.operands import Items, brief, integers, settle
from neurosym.ir.operators.python_helpers import numbers_like

LARGEST_DIGIT = 9
LARGEST_UNKNOWN = 50

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}


@dataclass(frozen=True)
class Puzzle:
    """An equation whose capitals each run from 0 to `largest`, and the capital that is asked."""

    equation: Equation
    asked: str
    largest: int

    def values_of(self, capital: str) -> range:
        """A capital that begins a numeral of several digits is not 0."""
        starts = (numeral.partition(".")[0] for numeral in self.equation.numerals)
        leads = any(len(start) > 1 and start[0] == capital for start in starts)
        return range(int(leads), self.largest + 1)

    def joins_text(self, numeral: str) -> bool:
        """Whether the numeral's place values depend on how long its unknown numbers are."""
        return self.largest > LARGEST_DIGIT and len(numeral) > 1 and bool(capitals_of(numeral))

    @property
    def cost(self) -> int:
        """The work of trying every assignment."""
        numerals = self.equation.numerals
        each = 2 + sum(self._numeral_cost(numeral) for numeral in numerals)
        if any(map(_has_fractions, self.equation.sides)):
            each += 2 * ITEM_COST * len(numerals)
        each += sum(map(_size, self.equation.sides))
        return each * (self.largest + 1) ** len(self.equation.capitals)

    def _numeral_cost(self, numeral: str) -> int:
        if self.joins_text(numeral):
            return 20 + len(numeral)
        return 0 if len(numeral) == 1 or numeral.isdigit() else 3


def _size(side: Side) -> int:
    return 0 if isinstance(side, str) else 1 + _size(side.left) + _size(side.right)


def _has_fractions(side: Side) -> bool:
    if isinstance(side, str):
        return "." in side
    return side.sign == "/" or _has_fractions(side.left) or _has_fractions(side.right)


def read_puzzle(text: str, asked: str, largest: int) -> Puzzle:
    equation = read_equation(text)
    _require_capital(asked, text)
    return Puzzle(equation, asked, largest)


def place_values(numeral: str) -> tuple[dict[str, int], int, int]:
    """What each capital is worth, what the digits add, and the power of ten to divide by.

    >>> place_values("A2.A")
    ({'A': 101}, 20, 10)
    """
    worth: dict[str, int] = {}
    known = 0
    for power, character in enumerate(reversed(numeral.replace(".", ""))):
        if character.isdigit():
            known += int(character) * 10**power
        else:
            worth[character] = worth.get(character, 0) + 10**power
    return worth, known, 10 ** len(numeral.partition(".")[2])


def solve(budget: Budget, text: str, asked: str, *, largest: int) -> Fraction | Items:
    """Tries every assignment; `compiler.searches` takes over where there are too many."""
    puzzle = read_puzzle(text, asked, largest)
    budget.spend(puzzle.cost, f"trying every value in {brief(text)}")
    equation = puzzle.equation
    first, *others = (_evaluator(puzzle, side) for side in equation.sides)
    links = [(COMPARISONS[sign], side) for sign, side in zip(equation.signs, others, strict=True)]

    def holds(values: tuple[int, ...]) -> bool:
        try:
            left = first(values)
            for compare, side in links:
                if not compare(left, left := side(values)):
                    return False
        except ZeroDivisionError:
            return False
        return True

    column = equation.capitals.index(asked)
    assignments = itertools.product(*map(puzzle.values_of, equation.capitals))
    return settle([values[column] for values in filter(holds, assignments)])


def _evaluator(puzzle: Puzzle, side: Side) -> Callable[[tuple[int, ...]], Any]:
    capitals = puzzle.equation.capitals
    if not isinstance(side, str):
        combine = _ARITHMETIC[side.sign]
        left, right = _evaluator(puzzle, side.left), _evaluator(puzzle, side.right)
        return lambda values: combine(left(values), right(values))
    if len(side) == 1 and side in capitals:
        return operator.itemgetter(capitals.index(side))
    if puzzle.joins_text(side):
        form = "".join(f"{{{capitals.index(c)}}}" if c in capitals else c for c in side)
        return lambda values: Fraction(form.format(*values))
    worth, known, scale = place_values(side)
    if not worth:
        constant = known if scale == 1 else Fraction(known, scale)
        return lambda values: constant
    weights = [worth.get(capital, 0) for capital in capitals]
    if scale == 1:
        return lambda values: sum(map(operator.mul, weights, values), known)
    return lambda values: Fraction(sum(map(operator.mul, weights, values), known), scale)


def _require_pattern(pattern: str) -> None:
    check_digits(len(pattern), "the pattern")
    if not re.fullmatch("[0-9A-Z]+", pattern):
        raise OperatorError(f"a pattern is made of digits and capitals, unlike {brief(pattern)}")


def _require_capital(capital: str, text: str) -> None:
    if len(capital) != 1 or not "A" <= capital <= "Z" or capital not in text:
        raise OperatorError(f"{brief(capital)} is not a capital of {brief(text)}")


def fitting_numbers(budget: Budget, pattern: str) -> Items:
    _require_pattern(pattern)
    each = 3 * ITEM_COST * size_factor(4 * len(pattern)) + len(pattern) // 4
    budget.spend(10 ** len(capitals_of(pattern)) * each, f"listing every {brief(pattern)}")
    return tuple(map(Fraction, numbers_like(pattern)))


def hidden_digit(budget: Budget, items: Items, pattern: str, capital: str) -> Fraction | Items:
    _require_pattern(pattern)
    _require_capital(capital, pattern)
    keys = integers(items, budget, passes=3)
    if any(n < 0 or len(str(n)) != len(pattern) for n in keys):
        raise OperatorError(f"each item must have as many digits as {brief(pattern)}")
    worth = 10 ** (len(pattern) - 1 - pattern.index(capital))
    return settle([n // worth % 10 for n in keys])
