"""Changes that a question makes to its own maths before anything is worked out."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from neurosym.errors import OperatorError
from neurosym.lang.maths import Rounding
from neurosym.parsers.text.maths.expressions import (
    Call,
    Expression,
    Letter,
    Number,
    Statement,
    call,
    letters_of,
    rebuilt,
)


def estimated(statements: list[Statement], rounding: Rounding) -> list[Statement]:
    """With each number rounded, but for those smaller than the place."""
    if rounding.digits or rounding.unit or rounding.direction != "nearest":
        raise OperatorError("these numbers cannot be rounded")

    def near(node: Expression) -> Expression | None:
        if not (isinstance(node, Number) and node.span and abs(node.value) >= rounding.step):
            return None
        return call("mul", call("round", call("div", node, rounding.step), 0), rounding.step)

    return _changed(statements, near)


def with_functions_applied(statements: list[Statement]) -> list[Statement]:
    """After f(x) = 2x + 3, the product f(4) is 2 × 4 + 3."""
    for definition in statements:
        head, body = definition.sides[0], definition.sides[-1]
        if definition.signs != ("=",) or not (isinstance(head, Call) and head.op == "mul"):
            continue
        name, argument = head.operands
        if not (isinstance(name, Letter) and isinstance(argument, Letter) and name.span):
            continue
        is_bracketed = argument.span and argument.span[0] == name.span[1] + 1
        if name.name in "fgh" and is_bracketed and letters_of(body) == [argument.name]:
            others = [statement for statement in statements if statement is not definition]
            return _changed(others, partial(_applied, name, argument, body))
    return statements


def _applied(
    name: Letter, argument: Letter, body: Expression, node: Expression
) -> Expression | None:
    if not isinstance(node, Call) or node.op != "mul" or name not in node.operands:
        return None
    if node.operands[0] != name:
        raise OperatorError("the function is part of a product")
    value = rebuilt(node.operands[1], partial(_applied, name, argument, body))
    return rebuilt(body, lambda inner: value if inner == argument else None)


def _changed(
    statements: list[Statement], change: Callable[[Expression], Expression | None]
) -> list[Statement]:
    return [s._replace(sides=tuple(rebuilt(x, change) for x in s.sides)) for s in statements]
