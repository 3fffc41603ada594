"""A problem with its gold answer, and how answers are written in data sets."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from neurosym.ir.values import Value
from neurosym.lang.files import read_number

NO_ANSWER = "no answer given"

# Not the 2 of cm^2, nor the hyphen of 3-4.
_PRINTED_NUMBER = re.compile(
    r"(?<![\w^])[-−]?[$£€]?(?:(?:\d+ )?\d+/\d+|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)"
)


@dataclass(frozen=True)
class Problem:
    """A question, its gold answer (None if it has none) and whatever solution came with it."""

    question: str
    answer: Value | None = None
    """A tuple where several things are asked."""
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
    decimals: int | tuple[int, ...] = 0
    """The decimals that the answer, or each of several, was printed with."""
    left_out: str | None = None
    """Why the problem cannot be scored, if it cannot."""
    unit: str | None = None
    """As ASDiv gives it: the "plums" of "9 (plums)"."""
    other_answer: Value | None = None
    """Is right too, such as 360 for 3.60."""
    choice: str | None = None
    """The option that must be chosen."""
    display: str | None = None
    """How the answer must begin when it is written out."""

    def answered(self, *written: str | None) -> Problem:
        """With these gold answers, each a number or a label as a data set writes it."""
        texts = list(filter(None, written))
        values = [text if (number := read_number(text)) is None else number for text in texts]
        decimals = [printed_decimals(text) for text in texts]
        if len(texts) > 1:
            return replace(self, answer=tuple(values), decimals=tuple(decimals))
        return replace(self, answer=values[0], decimals=decimals[0]) if texts else self


def printed_numbers(text: str) -> list[str]:
    """
    >>> printed_numbers("(a) $1,200.50; (b) 1 5/9hours, −8 cm^2")
    ['$1,200.50', '1 5/9', '−8']
    """
    return [found for found in _PRINTED_NUMBER.findall(text) if read_number(found) is not None]


def printed_decimals(text: str) -> int:
    """Less trailing zeros, which a float gains when it is printed."""
    found = re.fullmatch(r"[^./]*\.(\d*)", text.strip())
    return len(found[1].rstrip("0")) if found else 0
