"""Text put together from pieces of a problem, which remembers where each character came from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from neurosym.ir.nodes import Span
from neurosym.lang.sheets import JOINED, Pieces

_ADDED = -1


@dataclass(frozen=True)
class Excerpt:
    """`offsets` has each character's place in the problem, or -1 where it was added.

    >>> sheet = Excerpt.of("Pen | $2")
    >>> told = Excerpt.join("A", sheet[:3], "costs", sheet[6:])
    >>> told.text, told.source((12, 14))
    ('A Pen costs $2', (6, 8))
    """

    text: str
    offsets: Sequence[int]

    @staticmethod
    def of(text: str) -> Excerpt:
        return Excerpt(text, range(len(text)))

    @staticmethod
    def join(*pieces: Excerpt | str) -> Excerpt:
        """With a space between pieces, except before a stop."""
        text, offsets = "", list[int]()
        for piece in pieces:
            is_joined = isinstance(piece, str) and (piece.startswith(JOINED) or piece in ".?")
            if isinstance(piece, str):
                piece = Excerpt("", ()) + piece.removeprefix(JOINED)
            piece = piece.strip()
            if text and piece.text and not is_joined:
                text += " "
                offsets.append(_ADDED)
            text += piece.text
            offsets += piece.offsets
        return Excerpt(text, offsets)

    def pieced(self, pieces: Pieces) -> Excerpt:
        return Excerpt.join(*(p if isinstance(p, str) else self[slice(*p)] for p in pieces))

    def __getitem__(self, where: slice) -> Excerpt:
        return Excerpt(self.text[where], self.offsets[where])

    def __add__(self, other: Excerpt | str) -> Excerpt:
        if isinstance(other, str):
            other = Excerpt(other, [_ADDED] * len(other))
        return Excerpt(self.text + other.text, [*self.offsets, *other.offsets])

    def __bool__(self) -> bool:
        return bool(self.text.strip())

    def strip(self, marks: str = "") -> Excerpt:
        """Less the spaces, and any of `marks`, at its ends."""
        spare = marks + "".join(set(filter(str.isspace, self.text)))
        start = len(self.text) - len(self.text.lstrip(spare))
        return self[start : len(self.text.rstrip(spare))]

    def source(self, span: Span) -> Span | None:
        """The stretch of the problem that this one came from; None if it was all added."""
        places = [place for place in self.offsets[slice(*span)] if place != _ADDED]
        if not places:
            return None
        # Words moved in from elsewhere do not stretch it.
        return places[0], 1 + (places[-1] if places[-1] >= places[0] else max(places))
