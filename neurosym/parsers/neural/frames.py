"""Frames: a schema read as one step of arithmetic, with two roles known and one unknown."""

from __future__ import annotations

from itertools import permutations
from typing import NamedTuple

from neurosym.ir.schemas import Sense


class Shape(NamedTuple):
    """Every schema is `terms[0] op terms[1] = total` in some order of its roles."""

    op: str
    terms: tuple[str, str]
    total: str


SHAPES: dict[Sense, Shape] = {
    Sense.INCREASE: Shape("add", ("start", "delta"), "result"),
    Sense.DECREASE: Shape("add", ("result", "delta"), "start"),
    Sense.PART_WHOLE: Shape("add", ("parts", "parts"), "whole"),
    Sense.PRODUCT: Shape("mul", ("factors", "factors"), "product"),
    Sense.DIFFERENCE: Shape("add", ("smaller", "difference"), "larger"),
    Sense.RATIO: Shape("mul", ("reference", "ratio"), "compared"),
    Sense.MATCH_DIFFERENCE: Shape("add", ("smaller", "adjustment"), "larger"),
    Sense.MATCH_RATIO: Shape("mul", ("current", "scale"), "target"),
}

INVERSE = {"add": "sub", "mul": "div"}

# The decoder points at operands in a fixed order, so direction is a choice of its own:
# `rsub` and `rdiv` take the first operand from the second.
ARITHMETIC = ("add", "sub", "rsub", "mul", "div", "rdiv")


class Frame(NamedTuple):
    """A sense, the roles of a step's two operands, and the role of its result."""

    sense: Sense
    first: str
    second: str
    unknown: str

    @property
    def arithmetic(self) -> str:
        shape = SHAPES[self.sense]
        if self.unknown == shape.total:
            return shape.op
        return ("" if self.first == shape.total else "r") + INVERSE[shape.op]

    def swapped(self) -> Frame:
        return self._replace(first=self.second, second=self.first)


FRAMES: tuple[Frame, ...] = tuple(
    dict.fromkeys(
        Frame(sense, *roles)
        for sense, shape in SHAPES.items()
        for roles in permutations((*shape.terms, shape.total))
    )
)
