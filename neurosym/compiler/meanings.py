"""Carries owners, items and units from the givens, through each schema, to the answer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from neurosym.compiler.terms import Calculation, Term
from neurosym.ir.schemas import Sense
from neurosym.ir.units import Measure
from neurosym.lang.meanings import NO_MEASURE, Meaning, Story
from neurosym.lang.units import UnitWords

_KEEPS_MEANING = (
    *("list", "list_max", "list_min", "list_sum", "list_mean"),
    *("abs", "round", "ceil", "floor", "mod"),
)


def carry_meanings(
    calculation: Calculation, measures: Mapping[Term, Measure], names: UnitWords
) -> None:
    for term in calculation.terms():
        if term.operands:
            derived = _derived(term, names)
            if term.converts:
                derived = replace(term.meaning, owner=derived.owner, item=derived.item)
            elif (measure := measures.get(term)) and measure.unit and measure.unit.power > 1:
                derived.unit = names.name(measure.unit)
            term.meaning = derived


def name_answers(
    calculation: Calculation, story: Story, measures: Mapping[Term, Measure], names: UnitWords
) -> None:
    asked = calculation.asked
    for term in asked.operands if asked.action == "list" else [asked]:
        found = measures.get(term, NO_MEASURE)
        if term.action == "unknown":
            sums = (t for t in calculation.results if t.action in ("add", "sub"))
            unit = _only(each.meaning.unit for each in sums if term in each.operands)
            term.meaning = replace(term.meaning, unit=term.meaning.unit or unit)
        term.meaning = _as_asked(term.meaning, found, story, alone=term is asked)
        _put_asked_rate(term.meaning, story, names)


def _put_asked_rate(meaning: Meaning, story: Story, names: UnitWords) -> None:
    """A year's pay over a bare 12 is "per year" by its steps, so the question decides."""
    counted, _, per = (meaning.unit or "").partition(names.per)
    found, wanted = names.find(per), names.find(story.asks_per or "")
    if found and wanted and found != wanted and not story.asked.measure.per:
        meaning.unit = f"{counted}{names.per}{story.asks_per}"


def _derived(term: Term, names: UnitWords) -> Meaning:
    meanings = [operand.meaning for operand in term.operands]
    if term.converts or term.action in _KEEPS_MEANING:
        return _shared(meanings if term.action == "list" else meanings[:1])
    if term.action in ("add", "sub"):
        meaning = _shared(meanings)
    elif term.action == "mul":
        meaning = _product(meanings, names)
    elif term.action in ("div", "fdiv"):
        meaning = _quotient(meanings[0], meanings[1], names)
    else:
        return Meaning()
    gap = next((m for m in meanings if m.is_gap), None)
    other = next((m for m in meanings if not m.is_gap), None)
    if gap and other:
        # A comparison joins two owners, and the step finds the one whose amount it was not given.
        meaning.owner = gap.than if other.owner == gap.owner else gap.owner
        meaning.item = gap.item if gap.kind and gap.owner == meaning.owner else other.item
    elif term.frame and term.frame.sense in (Sense.INCREASE, Sense.DECREASE):
        stock = meanings[term.frame.first == "delta"]
        meaning.owner, meaning.item = stock.owner, stock.item or meaning.item
        meaning.unit = stock.unit or meaning.unit
    return meaning


def _shared(meanings: list[Meaning]) -> Meaning:
    units = _only(m.unit for m in meanings)
    return Meaning(
        _only(m.owner for m in meanings),
        _only(m.item for m in meanings) or (units if all(m.kind for m in meanings) else None),
        units,
        is_rate=all(m.is_rate for m in meanings),
    )


def _only(words: Iterable[str | None]) -> str | None:
    distinct = set(words) - {None}
    return distinct.pop() if len(distinct) == 1 else None


def _product(meanings: list[Meaning], names: UnitWords) -> Meaning:
    """Boxes times pens per box are pens, and a share of something is that thing."""
    told = [meaning for meaning in meanings if meaning.unit]
    if len(told) == 2:
        rates = [m for m in told if m.is_rate]
        if len(rates) == 2:
            rates = [m for m in rates if m.measure.unit] or rates
        told = rates or [m for m in told if m.measure.unit]
    owner = _only(m.owner for m in meanings)
    if len(told) != 1:
        return Meaning(owner)
    is_cancelled = all(meaning.unit for meaning in meanings)
    unit = told[0].unit or ""
    if is_cancelled and told[0].measure.per and told[0].measure.unit and names.per not in unit:
        unit = names.name(told[0].measure.unit)  # mph
    unit = unit.partition(names.per)[0] if is_cancelled else unit
    return Meaning(owner, told[0].item, unit, is_rate=told[0].is_rate and not is_cancelled)


def _quotient(top: Meaning, bottom: Meaning, names: UnitWords) -> Meaning:
    counted, _, per = (bottom.unit or "").partition(names.per)
    if per:
        unit = bottom.measure.per
        return Meaning(top.owner, unit=names.name(unit) if unit else names.plural(per))
    if not top.unit or top.unit == counted:
        return Meaning(top.owner)
    if not counted or names.per in top.unit:
        return Meaning(top.owner, top.item, top.unit)
    rate = f"{top.unit}{names.per}{names.singular(counted)}"
    return Meaning(top.owner, top.item, rate, Measure(None, bottom.measure.unit), is_rate=True)


def _as_asked(derived: Meaning, found: Measure, story: Story, *, alone: bool) -> Meaning:
    """The question says best what the answer is. Where it does not, the calculation does."""
    asked = story.asked
    unit = asked.unit or derived.unit
    if not asked.unit and story.asks_money and not (found.unit and found.unit.is_money):
        money = [m for m in story.givens.values() if m.measure.unit and m.measure.unit.is_money]
        unit = _only(m.unit and m.unit.split()[0] for m in money) or unit
    if not alone:
        return replace(derived, unit=derived.unit or unit)
    return replace(
        derived, owner=asked.owner or derived.owner, item=asked.item or derived.item, unit=unit
    )
