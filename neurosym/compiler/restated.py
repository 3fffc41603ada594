"""Facts that the answer does not need: where a text states what it asks, and implies it too."""

from __future__ import annotations

from collections.abc import Sequence

from neurosym.compiler.terms import PLAIN_FRAMES, Calculation, Term
from neurosym.ir.nodes import Span
from neurosym.ir.schemas import Sense
from neurosym.lang.meanings import MeaningReader, Story
from neurosym.lang.spans import Word
from neurosym.parsers.neural.frames import Frame

_CHANGES = {
    "gain": Frame(Sense.INCREASE, "start", "delta", "result"),
    "loss": Frame(Sense.DECREASE, "start", "delta", "result"),
}


def restated_answer(
    story: Story, words: Sequence[Word], clauses: Sequence[Span], reader: MeaningReader
) -> Calculation | None:
    """Asks for the stated number, with the equation that ties it to the others. They may clash."""
    if not story.stated:
        return None
    givens = {
        i: Term("given", value=words[i].value, word=i, clause=clauses[i], meaning=meaning)
        for i, meaning in story.givens.items()
    }
    terms, asked = list(givens.values()), givens[story.stated[0]]
    if len(story.stated) == 2 == len(terms):
        are_alike = len({(t.meaning.owner, t.meaning.item, t.meaning.effect) for t in terms}) == 1
        said_twice = are_alike and asked.meaning.effect == "start"
        apart = terms[0].clause != terms[1].clause
        sides = terms if said_twice and apart else None
    else:
        sides = None if story.stated[1:] else _history(terms) or _parts(asked, terms, reader)
    return Calculation([], [sides], asked) if sides else None


def _history(terms: list[Term]) -> list[Term] | None:
    """One owner's stock, from its start through every change to its end."""
    if len(terms) < 3:
        return None
    start, *changes, end = terms
    is_one_stock = len({(term.meaning.owner, term.meaning.unit) for term in terms}) == 1
    is_whole = (start.meaning.effect, end.meaning.effect) == ("start", "end")
    if not (is_one_stock and is_whole and all(c.meaning.effect in _CHANGES for c in changes)):
        return None
    stock = start
    for change in changes:
        frame = _CHANGES[str(change.meaning.effect)]
        stock = Term(frame.arithmetic, [stock, change], frame=frame, clause=change.clause)
    return [stock, end]


def _parts(whole: Term, terms: list[Term], reader: MeaningReader) -> list[Term] | None:
    """A whole, and kinds that must make all of it."""
    parts = [term for term in terms if term is not whole]
    kinds = {str(part.meaning.kind) for part in parts}
    if len(kinds) != len(parts) or not reader.are_exhaustive(kinds):
        return None
    total = parts[0]
    for part in parts[1:]:
        total = Term("add", [total, part], frame=PLAIN_FRAMES["add"], clause=part.clause)
    return [total, whole]
