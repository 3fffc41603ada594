"""Reads Python's list comprehensions as sketches over the list operators.

Two calls exist only until a function around them takes them in: `each` (a list with a number added
to every item) and `remainders`. No operator has those names, so a sketch that keeps one fails.
"""

from __future__ import annotations

import ast
from fractions import Fraction

from neurosym.training.alignment.sketches import ONE, ZERO, Reader, call
from neurosym.training.alignment.values import number_of
from neurosym.training.terms import Call, Constant, Term

_TWO = Constant(Fraction(2))
_BOUNDS = {
    ast.Gt: "list_more",
    ast.GtE: "list_more_equal",
    ast.Lt: "list_less",
    ast.LtE: "list_less_equal",
}


def read_comprehension(node: ast.ListComp | ast.GeneratorExp, read: Reader) -> Term:
    """Raises `ValueError` unless it has one loop and filters that operators can state."""
    match node.generators:
        case [ast.comprehension(target=ast.Name(id=name), iter=source, ifs=tests)]:
            pass
        case _:
            raise ValueError("Only one loop is read.")
    if not tests and (cards := _permuted(source)):
        return call("list_get_perm", read(cards), numeral_length(node.elt))
    tests = [part for test in tests for part in _conjuncts(test)]
    match node.elt:
        case ast.Name(id=item) if item == name:
            return _filtered(read(source), name, tests, read)
        case ast.BinOp(left=ast.Name(id=item), op=op, right=right) if item == name:
            if isinstance(op, ast.Mult) and isinstance(right, ast.Compare):
                return _filtered(read(source), name, [*tests, right], read)
            if isinstance(op, ast.Add | ast.Mod):
                held = "each" if isinstance(op, ast.Add) else "remainders"
                return call(held, _filtered(read(source), name, tests, read), read(right))
    raise ValueError("The items are worked on.")


def up_to(stop: Term) -> Term:
    """The last number of a range that stops before `stop`."""
    if isinstance(stop, Call) and stop.op == "add" and stop.args[1] == ONE:
        return stop.args[0]
    return call("sub", stop, ONE)


def numeral_length(numeral: ast.expr) -> Constant:
    """How many cards `100 * i[0] + 10 * i[1] + i[2]` lays side by side."""
    nodes = list(ast.walk(numeral))
    cards = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    numbers = {n.value for n in nodes if isinstance(n, ast.Constant) and n not in cards}
    if not cards or numbers != {10**place for place in range(1, len(cards))}:
        raise ValueError("The cards do not make one whole number.")
    return Constant(Fraction(len(cards)))


def _permuted(source: ast.expr) -> ast.expr | None:
    match source:
        case ast.Call(func=ast.Name(id="list"), args=[inner]):
            return _permuted(inner)
        case ast.Call(func=ast.Attribute(attr="permutations"), args=[cards, *_]):
            return cards
    return None


def _conjuncts(test: ast.expr) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]


def _filtered(items: Term, name: str, tests: list[ast.expr], read: Reader) -> Term:
    dividends: list[tuple[Term, Term]] = []
    for test in tests:
        if not isinstance(test, ast.Compare) or len(test.ops) > 1:
            raise ValueError("Only single comparisons filter.")
        sign, right = type(test.ops[0]), read(test.comparators[0])
        match test.left:
            case ast.Name(id=item) if item == name and sign in _BOUNDS:
                items = call(_BOUNDS[sign], items, right)
            case ast.BinOp(ast.Name(id=item), ast.Mod(), divisor) if item == name:
                items = _leaving(items, read(divisor), sign, right)
            case ast.BinOp(dividend, ast.Mod(), ast.Name(id=item)) if (item, sign) == (
                name,
                ast.Eq,
            ):
                dividends.append((read(dividend), right))
            case _:
                raise ValueError("No operator states the filter.")
    return _dividing(items, dividends) if dividends else items


def _leaving(items: Term, divisor: Term, sign: type, remainder: Term) -> Term:
    if divisor == _TWO and sign is ast.NotEq and remainder in (ZERO, ONE):
        sign, remainder = ast.Eq, ONE if remainder == ZERO else ZERO
    if sign is not ast.Eq:
        raise ValueError("No operator states the filter.")
    match items:
        case Call("list_arange", (start, stop, step)) if (divisor, step) == (_TWO, ONE):
            return call("list_even" if remainder == ZERO else "list_odd", start, stop)
    if remainder == ZERO:
        return call("list_divisible", items, divisor)
    return call("list_divide_and_remain", items, divisor, remainder)


def _dividing(items: Term, dividends: list[tuple[Term, Term]]) -> Term:
    """The items that divide each dividend and leave its remainder."""
    exact = [whole if left == ZERO else call("sub", whole, left) for whole, left in dividends]
    common = exact[0]
    for other in exact[1:]:
        common = call("gcd", common, other)
    divisors = call("list_get_divisor", common)
    # Which remainder is the larger depends on numbers that the model does not see.
    for left in dict.fromkeys(left for _, left in dividends if left != ZERO):
        divisors = call("list_more", divisors, left)
    match items:
        case Call("list_arange", (start, stop, step)) if start == step == ONE:
            if (number_of(stop) or 0) >= (number_of(common) or 0):
                return divisors
    return call("set_intersect", items, divisors)
