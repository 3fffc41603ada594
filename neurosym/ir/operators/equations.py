"""DMath's equation words, such as `A7+1B=62`, read by their own grammar."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NoReturn

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.operators.operands import brief

MAX_EQUATION_LENGTH = 200

_TOKEN = re.compile(r"[0-9A-Z]+(?:\.[0-9A-Z]+)?|<=|>=|.", re.DOTALL)
_NUMERAL = re.compile(r"[0-9A-Z]+(?:\.[0-9A-Z]+)?")
_SPELLINGS = str.maketrans({"×": "*", "x": "*", "÷": "/"})
_COMPARISONS = ("=", "<", ">", "<=", ">=")


@dataclass(frozen=True)
class Operation:
    sign: str
    left: Side
    right: Side


Side = Operation | str  # a str is a numeral: digits, capitals and perhaps a point


@dataclass(frozen=True)
class Equation:
    """`signs[i]` compares `sides[i]` with `sides[i + 1]`."""

    sides: tuple[Side, ...]
    signs: tuple[str, ...]
    numerals: tuple[str, ...]
    capitals: str


def capitals_of(text: str) -> str:
    return "".join(dict.fromkeys(c for c in text if "A" <= c <= "Z"))


@lru_cache(maxsize=256)
def read_equation(text: str) -> Equation:
    """
    >>> read_equation("2<A+1<6").signs
    ('<', '<')
    """
    if len(text) > MAX_EQUATION_LENGTH:
        raise LimitError(f"an equation may have at most {MAX_EQUATION_LENGTH} characters")
    reader = _Reader(text)
    sides, signs = [reader.sum()], []
    while reader.token in _COMPARISONS:
        signs.append(reader.take())
        sides.append(reader.sum())
    if reader.token or not signs:
        reader.fail("a sign" if signs else "=, < or >")
    numerals = tuple(_NUMERAL.findall(text))
    return Equation(tuple(sides), tuple(signs), numerals, capitals_of(text))


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: Iterator[str] = iter(_TOKEN.findall(text.translate(_SPELLINGS)))
        self.token = next(self.tokens, "")

    def take(self) -> str:
        taken, self.token = self.token, next(self.tokens, "")
        return taken

    def fail(self, expected: str) -> NoReturn:
        found = repr(self.token) if self.token else "the end"
        raise OperatorError(
            f"{brief(self.text)} is not an equation: expected {expected}, found {found}"
        )

    def sum(self) -> Side:
        side = self.product()
        while self.token in ("+", "-"):
            side = Operation(self.take(), side, self.product())
        return side

    def product(self) -> Side:
        side = self.factor()
        while self.token in ("*", "/"):
            side = Operation(self.take(), side, self.factor())
        return side

    def factor(self) -> Side:
        if self.token in ("+", "-"):
            return Operation(self.take(), "0", self.factor())
        if self.token == "(":
            self.take()
            side = self.sum()
            if self.token != ")":
                self.fail("')'")
            self.take()
            return side
        if not _NUMERAL.fullmatch(self.token):
            self.fail("digits or capitals")
        return self.take()
