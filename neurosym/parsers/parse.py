"""What the parser says of a text: its clauses, how they relate, and its numbers."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from neurosym.ir.schemas import Sense


@dataclass(frozen=True)
class Span:
    """A stretch of the problem's text; `text == problem[start:end]`."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Relation:
    """How clause `arg2` relates to the earlier clause `arg1`; both index `Parse.clauses`."""

    arg1: int
    arg2: int
    sense: Sense
    connective: Span | None = None
    confidence: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "arg1": self.arg1,
            "arg2": self.arg2,
            "sense": self.sense.value,
            "connective": self.connective.text if self.connective else None,
            "connective_span": [self.connective.start, self.connective.end]
            if self.connective
            else None,
            "confidence": self.confidence,
        }


@dataclass(frozen=True)
class Parse:
    """`relations` joins each adjacent pair of clauses; `links` joins clauses further apart."""

    text: str
    clauses: tuple[Span, ...]
    relations: tuple[Relation, ...]
    links: tuple[Relation, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "clauses": [asdict(clause) for clause in self.clauses],
            "relations": [relation.to_dict() for relation in self.relations],
            "links": [link.to_dict() for link in self.links],
        }

    def _repr_html_(self) -> str:
        from neurosym.views.pages import notebook_html

        return notebook_html(self)
