"""The operators that make, read and filter lists."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable
from fractions import Fraction

from neurosym.errors import OperatorError
from neurosym.ir.budget import ITEM_COST, Budget, bit_size, check_digits, size_factor
from neurosym.ir.operators.operands import (
    Items,
    brief,
    integers,
    numbers,
    plain,
    read_literal,
    whole,
)
from neurosym.ir.operators.orderings import Ordering
from neurosym.ir.operators.python_helpers import divisors_of, median_of, modes_of
from neurosym.ir.values import Scalar, checked


def arange(budget: Budget, first: Fraction, last: Fraction, step: Fraction) -> Items:
    start, stop = whole(first, "the first number"), whole(last, "the last number")
    stride = whole(step, "the step", 1)
    count = max(0, (stop - start) // stride + 1)
    each = (ITEM_COST + 2) * size_factor(max(bit_size(first), bit_size(last)))
    budget.spend(count * each, "the range")
    return tuple(map(Fraction, range(start, stop + 1, stride)))


def odds(budget: Budget, first: Fraction, last: Fraction) -> Items:
    return arange(budget, Fraction(whole(first, "the first number") | 1), last, Fraction(2))


def evens(budget: Budget, first: Fraction, last: Fraction) -> Items:
    return arange(budget, first + whole(first, "the first number") % 2, last, Fraction(2))


def divisors(budget: Budget, number: Fraction) -> Items:
    n = whole(number, "the number", 1)
    budget.spend(math.isqrt(n), "finding the divisors")
    return tuple(map(Fraction, divisors_of(n)))


def arrangements(budget: Budget, items: Items, length: Fraction, *, reuse: bool) -> Items:
    k = whole(length, "the number of items picked", 1)
    if not items or (k > len(items) and not reuse):
        return ()
    texts = _texts(budget, items)
    width = k * max(map(len, texts))
    check_digits(width, "each arrangement")
    # Past 64 places the count is beyond any budget, unless there is only one item.
    count = len(texts) ** min(k, 64) if reuse else math.perm(len(texts), min(k, 64))
    all_digits = all(text.isascii() and text.isdigit() for text in texts)
    each = (ITEM_COST + 2 if all_digits else 12 * ITEM_COST) * size_factor(4 * width) + k // 8
    budget.spend(count * each, "listing the arrangements")
    rows = itertools.product(texts, repeat=k) if reuse else itertools.permutations(texts, k)
    kept = (text for text in map("".join, rows) if not text.startswith("0"))
    return tuple(map(Fraction, map(int, kept)) if all_digits else map(read_literal, kept))


def _texts(budget: Budget, items: Items) -> list[str]:
    keys = plain(items, budget, passes=2)
    if Fraction in set(map(type, keys)):
        whole(next(x for x in keys if isinstance(x, Fraction)), "a number that is joined")
    return list(map(str, keys))


def join(budget: Budget, items: Items) -> Scalar:
    if not items:
        raise OperatorError("the list is empty")
    check_digits(len(items), "the joined items")
    texts = _texts(budget, items)
    width = sum(map(len, texts))
    check_digits(width, "the joined items")
    budget.spend(10 * size_factor(4 * width), "joining the items")
    return read_literal("".join(texts))


def digits(budget: Budget, number: Fraction) -> Items:
    n = whole(number, "the number", 0)
    budget.spend(2 * n.bit_length(), "listing the digits")
    return tuple(Fraction(int(digit)) for digit in str(n))


def digit_sums(budget: Budget, items: Items) -> Items:
    keys = integers(items, budget)
    whole(Fraction(min(keys, default=0)), "each item", 0)
    bits = max(keys, default=0).bit_length()
    budget.spend(len(keys) * (2 * ITEM_COST + bits // 4), "adding the digits")
    return tuple(Fraction(sum(map(int, str(n)))) for n in keys)


def _position(items: Items, position: Fraction) -> int:
    k = whole(position, "the position", 1)
    if k > len(items):
        raise OperatorError(f"{brief(items)} has no position {brief(position)}")
    return k - 1


def ranked(budget: Budget, items: Items, position: Fraction, *, descending: bool) -> Scalar:
    index = _position(items, position)
    keys: list = plain(items, budget, passes=1 + len(items).bit_length() // 6 if index else 1)
    types = set(map(type, keys))
    if str in types and len(types) > 1:
        raise OperatorError("words and numbers cannot be ranked together")
    if index:
        found = sorted(keys, reverse=descending)[index]
    else:
        found = max(keys) if descending else min(keys)
    return found if isinstance(found, str) else Fraction(found)


def total(budget: Budget, items: Items) -> Fraction:
    keys = numbers(items, budget)
    result = Fraction(sum(x for x in keys if isinstance(x, int)))
    for x in keys:
        if not isinstance(x, int):
            # Denominators grow as the sum goes on, so its cost cannot be known at the start.
            budget.spend(2 * ITEM_COST * size_factor(bit_size(result)), "the sum")
            result = checked(result + x)
    return result


def mean(budget: Budget, items: Items) -> Fraction:
    if not items:
        raise OperatorError("an empty list has no mean")
    return total(budget, items) / len(items)


def median(budget: Budget, items: Items) -> Fraction:
    if not items:
        raise OperatorError("an empty list has no median")
    return median_of(list(numbers(items, budget, passes=1 + len(items).bit_length() // 6)))


def spread(budget: Budget, items: Items) -> Fraction:
    if not items:
        raise OperatorError("an empty list has no range")
    keys = numbers(items, budget, passes=2)
    return Fraction(max(keys) - min(keys))


def mode(budget: Budget, items: Items) -> Scalar | Items:
    distinct = _by_key(budget, items)
    if len(distinct) == len(items) != 1:
        raise OperatorError("no item is repeated, so there is no mode")
    found = modes_of(plain(items, budget, passes=6))
    return tuple(distinct[key] for key in found) if isinstance(found, list) else distinct[found]


def item_at(items: Items, position: Fraction) -> Scalar:
    index = _position(items, position)
    if isinstance(items, Ordering):
        items.require_place(index)
    return items[index]


def _key(item: Scalar) -> int | Scalar:
    return item if isinstance(item, str) or item.denominator != 1 else item.numerator


def _key_cost(item: Scalar) -> int:
    """Comparing with a fraction is slow even where the list's own items are ints."""
    key = _key(item)
    return 2 * ITEM_COST * size_factor(bit_size(key)) if isinstance(key, Fraction) else 1


