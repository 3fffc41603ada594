"""Reads Python's `a if test else b` as a sketch: who has most, or a quotient rounded up."""

from __future__ import annotations

import ast

from neurosym.training.alignment.sketches import ONE, Reader, call, one_more
from neurosym.training.terms import Call, Constant, Term

_WINNERS = {ast.Gt: "list_max", ast.GtE: "list_max", ast.Lt: "list_min", ast.LtE: "list_min"}


def read_choice(node: ast.IfExp, read: Reader) -> Term:
    """Raises `ValueError` for a choice of any other kind."""
    tests, outcomes = [], []
    last: ast.expr = node
    while isinstance(last, ast.IfExp):
        tests.append(last.test)
        outcomes.append(read(last.body))
        last = last.orelse
    outcomes.append(read(last))
    if not all(isinstance(item, Constant) and isinstance(item.value, str) for item in outcomes):
        return _rounded_up(outcomes)
    op, amounts = _by_extreme(tests, read) or _by_comparison(tests[0], read)
    if len(amounts) != len(outcomes):
        raise ValueError("Each name needs one amount.")
    return winner(outcomes, amounts, op)


def winner(names: list[Term], amounts: list[Term], op: str) -> Call:
    """The name whose amount is the one that `list_max` or `list_min` picks."""
    listed = call("list", *amounts)
    return call("list_get", call("list", *names), call("list_index", listed, call(op, listed, ONE)))


def _rounded_up(outcomes: list[Term]) -> Term:
    """`a // b + 1 if a % b else a // b`, either way round."""
    if len(outcomes) == 2:
        for quotient, other in (outcomes, outcomes[::-1]):
            if isinstance(quotient, Call) and quotient.op == "fdiv" and other == one_more(quotient):
                return call("ceil", call("div", *quotient.args), ONE)
    raise ValueError("IfExp")


def _by_extreme(tests: list[ast.expr], read: Reader) -> tuple[str, list[Term]] | None:
    """`max(a, b, c) == a`, then `max(a, b, c) == b`. The amount left over is the last name's."""
    amounts: list[Term] = []
    for test in tests:
        match test:
            case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]):
                extreme = read(left)
                amounts.append(read(right))
            case _:
                return None
    match extreme:
        case Call("list_max" | "list_min" as op, (Call("list", items), _)):
            return op, amounts + [item for item in items if item not in amounts]
    return None


def _by_comparison(test: ast.expr, read: Reader) -> tuple[str, list[Term]]:
    """`a > b and a > c`: the first test names every amount, in the order of the names."""
    is_several = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
    claims, others = set(), []
    for part in test.values if isinstance(test, ast.BoolOp) and is_several else [test]:
        match part:
            case ast.Compare(left=left, ops=[sign], comparators=[right]) if type(sign) in _WINNERS:
                claims.add((_WINNERS[type(sign)], read(left)))
                others.append(read(right))
            case _:
                raise ValueError("IfExp")
    if len(claims) > 1:
        raise ValueError("The comparisons are of different amounts.")
    op, first = claims.pop()
    return op, [first, *others]
