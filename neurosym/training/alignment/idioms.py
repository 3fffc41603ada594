"""Reads the Python that Korean data sets write (choices, ranges, comprehensions) as sketches.

Only the common idioms are known, and each becomes what the stories write for it. Nothing is run.
"""

from __future__ import annotations

import ast

from neurosym.training.alignment.choices import read_choice
from neurosym.training.alignment.comprehensions import numeral_length, read_comprehension, up_to
from neurosym.training.alignment.sketches import ONE, ZERO, Reader, call, one_more
from neurosym.training.alignment.values import number_of
from neurosym.training.terms import Call, Constant, Term


def read_idiom(node: ast.expr, read: Reader) -> Term:
    """`read` gives the term of a part. Raises `ValueError` for Python that is not known."""
    match node:
        case ast.Constant(value=str() as label):
            return Constant(label)
        case ast.List(elts=items) if items:
            return Call("list", tuple(map(read, items)))
        case ast.IfExp():
            return read_choice(node, read)
        case ast.ListComp() | ast.GeneratorExp():
            return read_comprehension(node, read)
        case ast.Subscript(value=items, slice=index):
            return _item(items, index, read)
        case ast.Call(func=ast.Attribute(value=items, attr="index"), args=[item]):
            return _position(items, read(item), read)
        case ast.Call(func=ast.Attribute(value=items, attr="count"), args=[item]):
            return _occurrences(read(items), read(item))
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), keywords=[]):
            return _function(name, [read(arg) for arg in node.args])
    raise ValueError(type(node).__name__)


def as_one_operator(term: Call) -> Term:
    """Arithmetic that spells out an operator, such as n! / (n - k)!, as that operator."""
    match term:
        case Call("div", (Call("perm", (n, same)), Call("perm", (rest, again)))) if (
            n == same and rest == again
        ):
            if isinstance(rest, Call) and rest.op == "sub" and rest.args[0] == n:
                return call("perm", n, rest.args[1])
            if (chosen := number_of(call("sub", n, rest))) is not None:
                return call("perm", n, Constant(chosen))
        case Call("mul", (Call("comb", (n, k)), Call("perm", both))) if both == (k, k):
            return call("perm", n, k)
        case Call(
            "sub", (Call("sub", (count, Call("list_len", (Call("list_less") as less,)))), one)
        ):
            items = less.args[0]
            if one == ONE and number_of(count) == number_of(call("list_len", items)):
                return call("list_len", call("list_more", *less.args))
    return term


def _function(name: str, args: list[Term]) -> Term:
    match name, args:
        case "range", [stop]:
            return call("list_arange", ZERO, up_to(stop), ONE)
        case "range", [start, stop, *step] if len(step) < 2:
            return call("list_arange", start, up_to(stop), *(step or [ONE]))
        case "list", [items]:
            return items
        case "len" | "sum", [items]:
            return call(f"list_{name}", items)
        case "factorial", [n]:
            return call("perm", n, n)
        case "round", [amount, *decimals] if len(decimals) < 2:
            return call("round", amount, *(decimals or [ZERO]))
        case "int", [Call("div", operands)]:
            return call("fdiv", *operands)
        case "int", [amount]:
            return call("floor", amount, ONE)
    raise ValueError(name)


def extreme_of(name: str, items: Term) -> Term:
    """`max` or `min` of a list."""
    match items:
        case Call("each", (inner, extra)):
            return call("add", extreme_of(name, inner), extra)
        case Call("list_divisible", (Call("list_divisible", (Call("list_arange") as span, a)), b)):
            # A search from 1 or the larger number up to the product finds the least multiple.
            if name == "min" and span.args[1] in (call("mul", a, b), call("mul", b, a)):
                return call("lcm", *sorted((a, b), key=lambda n: number_of(n) or 0))
    return call(f"list_{name}", items, ONE)


def _sorted_items(node: ast.expr) -> tuple[ast.expr, str] | None:
    """What `sorted` is given, and the operator that counts from the front of its result."""
    match node:
        case ast.Call(func=ast.Name(id="sorted"), args=[items], keywords=[]):
            return items, "list_min"
        case ast.Call(
            func=ast.Name(id="sorted"),
            args=[items],
            keywords=[ast.keyword(arg="reverse", value=ast.Constant(value=True))],
        ):
            return items, "list_max"
    return None


def _item(items: ast.expr, index: ast.expr, read: Reader) -> Term:
    position = read(index)
    if ordered := _sorted_items(items):
        (inner, op), place = ordered, number_of(position)
        if place is None:
            raise ValueError("index")
        if place < 0:
            op = "list_min" if op == "list_max" else "list_max"
        return call(op, read(inner), Constant(-place if place < 0 else place + 1))
    match items:
        case ast.ListComp(generators=[ast.comprehension(iter=ast.List(elts=[cards]), ifs=[])]):
            ordered = _sorted_items(cards)
            if ordered and position == ZERO:
                numerals = call("list_get_perm", read(ordered[0]), numeral_length(items.elt))
                return call(ordered[1], numerals, ONE)
    match position:
        case Call("sub", (Call("list_index") as place_from_one, one)) if one == ONE:
            return call("list_get", read(items), place_from_one)
        case Call("sub", (Call("mod", (turn, _)), one)) if one == ONE:
            return _in_turn(read(items), turn)
    raise ValueError("index")


def _in_turn(items: Term, turn: Term) -> Term:
    """The item at a place in a list that repeats, or in `[a] * n + [b] * n` that does."""
    done = call("sub", turn, ONE)
    runs = _runs(items)
    if runs and len({length for _, length in runs}) == 1:
        items, done = Call("list", tuple(item for item, _ in runs)), call("fdiv", done, runs[0][1])
    return call("list_get", items, one_more(call("mod", done, call("list_len", items))))


def _runs(items: Term) -> list[tuple[Term, Term]]:
    match items:
        case Call("mul", (Call("list", (item,)), length)):
            return [(item, length)]
        case Call("add", (left, right)):
            return _runs(left) + _runs(right)
    return []


def _position(items: ast.expr, item: Term, read: Reader) -> Term:
    if ordered := _sorted_items(items):
        earlier = "list_less" if ordered[1] == "list_min" else "list_more"
        return call("list_len", call(earlier, read(ordered[0]), item))
    return call("sub", call("list_index", read(items), item), ONE)


def _occurrences(items: Term, item: Term) -> Term:
    match items:
        case Call("remainders", (inner, divisor)) if item == ZERO:
            return call("list_len", call("list_divisible", inner, divisor))
    return call("list_find_num", items, item)
