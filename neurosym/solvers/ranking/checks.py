"""Checks a reading against what its quantities mean: whose they are, of what, in which unit."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction

from neurosym.compiler.terms import Calculation, Term
from neurosym.ir.units import Measure
from neurosym.lang.meanings import MeaningReader, Story
from neurosym.solvers.ranking.expectations import Doubt

_PLAIN = ("given", "constant", "unknown", "add", "sub", "mul", "div")


def check_meanings(
    calculation: Calculation, story: Story, measures: Mapping[Term, Measure], reader: MeaningReader
) -> Iterator[Doubt]:
    for flaw in calculation.flaws:
        yield Doubt("unlike units", flaw)
    asked = calculation.asked
    if asked.action == "given" and asked.meaning.is_gap and not story.asked.is_gap:
        yield Doubt("wrong thing", "the answer is a difference, and the question asks an amount")
    for addend in _addends(asked):
        meaning = addend.meaning
        if meaning.beside_the_point:
            reason = f"it counts {_told(addend)}, {meaning.beside_the_point}"
            yield Doubt("wrong thing", reason, addend.word)
        elif meaning.is_gap or story.asked.is_gap:
            continue
        elif _is_other_kind(addend, story, reader):
            reason = f"it counts {_told(addend)} as {story.asked.unit}"
            yield Doubt("wrong thing", reason, addend.word)
    terms = calculation.terms()
    if story.asks_left and all(t.action == "add" or t.meaning.effect == "loss" for t in terms):
        yield Doubt("wrong thing", "it only adds up what went, and the question asks what is left")
    if all(term.action in _PLAIN for term in terms):
        for term in terms:
            if term.action == "given" and term.meaning.unsound:
                yield Doubt("unsound amount", f"it uses {_told(term)}, {term.meaning.unsound}")
    if story.unfamiliar and (things := _things_counted(terms)):
        yield Doubt("unnamed thing", f"{things} are taken to be {story.unfamiliar}")
    found, wanted = measures.get(asked), story.asked.measure.unit
    unit = found.unit if found and not found.per else None
    if unit and (story.asked.kind or (wanted and wanted.dimension != unit.dimension)):
        yield Doubt("other unit")
    if story.asks_more and _is_backwards(asked, story):
        owner, than = story.asked.owner, story.asked.than
        yield Doubt(
            "false premise", f"the question has {owner} above {than}, and the text does not"
        )


def _things_counted(terms: list[Term]) -> str | None:
    """What the givens count, if the reading does no more than count named things."""
    leaves = [term.meaning for term in terms if not term.operands]
    is_counting = all(term.action in ("given", "add", "sub", "mul") for term in terms)
    if not (is_counting and all(leaf.kind for leaf in leaves)):
        return None
    return " and ".join(dict.fromkeys(str(leaf.unit) for leaf in leaves))


def _addends(term: Term) -> Iterator[Term]:
    """The givens that are added or taken away to make this amount, with no rate in between."""
    if term.action == "given":
        yield term
    elif term.action in ("add", "sub"):
        for operand in term.operands:
            yield from _addends(operand)


def _is_other_kind(addend: Term, story: Story, reader: MeaningReader) -> bool:
    """Dogs among the cats. Dogs taken from the pets, to find the cats, are in order."""
    kind, asked = addend.meaning.kind, story.asked.kind
    if not (kind and asked and reader.are_distinct(kind, asked)):
        return False
    others = [m.kind for m in story.givens.values() if m.kind != kind]
    is_related = any(meaning.is_gap for meaning in story.givens.values())
    return not is_related and not story.asked.is_listed and all(other == asked for other in others)


def _is_backwards(asked: Term, story: Story) -> bool:
    """Asked how many more one has than another, it takes the first's from the second's."""
    if asked.action != "sub" or not all(isinstance(o.value, Fraction) for o in asked.operands):
        return False
    larger, smaller = (operand.meaning for operand in asked.operands)
    wanted = story.asked.than, story.asked.owner
    is_plain = len(story.givens) == 2 and not (larger.is_gap or smaller.is_gap)
    return (
        is_plain
        and all(wanted)
        and len(set(wanted)) == 2
        and (larger.owner, smaller.owner) == wanted
    )


def _told(given: Term) -> str:
    return f"the {given.value} {given.meaning.unit or ''}".strip()
