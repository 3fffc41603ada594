"""The senses, the equation that each one stands for, and the domains of quantities."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Literal

from neurosym.ir.values import Value


class Sense(StrEnum):
    INCREASE = "Change.Increase"
    DECREASE = "Change.Decrease"
    PART_WHOLE = "Combine.PartWhole"
    PRODUCT = "Combine.Product"
    DIFFERENCE = "Compare.Difference"
    RATIO = "Compare.Ratio"
    MATCH_DIFFERENCE = "Equalize.MatchDifference"
    MATCH_RATIO = "Equalize.MatchRatio"
    OTHER = "Other"

    @property
    def family(self) -> str:
        return self.value.partition(".")[0]


class Domain(StrEnum):
    """The values a quantity may take. Only the default, REAL, also admits labels and lists."""

    REAL = "real"
    NONNEGATIVE = "nonnegative"
    POSITIVE = "positive"
    INTEGER = "integer"
    COUNT = "count"
    NATURAL = "natural"

    @property
    def whole(self) -> bool:
        return _DOMAIN_FACTS[self][0]

    @property
    def least_sign(self) -> int:
        """-1 if it admits negative numbers, 0 if it starts at zero, 1 if it lies above zero."""
        return _DOMAIN_FACTS[self][1]

    @property
    def wording(self) -> str:
        return _DOMAIN_FACTS[self][2]

    def admits(self, value: Value) -> bool:
        if self is Domain.REAL:
            return True
        whole, least_sign, _ = _DOMAIN_FACTS[self]
        if not isinstance(value, Fraction) or (whole and value.denominator != 1):
            return False
        return least_sign < 0 or value.numerator >= least_sign

    def meet(self, other: Domain) -> Domain:
        """The domain of the values that both admit."""
        facts = (self.whole or other.whole, max(self.least_sign, other.least_sign))
        return next(domain for domain in Domain if _DOMAIN_FACTS[domain][:2] == facts)


_DOMAIN_FACTS = {
    Domain.REAL: (False, -1, "a number"),
    Domain.NONNEGATIVE: (False, 0, "zero or more"),
    Domain.POSITIVE: (False, 1, "above zero"),
    Domain.INTEGER: (True, -1, "a whole number"),
    Domain.COUNT: (True, 0, "a count (whole and not negative)"),
    Domain.NATURAL: (True, 1, "a whole number above zero"),
}


@dataclass(frozen=True)
class Schema:
    """A relation in which the `total` role is the sum, or the product, of the other roles.

    `many` is the role, if any, that takes a list.
    """

    sense: Sense
    roles: tuple[str, ...]
    op: Literal["add", "mul"]
    total: str
    equation: str
    many: str | None = None


SCHEMAS: dict[Sense, Schema] = {
    schema.sense: schema
    for schema in (
        Schema(
            Sense.INCREASE,
            ("start", "delta", "result"),
            "add",
            total="result",
            equation="start + delta = result",
        ),
        Schema(
            Sense.DECREASE,
            ("start", "delta", "result"),
            "add",
            total="start",
            equation="start − delta = result",
        ),
        Schema(
            Sense.PART_WHOLE,
            ("parts", "whole"),
            "add",
            total="whole",
            equation="Σ parts = whole",
            many="parts",
        ),
        Schema(
            Sense.PRODUCT,
            ("factors", "product"),
            "mul",
            total="product",
            equation="Π factors = product",
            many="factors",
        ),
        Schema(
            Sense.DIFFERENCE,
            ("larger", "smaller", "difference"),
            "add",
            total="larger",
            equation="larger − smaller = difference",
        ),
        Schema(
            Sense.RATIO,
            ("compared", "reference", "ratio"),
            "mul",
            total="compared",
            equation="compared = ratio × reference",
        ),
        Schema(
            Sense.MATCH_DIFFERENCE,
            ("smaller", "larger", "adjustment"),
            "add",
            total="larger",
            equation="smaller + adjustment = larger",
        ),
        Schema(
            Sense.MATCH_RATIO,
            ("current", "target", "scale"),
            "mul",
            total="target",
            equation="current × scale = target",
        ),
    )
}
