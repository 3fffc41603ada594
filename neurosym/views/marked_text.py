"""A problem's text, cut into clauses, with its numbers, connectives and senses marked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import INFIX, Span
from neurosym.ir.schemas import Sense
from neurosym.lang.registry import language_of
from neurosym.parsers.parse import Parse
from neurosym.parsers.text.excerpts import Excerpt
from neurosym.parsers.text.numbers import read_numbers
from neurosym.parsers.text.sheet import read_sheet
from neurosym.views.diagram import Keys, kind_of

_MAX_MARKED = 20_000
# Between sentences or lines, but not after a problem's own number.
_PAUSE = re.compile(r"(?<=[.,;?])(?<!^\d\.)(?<!^\d\d\.)\s+|\n\s*")
_PLAIN = (*INFIX, "list")  # Operators that say too little to earn a chip.


class Piece(NamedTuple):
    """`mark` is "number", "unused", "connective", or empty for plain words."""

    text: str
    mark: str = ""
    links: str = ""


class Chip(NamedTuple):
    kind: str
    label: str
    note: str = ""


@dataclass
class MarkedClause:
    pieces: list[Piece]
    chips: list[Chip] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    clashes: bool = False


def mark_text(
    text: str, parse: Parse | None, graph: QuantityGraph | None, clashing: tuple[object, ...] = ()
) -> list[MarkedClause]:
    """The pieces of the clauses, in order, spell the whole text."""
    nodes = [node for node in graph.nodes if node.clause] if graph else []
    if parse and parse.clauses:
        cuts = _clause_cuts(text, [(clause.start, clause.end) for clause in parse.clauses])
    else:  # A node's own span may be a mere part of a formula, which is not to be broken up.
        edges = {offset for node in nodes for offset in node.clause or ()}
        cuts = [m.end() for m in _PAUSE.finditer(text) if not edges.isdisjoint(m.span())]
    marks = _marks(text, parse, graph)
    bounds = _bounds(text, cuts)
    clauses = [MarkedClause(_pieces(text, bound, marks)) for bound in bounds]

    def clause_at(offset: int) -> MarkedClause:
        inside = (c for c, (_, end) in zip(clauses, bounds, strict=True) if offset < end)
        return next(inside, clauses[-1])

    if graph is not None:
        keys = Keys(graph)
        for node in nodes:
            clause = clause_at(node.clause[0] if node.clause else 0)
            clause.links.append(keys.node(node))
            clause.clashes |= any(node is other for other in clashing)
            chip = Chip(kind_of(node), node.label)
            if node.kind != "comparison" and node.label not in _PLAIN and chip not in clause.chips:
                clause.chips.append(chip)
        clause_at(text.rfind("?") if "?" in text else len(text)).links.append("ask")
    elif parse is not None:
        for relation in (*parse.relations, *parse.links):
            kind = "other" if relation.sense is Sense.OTHER else relation.sense.family.lower()
            chip = Chip(kind, relation.sense.value, f"{relation.arg1 + 1}→{relation.arg2 + 1}")
            clause_at(parse.clauses[relation.arg2].start).chips.append(chip)
    return clauses


def unused_numbers(text: str, graph: QuantityGraph) -> list[str]:
    marks = _marks(text, None, graph)
    return [marks[span].text for span in sorted(marks) if marks[span].mark == "unused"]


@lru_cache(maxsize=1)
def stem_of(text: str) -> Excerpt:
    """The text less its numbering, marks and options, whose numbers are not there to be used."""
    if len(text) > _MAX_MARKED:
        return Excerpt.of(text)
    return read_sheet(text, language_of(text)).stem


def _clause_cuts(text: str, clauses: list[Span]) -> list[int]:
    """A label such as "(a)" is in no clause, and goes with the one that it stands before."""
    cuts = []
    for done, (start, _) in zip([0, *(end for _, end in clauses)], clauses, strict=False):
        line = text[done:start].rpartition("\n")[2]
        cuts.append(start - len(line.lstrip()))
    return cuts


def _bounds(text: str, cuts: list[int]) -> list[Span]:
    """Stretches that cover the text."""
    starts = [0]
    for cut in sorted(cuts):
        if text[starts[-1] : cut].strip() and text[cut:].strip():
            starts.append(cut)
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def _marks(text: str, parse: Parse | None, graph: QuantityGraph | None) -> dict[Span, Piece]:
    """Disjoint stretches. Where two overlap, the one found first stays."""
    marks: dict[Span, Piece] = {}
    taken: set[int] = set()

    def add(start: int, end: int, mark: str, links: str = "") -> None:
        if (same := marks.get((start, end))) and links:
            marks[start, end] = same._replace(links=f"{same.links} {links}")
        elif 0 <= start < end <= len(text) and taken.isdisjoint(range(start, end)):
            marks[start, end] = Piece(text[start:end], mark, links)
            taken.update(range(start, end))

    if graph is not None:
        keys = Keys(graph).quantity
        for name, quantity in graph.quantities.items():
            if quantity.span:
                add(*quantity.span, "number", keys[name])
        for name, quantity in graph.quantities.items():
            if isinstance(quantity.value, str) and not quantity.span:
                for span in _places_of(quantity.value, text):
                    add(*span, "number", keys[name])
    in_stem = set(stem_of(text).offsets)
    for number in read_numbers(text[:_MAX_MARKED]):
        if number.start in in_stem:
            add(number.start, number.end, "number" if graph is None else "unused")
    for relation in parse.relations if parse else ():
        if relation.connective:
            add(relation.connective.start, relation.connective.end, "connective")
    return marks


def _places_of(label: str, text: str) -> Iterator[Span]:
    """A name as a whole word, or a formula, which is stored without its spaces."""
    gap = "" if label.isalpha() else " *"
    pattern = rf"(?<!\w){gap.join(map(re.escape, label[:80]))}(?=(\w?))"
    for match in re.finditer(pattern, text):
        if not match[1] or match.end() in _headword_ends(text[:_MAX_MARKED]):
            yield match.span()


@lru_cache(maxsize=1)
def _headword_ends(text: str) -> set[int]:
    """Where each word would end without its particles."""
    language = language_of(text)
    return {word.start + len(language.headword(word)) for word in language.words(text, [])}


def _pieces(text: str, bound: Span, marks: dict[Span, Piece]) -> list[Piece]:
    pieces, (done, last) = [], bound
    for start, end in sorted(marks):
        if max(start, done) < min(end, last):
            start, stop, piece = max(start, done), min(end, last), marks[start, end]
            pieces += [Piece(text[done:start]), piece._replace(text=text[start:stop])]
            done = stop
    return [piece for piece in (*pieces, Piece(text[done:last])) if piece.text]
