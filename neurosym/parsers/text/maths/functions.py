"""The named functions of written maths, each spelt out in the graph's operators."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.operators.operands import whole
from neurosym.ir.values import format_readable
from neurosym.parsers.text.maths.expressions import (
    Call,
    Expression,
    call,
    is_percent,
    letters_of,
    negative,
    number_of,
)

_MOST_TERMS = 100


def root(of: Expression, degree: Fraction) -> Expression:
    n = whole(degree, "the degree of a root", 2)
    if n % 2 and not letters_of(of) and number_of(of) < 0:
        return negative(call("pow", negative(of), 1 / degree))
    return call("pow", of, 1 / degree)


def series(before: list[Expression], after: list[Expression]) -> Expression:
    """The sum that `before + … + after` stands for."""
    head, tail = list(map(number_of, before)), list(map(number_of, after))
    if len(head) < 2 or not tail or head[0] == head[1]:
        raise OperatorError("the terms do not show what is left out")
    step = head[1] - head[0]
    count = (tail[-1] - head[0]) / step + 1
    is_even = all(b - a == step for run in (head, tail) for a, b in zip(run, run[1:], strict=False))
    if is_even and count.denominator == 1 and count >= len(head) + len(tail):
        if step.denominator == head[0].denominator == 1 and count <= 1000:
            ends = (before[0], after[-1]) if step > 0 else (after[-1], before[0])
            return call("list_sum", call("list_arange", *ends, abs(step)))
        terms = call("add", call("div", call("sub", after[-1], before[0]), step), 1)
        return call("div", call("mul", call("add", before[0], after[-1]), terms), 2)
    if len(head) > 2 and head[0]:
        powers = [head[0] * (head[1] / head[0]) ** i for i in range(_MOST_TERMS)]
        if tail[-1] in powers[len(head) :]:
            powers = powers[: powers.index(tail[-1]) + 1]
            if powers[: len(head)] == head and powers[-len(tail) :] == tail:
                hidden = powers[len(head) : -len(tail)]
                return call("list_sum", call("list", *before, *hidden, *after))
    raise OperatorError("the terms do not show what is left out")


def prime_factors(n: int, largest: int = 10**10) -> list[int]:
    """
    >>> prime_factors(60)
    [2, 2, 3, 5]
    """
    if n > largest:
        raise LimitError(f"numbers are factored up to {largest:,}")
    factors, trial = [], 2
    while trial * trial <= n:
        if n % trial:
            trial += 1
        else:
            factors.append(trial)
            n //= trial
    return factors + [n] * (n > 1)


def _items(*operands: Expression) -> Expression:
    """Several numbers, or one list."""
    if len(operands) > 1:
        return call("list", *operands)
    if isinstance(operands[0], Call) and operands[0].op in LISTS:
        return operands[0]
    raise OperatorError("this needs several numbers")


def _chain(op: str, first: Expression, second: Expression, *rest: Expression) -> Expression:
    return reduce(partial(call, op), (second, *rest), first)


def _digit(number: Expression, place: Expression) -> Expression:
    return call("mod", call("fdiv", _size(number), place), 10)


def _size(number: Expression) -> Expression:
    return call("abs", number) if number_of(number) < 0 else number


def _place_of(digit: Expression, number: Expression) -> Fraction:
    units, _, decimals = format_readable(abs(number_of(number))).partition(".")
    digits, wanted = units + decimals, str(number_of(digit))
    if len(wanted) > 1 or digits.count(wanted) != 1 or not digits.isdecimal():
        raise OperatorError("the digit does not stand once in the number")
    return Fraction(10) ** (len(units) - 1 - digits.index(wanted))


def _primes(number: Expression) -> Expression:
    return call("list", *prime_factors(whole(number_of(number), "the number", 2)))


def _whole_quotient(dividend: Expression, divisor: Expression) -> Expression:
    if number_of(dividend).denominator == number_of(divisor).denominator == 1:
        return call("fdiv", dividend, divisor)
    return call("div", dividend, divisor)


def _mean(*operands: Expression) -> Expression:
    if letters_of(*operands):  # A list is worked out forwards only.
        return call("div", _chain("add", *operands), len(operands))
    return call("list_mean", _items(*operands))


def _exact_quotient(dividend: Expression, divisor: Expression) -> Expression:
    """How many tens are in 345? Some books say 4 and some 34, so only 340 is answered."""
    if number_of(dividend) % number_of(divisor):
        raise OperatorError("this does not divide exactly")
    return call("div", dividend, divisor)


def _shifted(op: str, amount: Expression, by: Expression) -> Expression:
    """A change by a percentage is that share of the amount."""
    return call(op, amount, call("mul", by, amount) if is_percent(by) else by)


def _sorted(op: str, *operands: Expression) -> Expression:
    items = _items(*operands)
    return call("list", *(call(op, items, rank + 1) for rank in range(len(operands))))


def _ranked(op: str, rank: Expression, *operands: Expression) -> Expression:
    return call(op, _items(*operands), rank)


LISTS = ("list", "list_arange", "list_get_divisor", "set_intersect", "set_union", "num2list")
FUNCTIONS: dict[str, Callable[..., Expression]] = {
    "sqrt": lambda x: root(x, Fraction(2)),
    "cbrt": lambda x: root(x, Fraction(3)),
    "root": lambda x, degree: root(x, number_of(degree)),
    "abs": lambda x: call("abs", x),
    **dict.fromkeys(("gcd", "gcf", "hcf"), partial(_chain, "gcd")),
    "lcm": partial(_chain, "lcm"),
    "product": partial(_chain, "mul"),
    "total": lambda *xs: _chain("add", *xs) if len(xs) > 1 else call("list_sum", _items(*xs)),
    "count": lambda x: call("list_len", _items(x)),
    "max": lambda *xs: call("list_max", _items(*xs), 1),
    "min": lambda *xs: call("list_min", _items(*xs), 1),
    "nthmax": partial(_ranked, "list_max"),
    "nthmin": partial(_ranked, "list_min"),
    "ascending": partial(_sorted, "list_min"),
    "descending": partial(_sorted, "list_max"),
    "mean": _mean,
    "median": lambda *xs: call("list_median", _items(*xs)),
    "mode": lambda *xs: call("list_mode", _items(*xs)),
    "range": lambda *xs: call("list_range", _items(*xs)),
    "raise": partial(_shifted, "add"),
    "lower": partial(_shifted, "sub"),
    "exactly": _exact_quotient,
    "quotient": _whole_quotient,
    "factors": lambda n: call("list_get_divisor", n),
    "common": lambda *ns: _chain("set_intersect", *(call("list_get_divisor", n) for n in ns)),
    "multiples": lambda n, count: call("list_arange", n, call("mul", n, count), n),
    "factorise": _primes,
    "primes": lambda n: call("set_union", _primes(n), call("list")),
    "digits": lambda n: call("num2list", n),
    "digit": _digit,
    "worth": lambda digit, number: call("mul", digit, _place_of(digit, number)),
    "lcd": lambda *xs: _chain("lcm", *map(_denominator, xs)),
}


def _denominator(fraction: Expression) -> Expression:
    if isinstance(fraction, Call) and fraction.op == "div":
        return fraction.operands[1]
    raise OperatorError("this is no fraction")


def apply_function(name: str, operands: list[Expression]) -> Expression:
    try:
        return FUNCTIONS[name](*operands)
    except TypeError:
        raise OperatorError(f"{name} does not take {len(operands)} numbers") from None
