"""A worked solution as expressions over a problem's own words: what the decoder learns from."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from neurosym.parsers.neural.frames import Frame


@dataclass(frozen=True)
class Given:
    """The mention, or for a label the word, that starts at this offset of the question."""

    start: int
    value: Fraction | str

    def __hash__(self) -> int:
        return self.start


@dataclass(frozen=True)
class Constant:
    """An entry of `CONSTANTS`."""

    value: Fraction | str


@dataclass(frozen=True)
class Unknown:
    """A free quantity, fixed (or left open) by the derivation's equations."""

    index: int


@dataclass(frozen=True)
class Call:
    """Binary `add`, `sub`, `mul` or `div`; `list`, of any length; or a named operator.

    Where the sense is known, `frame` gives it, and `anchor` is an offset in the clause stating it.
    """

    op: str
    args: tuple[Term, ...]
    frame: Frame | None = field(default=None, compare=False)
    anchor: int | None = field(default=None, compare=False)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, since hashing whole trees would be most of the cost of drawing an example."""
        return hash((self.op, self.args))


Term = Given | Constant | Unknown | Call


@dataclass(frozen=True)
class Derivation:
    """Equal subterms are one quantity, computed once. Several things are asked as a `list`."""

    asked: Term
    equations: tuple[tuple[Term, Term], ...] = ()

    @property
    def asks_several(self) -> bool:
        return isinstance(self.asked, Call) and self.asked.op == "list"

    @property
    def roots(self) -> tuple[Term, ...]:
        return (*(side for equation in self.equations for side in equation), self.asked)


def walk(term: Term) -> Iterator[Term]:
    """The term and all its subterms."""
    yield term
    if isinstance(term, Call):
        for argument in term.args:
            yield from walk(argument)


def first_offset(term: Term) -> int:
    """Where the text first tells a part of the term; past any text if it tells none."""
    if isinstance(term, Call):
        return min(map(first_offset, term.args), default=sys.maxsize)
    return term.start if isinstance(term, Given) else sys.maxsize
