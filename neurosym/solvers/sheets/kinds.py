"""Sorts what an exam asks to be named: angles, quadrants and the laws of arithmetic."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from neurosym.lang.language import Language
from neurosym.lang.options import OptionWords
from neurosym.parsers.text.maths.expressions import Call, Expression, Number, Statement, call, walk
from neurosym.parsers.text.options import Figure, Option, read_figures

_POINT = r"\(\s*(-?\d+(?:\.\d+)?)\s*,\s*(-?\d+(?:\.\d+)?)\s*\)"
_QUADRANTS = {(True, True): 0, (False, True): 1, (False, False): 2, (True, False): 3}


def _is_commutative(left: Expression, right: Expression) -> bool:
    """The same two operands change places, at the top or further in."""
    if not (isinstance(left, Call) and isinstance(right, Call)) or left == right:
        return False
    if left.op != right.op or len(left.operands) != len(right.operands):
        return False
    if left.op in ("add", "mul") and left.operands == right.operands[::-1]:
        return True
    pairs = zip(left.operands, right.operands, strict=True)
    return all(a == b or _is_commutative(a, b) for a, b in pairs)


def _is_associative(left: Expression, right: Expression) -> bool:
    match left:
        case Call("add" | "mul" as op, (Call(inner, (a, b)), c)) if inner == op:
            return right == call(op, a, call(op, b, c))
    return False


def _is_distributive(left: Expression, right: Expression) -> bool:
    match left:
        case Call("mul", (a, Call("add" | "sub" as op, (b, c)))):
            return right == call(op, call("mul", a, b), call("mul", a, c))
        case Call("mul", (Call("add" | "sub" as op, (b, c)), a)):
            return right == call(op, call("mul", b, a), call("mul", c, a))
    return False


def _is_identity(left: Expression, right: Expression) -> bool:
    neutral = (("add", 0), ("mul", 1))
    return any(left in (call(op, right, n), call(op, n, right)) for op, n in neutral)


def _either_way(law: Callable[..., bool]) -> Callable[[Expression, Expression], bool]:
    return lambda left, right: law(left, right) or law(right, left)


LAWS = {
    "commutative": _is_commutative,
    "associative": _either_way(_is_associative),
    "distributive": _either_way(_is_distributive),
    "identity": _either_way(_is_identity),
}


def numbers_in(statement: Statement | None) -> list[Fraction]:
    return (
        sorted(n.value for n in walk(*statement.sides) if isinstance(n, Number))
        if statement
        else []
    )


def named_kind(plain: str, options: Sequence[Option], language: Language) -> Option | None:
    """The one option that names the kind of the one thing that the question shows."""
    words, lower = language.part(OptionWords), plain.lower()
    for sorting, (question, names) in words.kinds.items():
        if re.search(question, lower, re.VERBOSE) and not re.search(words.negation, lower, re.X):
            kinds = _SORTINGS[sorting](plain, read_figures(plain, language))
            named = [o for o in options for k in kinds if re.search(names[k], o.text.lower(), re.X)]
            return named[0] if len(kinds) == len(named) == 1 else None
    return None


def _angle(plain: str, figures: list[Figure]) -> list[int]:
    """Acute, right, obtuse, straight or reflex."""
    size = figures[0].value if len(figures) == 1 else None
    if size is None or not 0 < size < 360:
        return []
    return [(size >= 90) + (size > 90) + (size >= 180) + (size > 180)]


def _quadrant(plain: str, figures: list[Figure]) -> list[int]:
    points = [(Fraction(x), Fraction(y)) for x, y in re.findall(_POINT, plain)]
    if len(figures) > 2 * len(points):
        return []
    return [_QUADRANTS[x > 0, y > 0] for x, y in points if x and y]


def _law(plain: str, figures: list[Figure]) -> list[int]:
    shown = [f.statement.sides for f in figures if f.statement and f.statement.signs == ("=",)]
    return [at for sides in shown for at, law in enumerate(LAWS.values()) if law(*sides)]


_SORTINGS = {"angle": _angle, "quadrant": _quadrant, "law": _law}
