"""Amounts in the simulated world, and what can be worked out from the ones that are told."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction

Number = int | Fraction


def _divide(product: Number, factor: Number) -> Number:
    return Fraction(product) / factor if factor else 0


_FORMULAS: dict[str, Callable[..., Number]] = {
    "sum": lambda *parts: sum(parts),
    "rest": lambda whole, *parts: whole - sum(parts),
    "prod": lambda *factors: math.prod(factors),
    **dict.fromkeys(("inc", "more"), operator.add),
    **dict.fromkeys(("dec", "less", "diff", "need"), operator.sub),
    "times": operator.mul,
    **dict.fromkeys(("per", "ratio", "scale"), _divide),
    "fdiv": lambda total, size: total // size if total % size else 0,
    "mod": operator.mod,
    "ceil": lambda total, size: total // size + 1 if total % size else 0,
}


@dataclass(eq=False, slots=True)
class Quantity:
    """A free amount, or a story formula over others. It is sound if it could really occur."""

    value: Number
    formula: str = ""
    arguments: tuple[Quantity, ...] = ()
    sound: bool = True


def derive(formula: str, *arguments: Quantity) -> Quantity:
    if len(arguments) == 1:
        return arguments[0]
    value = _FORMULAS[formula](*(argument.value for argument in arguments))
    even = _FORMULAS[formula] is not _divide or (value.denominator == 1 and value > 1)
    sound = value > 0 and even and all(argument.sound for argument in arguments)
    return Quantity(value, formula, arguments, sound)


def formula_text(formula: str, names: list[str]) -> str:
    if formula == "ceil":
        return f"ceil({' / '.join(names)}, 1)"
    return f"{formula}({', '.join(names)})"


def closure(roots: Iterable[Quantity]) -> list[Quantity]:
    """The quantities and all that they are built from, each after its arguments."""
    found: dict[Quantity, None] = {}

    def visit(quantity: Quantity) -> None:
        if quantity not in found:
            for argument in quantity.arguments:
                visit(argument)
            found[quantity] = None

    for root in roots:
        visit(root)
    return list(found)


def sources(told: Collection[Quantity], asked: Quantity) -> list[Quantity] | None:
    """The told quantities that give the asked one a step at a time, once for each use."""
    known = {quantity: [quantity] for quantity in told}
    links = [(q, *q.arguments) for q in closure([*told, asked]) if q.formula]
    while asked not in known:
        for link in links:
            missing = [member for member in link if member not in known]
            if len(missing) == 1:
                known[missing[0]] = [used for member in link for used in known.get(member, ())]
                break
        else:
            return None
    return known[asked]


def numeral(value: Number, *, money: bool = False) -> str:
    if value.denominator == 1:
        return str(value.numerator)
    return f"{float(value):.2f}" if money else f"{float(value):.4f}".rstrip("0")
