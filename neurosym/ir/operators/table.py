"""The table of operators: one entry gives an operator's types, value, wording and Python."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import partial

from neurosym.errors import OperatorError
from neurosym.ir.budget import ITEM_COST, Budget, bit_size, size_factor
from neurosym.ir.operators import arithmetic, lists, orderings, puzzles
from neurosym.ir.operators.operands import brief
from neurosym.ir.values import Value, checked


class Kind(StrEnum):
    NUMBER = "number"
    LABEL = "label"
    SCALAR = "scalar"  # a number or a label
    LIST = "list"
    ANY = "any"  # one item if exactly one is found, and otherwise a list


@dataclass(frozen=True)
class Operator:
    """A one-way function. `wording` and `python` are templates over its operands.

    `python` may call the functions of `python_helpers`. In it `{0:int}` is the operand as an int,
    `{0:index}` that less one, `{0:place}` ten to the power of that, and `{0:search}` the loop that
    tries every value in an equation. `shortcut` is a test and a plainer template, for use when the
    last operand is a constant that passes the test. A variadic operator takes any number of its
    one kind of operand, and its templates see them joined as `{0}`.
    """

    name: str
    operands: tuple[Kind, ...]
    result: Kind
    function: Callable[..., Value]  # takes a Budget, then the operands
    noun: str  # names the result in a generated program
    wording: str
    python: str
    shortcut: tuple[Callable[[Fraction], bool], str] | None = None
    variadic: bool = False
    keeps_order: bool = False  # the result depends on the whole order of its list
    largest: int | None = None  # for an equation solver, the most that a capital can be
    finds_unknown: bool = False  # several results mean that the facts do not fix one
    in_trees: bool = True  # one of DMath's 50

    def describe(self, operands: Sequence[str]) -> str:
        """
        >>> OPERATORS["mod"].describe(["7", "2"])
        'the remainder of 7 ÷ 2'
        """
        filled = [", ".join(operands)] if self.variadic else operands
        return self.wording.format(*map(_Words, filled))


class _Words(str):
    """An operand in a wording: `{0:nth}` is "2nd " (nothing for 1), and `{0:place}` a step."""

    def __format__(self, form: str) -> str:
        n = int(self) if self.isdecimal() and len(self) < 9 else None
        if form == "nth":
            is_irregular = n is not None and not 10 < n % 100 < 14
            ending = {"1": "st", "2": "nd", "3": "rd"}.get(self[-1] if is_irregular else "", "th")
            return "" if n == 1 else f"{str(self)}{ending} "
        if form == "place":
            step = 10 ** (n - 1) if n and n < 10 else f"10^({str(self)} − 1)"
            return "a whole number" if n == 1 else f"a multiple of {step}"
        return str(self)


def _free(function: Callable[..., Value]) -> Callable[..., Value]:
    """For a function that costs no more than `apply_operator` charges for any call."""
    return lambda budget, *operands: function(*operands)


N, W, S, L, ANY = Kind.NUMBER, Kind.LABEL, Kind.SCALAR, Kind.LIST, Kind.ANY

# fmt: off
_TABLE = (
    Operator("add", (N, N), N, _free(operator.add), "total", "{0} + {1}", "{0} + {1}"),
    Operator("sub", (N, N), N, _free(operator.sub), "difference", "{0} − {1}", "{0} - {1}"),
    Operator("mul", (N, N), N, _free(operator.mul), "product", "{0} × {1}", "{0} * {1}"),
    Operator("div", (N, N), N, _free(lambda a, b: a / arithmetic.divisor(b)),
             "quotient", "{0} ÷ {1}", "Fraction({0}, {1})"),
    Operator("fdiv", (N, N), N, _free(lambda a, b: Fraction(a // arithmetic.divisor(b))),
             "whole_times", "the whole part of {0} ÷ {1}", "{0} // {1}"),
    Operator("mod", (N, N), N, _free(lambda a, b: a % arithmetic.divisor(b)),
             "remainder", "the remainder of {0} ÷ {1}", "{0} % {1}"),
    Operator("pow", (N, N), N, arithmetic.power,
             "power", "{0} to the power {1}", "real_power({0}, {1})",
             (lambda n: n >= 0 and n.denominator == 1, "{0} ** {1}")),
    Operator("abs", (N,), N, _free(abs), "magnitude", "the magnitude of {0}", "abs({0})"),
    Operator("ceil", (N, N), N, arithmetic.round_up,
             "rounded_up", "{0} rounded up to {1:place}",
             "math.ceil(Fraction({0}, {1:place})) * {1:place}",
             (lambda place: place == 1, "math.ceil({0})")),
    Operator("floor", (N, N), N, arithmetic.round_down,
             "rounded_down", "{0} rounded down to {1:place}",
             "{0} // {1:place} * {1:place}", (lambda place: place == 1, "math.floor({0})")),
    Operator("round", (N, N), N, arithmetic.round_nearest,
             "rounded", "{0} rounded to {1} decimals", "round_half_up({0}, {1:int})"),
    Operator("comb", (N, N), N, arithmetic.combinations,
             "selections", "the ways to pick {1} of {0}", "math.comb({0:int}, {1:int})"),
    Operator("perm", (N, N), N, arithmetic.permutations,
             "line_ups", "the ways to pick {1} of {0} in order", "math.perm({0:int}, {1:int})"),
    Operator("gcd", (N, N), N, _free(arithmetic.gcd), "common_divisor",
             "the greatest common divisor of {0} and {1}", "math.gcd({0:int}, {1:int})"),
    Operator("lcm", (N, N), N, _free(arithmetic.lcm), "common_multiple",
             "the least common multiple of {0} and {1}", "math.lcm({0:int}, {1:int})"),

    Operator("list", (S,), L, _free(lambda *items: items),
             "items", "the list [{0}]", "[{0}]", variadic=True),
    Operator("list_arange", (N, N, N), L, lists.arange,
             "numbers", "the numbers from {0} to {1} in steps of {2}",
             "list(range({0:int}, {1:int} + 1, {2:int}))"),
    Operator("list_odd", (N, N), L, lists.odds, "odds", "the odd numbers from {0} to {1}",
             "[n for n in range({0:int}, {1:int} + 1) if n % 2 == 1]"),
    Operator("list_even", (N, N), L, lists.evens, "evens", "the even numbers from {0} to {1}",
             "[n for n in range({0:int}, {1:int} + 1) if n % 2 == 0]"),
    Operator("list_get_divisor", (N,), L, lists.divisors,
             "divisors", "the divisors of {0}", "divisors_of({0:int})"),
    Operator("list_get_perm", (L, N), L, partial(lists.arrangements, reuse=False),
             "arrangements", "every way to line up {1} of {0}",
             "numerals(itertools.permutations({0}, {1:int}))", keeps_order=True),
    Operator("list_get_product", (L, N), L, partial(lists.arrangements, reuse=True),
             "arrangements", "every way to line up {1} of {0} with repeats",
             "numerals(itertools.product({0}, repeat={1:int}))", keeps_order=True),
    Operator("gen_possible_list", (W,), L, puzzles.fitting_numbers,
             "candidates", "the numbers that fit {0}", "numbers_like({0})"),

    Operator("list_max", (L, N), S, partial(lists.ranked, descending=True),
             "largest", "the {1:nth}largest of {0}",
             "sorted({0})[-{1:int}]", (lambda k: k == 1, "max({0})")),
    Operator("list_min", (L, N), S, partial(lists.ranked, descending=False),
             "smallest", "the {1:nth}smallest of {0}",
             "sorted({0})[{1:index}]", (lambda k: k == 1, "min({0})")),
    Operator("list_sum", (L,), N, lists.total, "total", "the sum of {0}", "sum({0})"),
    Operator("list_mean", (L,), N, lists.mean,
             "mean", "the mean of {0}", "Fraction(sum({0}), len({0}))"),
    Operator("list_len", (L,), N, _free(lambda items: Fraction(len(items))),
             "how_many", "the number of items in {0}", "len({0})"),
    Operator("list_get", (L, N), S, _free(lists.item_at),
             "chosen", "item {1} of {0}", "{0}[{1:index}]"),
    Operator("list_index", (L, S), N, lists.position_of,
             "position", "the position of {1} in {0}", "{0}.index({1}) + 1"),
    Operator("list_find_num", (L, S), N, lists.count_of,
             "occurrences", "how often {1} is in {0}", "{0}.count({1})"),

    Operator("list_more", (L, N), L, partial(lists.compared, holds=operator.gt),
             "above", "the items of {0} above {1}",
             "[n for n in {0} if n > {1}]", keeps_order=True),
    Operator("list_less", (L, N), L, partial(lists.compared, holds=operator.lt),
             "below", "the items of {0} below {1}",
             "[n for n in {0} if n < {1}]", keeps_order=True),
    Operator("list_more_equal", (L, N), L, partial(lists.compared, holds=operator.ge),
             "at_least", "the items of {0} that are at least {1}",
             "[n for n in {0} if n >= {1}]", keeps_order=True),
    Operator("list_less_equal", (L, N), L, partial(lists.compared, holds=operator.le),
             "at_most", "the items of {0} that are at most {1}",
             "[n for n in {0} if n <= {1}]", keeps_order=True),
    Operator("list_divisible", (L, N), L, partial(lists.with_remainder, remainder=Fraction(0)),
             "multiples", "the multiples of {1} in {0}",
             "[n for n in {0} if n % {1} == 0]", keeps_order=True),
    Operator("list_divide_and_remain", (L, N, N), L, lists.with_remainder,
             "with_remainder", "the items of {0} that leave {2} when divided by {1}",
             "[n for n in {0} if n % {1} == ({2} if {2} >= 0 else {2} + {1})]",
             (lambda remainder: remainder >= 0, "[n for n in {0} if n % {1} == {2}]"),
             keeps_order=True),
    Operator("list_search_fixed_digit", (L, N, N), L, lists.with_digit,
             "with_digit", "the items of {0} with {2} in the place worth {1}",
             "[n for n in {0} if abs(n) // {1} % 10 == {2}]", keeps_order=True),

    Operator("set_union", (L, L), L, partial(lists.as_sets, combine=operator.or_),
             "in_either", "the items in {0} or {1}", "distinct({0} + {1})", keeps_order=True),
    Operator("set_intersect", (L, L), L, partial(lists.as_sets, combine=operator.and_),
             "in_both", "the items in both {0} and {1}",
             "distinct(filter(set({1}).__contains__, {0}))", keeps_order=True),
    Operator("set_difference", (L, L), L, partial(lists.as_sets, combine=operator.sub),
             "left_over", "the items of {0} that are not in {1}",
             "distinct(itertools.filterfalse(set({1}).__contains__, {0}))", keeps_order=True),

    Operator("list2num", (L,), S, lists.join,
             "numeral", "{0} written as one", "joined({0})", keeps_order=True),
    Operator("num2list", (N,), L, lists.digits,
             "digits", "the digits of {0}", "[int(digit) for digit in str({0})]"),
    Operator("list_num2sum", (L,), L, lists.digit_sums,
             "digit_sums", "the digit sum of each of {0}",
             "[sum(map(int, str(n))) for n in {0}]", keeps_order=True),

    Operator("list_cond_max_min", (L, L), L, orderings.order,
             "order", "an order of {0} from the greatest that fits {1}",
             "greatest_first({0}, {1})"),
    Operator("list_find_unk", (L, W, W), ANY, puzzles.hidden_digit,
             "hidden_digit", "the digit {2} of {1} in {0}",
             "one_or_all(int(str(n)[{1}.index({2})]) for n in {0})", finds_unknown=True),
    Operator("digit_unk_solver", (W, W), ANY, partial(puzzles.solve, largest=puzzles.LARGEST_DIGIT),
             "hidden_digit", "the digit {1} for which {0}",
             "one_or_all({0:search})", largest=puzzles.LARGEST_DIGIT, finds_unknown=True),
    Operator("num_unk_solver", (W, W), ANY, partial(puzzles.solve, largest=puzzles.LARGEST_UNKNOWN),
             "unknown", "the whole number {1}, up to 50, for which {0}",
             "one_or_all({0:search})", largest=puzzles.LARGEST_UNKNOWN, finds_unknown=True),

    Operator("factorial", (N,), N, lambda budget, n: arithmetic.permutations(budget, n, n),
             "line_ups", "{0} factorial", "math.factorial({0:int})", in_trees=False),
    Operator("list_median", (L,), N, lists.median,
             "median", "the median of {0}", "median_of({0})", in_trees=False),
    Operator("list_mode", (L,), ANY, lists.mode,
             "mode", "the mode of {0}", "modes_of({0})", in_trees=False),
    Operator("list_range", (L,), N, lists.spread,
             "spread", "the range of {0}", "max({0}) - min({0})", in_trees=False),
)
# fmt: on

OPERATORS: dict[str, Operator] = {entry.name: entry for entry in _TABLE}

_TYPES: dict[Kind, type | tuple[type, ...]] = {N: Fraction, W: str, S: (Fraction, str), L: tuple}
_NEEDS = {N: "a number", W: "a word", S: "a number or a word", L: "a list"}


def checked_operator(name: str, operands: Sequence[Value]) -> Operator:
    """The table's entry, if these operands are of the kinds that it takes."""
    entry = OPERATORS.get(name)
    if entry is None:
        raise OperatorError(f"there is no operator {brief(name)}")
    kinds = entry.operands * len(operands) if entry.variadic else entry.operands
    if len(kinds) != len(operands):
        raise OperatorError(f"{name} takes {len(kinds)} operand(s), not {len(operands)}")
    for place, (kind, operand) in enumerate(zip(kinds, operands, strict=True), 1):
        if not isinstance(operand, _TYPES[kind]):
            raise OperatorError(
                f"{name}: operand {place} must be {_NEEDS[kind]}, not {brief(operand)}"
            )
    return entry


def apply_operator(name: str, operands: Sequence[Value], budget: Budget | None = None) -> Value:
    """The operator's exact value. Raises OperatorError, or LimitError before the work is done.

    >>> apply_operator("list_max", [(Fraction(8), Fraction(3), Fraction(6)), Fraction(2)])
    Fraction(6, 1)
    """
    entry = checked_operator(name, operands)
    budget = Budget() if budget is None else budget
    bits = 0
    for operand in operands:
        if isinstance(operand, orderings.Ordering):
            if entry.keeps_order:
                operand.require_all()
        elif not isinstance(operand, str | tuple):
            bits = max(bits, bit_size(checked(operand)))
    budget.spend(ITEM_COST * size_factor(bits), name)
    try:
        result = entry.function(budget, *operands)
    except OperatorError as error:
        raise type(error)(error.cause, name) from None
    return result if isinstance(result, str | tuple) else checked(result)
