"""A problem with its gold answer, and how answers are written in data sets."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

NO_ANSWER = "no answer given"

_DECIMAL = (
    r"(?:\d{1,1500}(?:\.\d{0,400})?|\.\d{1,400})(?:(?:e[-+]?|E[-+])\d{1,3})?"  # 2E3 is a pattern
)
_NUMBER = re.compile(rf"([-+]?)[$£€]?(?:(\d{{1,99}}) (?=\d+/))?({_DECIMAL})(?: ?/ ?({_DECIMAL}))?")
_THOUSANDS = re.compile(r"[-+]?[$£€]?\d{1,3}(?:,\d{3})+(?:\.\d*)?")


@dataclass(frozen=True)
class Problem:
    """A question, its gold answer (None if it has none) and whatever solution came with it."""

    question: str
    answer: Fraction | str | None = None
    id: str | None = None
    category: str | None = None
    equation: str | None = None
    tree: str | None = None
    graph: str | None = None
    worked: str | None = None
    """A solution in prose, as GSM8K's."""
    program: tuple[str, ...] = ()
    """A MathCAMPS program."""
    grade: int | None = None
    instance: int | None = None
    """Which variant of template `id` a GSM-Symbolic problem is."""
    reply: str | None = None
    """A language model's recorded reply."""
    dataset: str = "rows"
    decimals: int = 0
    """The decimals that the answer was printed with, less trailing zeros."""
    left_out: str | None = None
    """Why the problem cannot be scored, if it cannot."""


def read_number(text: str) -> Fraction | None:
    """The value of `12`, `-0.5`, `$1,200`, `5/2` or `2 1/2`; None for any other text."""
    text = text.strip().replace("−", "-")
    found = _NUMBER.fullmatch(text.replace(",", "") if _THOUSANDS.fullmatch(text) else text)
    if not found or (found[4] and not Fraction(found[4])):
        return None
    size = int(found[2] or 0) + Fraction(found[3]) / Fraction(found[4] or 1)
    return -size if found[1] == "-" else size


def printed_decimals(text: str) -> int:
    found = re.fullmatch(r"[^./]*\.(\d*)", text.strip())
    return len(found[1].rstrip("0")) if found else 0