def position_of(budget: Budget, items: Items, item: Scalar) -> Fraction:
    try:
        index = plain(items, budget, _key_cost(item)).index(_key(item))
    except ValueError:
        raise OperatorError(f"{brief(item)} is not in the list") from None
    if isinstance(items, Ordering):
        items.require_name(item)
    return Fraction(index + 1)


def count_of(budget: Budget, items: Items, item: Scalar) -> Fraction:
    return Fraction(plain(items, budget, _key_cost(item)).count(_key(item)))


def _keep(items: Items, wanted: Iterable[bool]) -> Items:
    return tuple(itertools.compress(items, wanted))


def compared(budget: Budget, items: Items, bound: Fraction, *, holds: Callable) -> Items:
    keys = numbers(items, budget, _key_cost(bound))
    return _keep(items, map(holds, keys, itertools.repeat(_key(bound))))


def with_remainder(budget: Budget, items: Items, divisor: Fraction, remainder: Fraction) -> Items:
    n, r = whole(divisor, "the divisor"), whole(remainder, "the remainder")
    if not n:
        raise OperatorError("cannot divide by zero")
    r += n if r < 0 else 0
    return _keep(
        items, (x % n == r for x in integers(items, budget, 1 + size_factor(bit_size(divisor))))
    )


def with_digit(budget: Budget, items: Items, place: Fraction, digit: Fraction) -> Items:
    worth, d = whole(place, "the place", 1), whole(digit, "the digit")
    if str(worth).rstrip("0") != "1":
        raise OperatorError(f"the place must be 1, 10, 100 and so on, not {brief(place)}")
    return _keep(items, (abs(x) // worth % 10 == d for x in integers(items, budget, passes=2)))


def as_sets(budget: Budget, left: Items, right: Items, *, combine: Callable) -> Items:
    a, b = _by_key(budget, left), _by_key(budget, right)
    wanted = combine(a.keys(), b.keys())
    both = a | b
    keys = [key for key in both if key in wanted]
    if str not in set(map(type, keys)):
        keys.sort()
    return tuple(both[key] for key in keys)


def _by_key(budget: Budget, items: Items) -> dict:
    keys: list = plain(items, budget, passes=6)
    # Python hashes numbers modulo 2**61 - 1, so a range of larger ones can all collide.
    if len(keys) > 100 and any(not isinstance(x, str) and abs(x) >= 2**60 for x in keys):
        budget.spend(len(keys) ** 2, "comparing the lists")
    return dict(zip(keys, items, strict=True))
