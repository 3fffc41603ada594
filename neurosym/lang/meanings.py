"""What a problem's words say of each number and of the question: whose, of what, in which unit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from neurosym.ir.units import Measure
from neurosym.lang.spans import Word

NO_MEASURE = Measure(None)


@dataclass(slots=True)
class Meaning:
    """`owner`, `item` and `unit` are in the problem's words; `measure` is the unit by table.

    `kind` is the noun that is counted, in a form to compare, where the text puts it by the number.
    """

    owner: str | None = None
    item: str | None = None
    unit: str | None = None
    measure: Measure = NO_MEASURE
    kind: str | None = None
    than: str | None = None
    """In a comparison, the other owner."""
    is_gap: bool = False
    """It compares two amounts ("3 more than", "twice as many as"), and is neither of them."""
    is_of_result: bool = False
    """It compares with what the other has after a change: "twice as many as he has left"."""
    is_rate: bool = False
    is_listed: bool = False
    """It is the first of several things: "how many cats and dogs"."""
    name: str | None = None
    """A name for its quantity."""
    effect: Literal["gain", "loss", "start", "end"] | None = None
    """What it is to its owner's stock."""
    beside_the_point: str | None = None
    """Why it cannot change the amount asked for: it did not happen, or is another's affair."""
    unsound: str | None = None
    """Why it is no amount to calculate with: it is only a bound, or it cannot be."""


@dataclass(slots=True)
class Story:
    """`givens` is keyed by the index of each number's word."""

    givens: dict[int, Meaning] = field(default_factory=dict)
    asked: Meaning = field(default_factory=Meaning)
    unmentioned: str | None = None
    """What the question asks about and the text plainly tells nothing of, as a phrase."""
    unfamiliar: str | None = None
    """A thing asked for that the text never names, and that may be another word for one it does."""
    stated: list[int] = field(default_factory=list)
    """The numbers that state the very thing asked."""
    asks_money: bool = False
    asks_each: bool = False
    asks_per: str | None = None
    """The unit after the question's own "per", "each" or "a"."""
    asks_left: bool = False
    asks_more: bool = False
    """It asks by how much `asked.owner` exceeds `asked.than`."""


class MeaningReader:
    """Without a language's own rules, numbers stay bare and no reading fails a check."""

    def read(self, text: str, words: Sequence[Word], question: range) -> Story:
        numbers = (i for i, word in enumerate(words) if isinstance(word.value, Fraction))
        return Story({i: Meaning() for i in numbers})

    def are_distinct(self, kind: str, other: str) -> bool:
        """Whether nothing of one kind can be of the other."""
        return False

    def are_exhaustive(self, kinds: set[str]) -> bool:
        """Whether these kinds leave no room for another, as boys and girls in a class."""
        return False
