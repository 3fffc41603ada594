"""Signs that a reading's units and owners work out. Rules can misread, so these only weigh."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from neurosym.compiler.terms import Calculation, Term
from neurosym.lang.meanings import Meaning, Story
from neurosym.lang.units import UnitWords

# In nats, each time that a sign is met. Fitted on the dev sets, but for the last, which is rare.
WEIGHTS = {
    "adds unlike things": -0.6,
    "adds a rate to an amount": -0.4,
    "a rate cancels": 0.6,
    "a rate does not cancel": -0.4,
    "squares a thing": -0.9,
    "divides by its rate": 0.8,
    "the thing asked": 0.4,
    "another thing": -0.8,
    "a rate, as asked": 0.4,
    "the owner asked": 0.8,
    "another owner": -0.2,
    "stated": 1.0,
    "compares with an earlier amount": -3.0,
}


def agreement(calculation: Calculation, story: Story, names: UnitWords) -> float:
    """Nats to add. The calculation's meanings must be its own still, and not yet the question's."""
    signs = _Signs(story, names)
    of_steps = [sign for term in calculation.results for sign in signs.of_step(term)]
    return sum(WEIGHTS[sign] for sign in (*of_steps, *signs.of_answer(calculation.asked)))


@lru_cache(maxsize=4096)
def _counted_and_per(unit: str, names: UnitWords) -> tuple[str, str]:
    """A unit of the table goes by its dimension."""
    counted, per = (
        found.dimension if (found := names.find(word)) else names.singular(word).rpartition(" ")[2]
        for word in unit.partition(names.per)[::2]
    )
    return counted, per


class _Signs:
    def __init__(self, story: Story, names: UnitWords) -> None:
        self.story, self.names = story, names

    def _units(self, meaning: Meaning) -> tuple[str, str]:
        return _counted_and_per(meaning.unit or "", self.names)

    def of_step(self, term: Term) -> Iterator[str]:
        if term.frame is None or term.converts:
            return
        if self._is_too_early(term):
            yield "compares with an earlier amount"
        (first, first_per), (second, second_per) = (self._units(o.meaning) for o in term.operands)
        if not (first and second):
            return
        if term.action in ("add", "sub"):
            if first != second:
                yield "adds unlike things"
            elif first_per != second_per:
                yield "adds a rate to an amount"
        elif term.action == "mul":
            if first_per == second or second_per == first:
                yield "a rate cancels"
            elif first == second:
                if first != "length":  # Two lengths make an area.
                    yield "squares a thing"
            elif first_per or second_per:
                yield "a rate does not cancel"
        elif second_per and first == second:
            yield "divides by its rate"

    def _is_too_early(self, step: Term) -> bool:
        """What someone has now is neither what they began with, nor what they gained or lost."""
        givens = [operand.meaning for operand in step.operands if operand.action == "given"]
        gap = next((meaning for meaning in givens if meaning.is_of_result), None)
        if not (gap and gap.than):
            return False
        effects = {m.effect for m in self.story.givens.values() if m.owner == gap.than}
        is_changed = "start" in effects and not effects.isdisjoint(("gain", "loss"))
        return is_changed and any(
            m.owner == gap.than and m.effect in ("start", "gain", "loss") for m in givens
        )

    def of_answer(self, asked: Term) -> Iterator[str]:
        story, found = self.story, asked.meaning
        (counted, per), (wanted, _) = self._units(found), self._units(story.asked)
        told = {unit for given in story.givens.values() for unit in self._units(given)}
        if counted and wanted and wanted in told:
            yield "the thing asked" if counted == wanted else "another thing"
        if story.asks_money and counted:
            unit = self.names.find((found.unit or "").partition(self.names.per)[0])
            yield "the thing asked" if unit and unit.is_money else "another thing"
        if per and story.asks_each:
            yield "a rate, as asked"
        owners = {owner for given in story.givens.values() for owner in (given.owner, given.than)}
        if found.owner and story.asked.owner in owners - {None} and len(owners - {None}) > 1:
            yield "the owner asked" if found.owner == story.asked.owner else "another owner"
        if asked.action == "given" and asked.word in story.stated:
            yield "stated"
