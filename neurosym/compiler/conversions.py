"""Follows units through a calculation, and adds the steps that convert between them."""

from __future__ import annotations

from fractions import Fraction
from itertools import product

from neurosym.compiler.terms import PLAIN_FRAMES, Calculation, Term, walk
from neurosym.ir.units import UNITS, Measure, Unit, main_unit
from neurosym.lang.meanings import NO_MEASURE, Meaning, Story
from neurosym.lang.units import UnitWords

_KEEPS_UNIT = ("list_max", "list_min", "list_sum", "list_mean", "abs", "round", "ceil", "floor")
_NEEDS_ONE_UNIT = ("add", "sub", "list", "mod", "gcd", "lcm")
# Beside mixed units these constants can only be tries at converting, which the table does better.
_CONVERSION_CONSTANTS = (10, 12, 16, 36, 60, 100, 128, 1000, 2000, 3600, 5280, 10_000)
_SHAPE_CONSTANTS = (2, 3, 4, Fraction(1, 2), Fraction(1, 3), Fraction("3.14"))


def convert_units(calculation: Calculation, story: Story, names: UnitWords) -> dict[Term, Measure]:
    """Changes the calculation in place, and gives each term's units where they are known."""
    if not any(any(meaning.measure) for meaning in (*story.givens.values(), story.asked)):
        return {}
    return _Converter(calculation, story, names).run()


class _Converter:
    def __init__(self, calculation: Calculation, story: Story, names: UnitWords) -> None:
        self.calculation, self.story, self.names = calculation, story, names
        self.terms = calculation.terms()
        told = [meaning.measure for meaning in (*story.givens.values(), story.asked)]
        self.units = list(dict.fromkeys(unit for measure in told for unit in measure if unit))
        self.measures: dict[Term, Measure] = {}
        self.replaced: dict[Term, Term] = {}
        self.ahead = list(self.terms)
        givens = [term for term in self.terms if term.action == "given"]
        self.periods = {given.meaning.measure.per for given in givens}
        # Where the text gives its own factor ("a yard is 3 feet"), the reading has used that.
        self.exempt = {
            unit.kind
            for given, other in product(givens, self.units)
            if (unit := given.meaning.measure.unit) and unit.kind == other.kind and unit != other
            if given.value == other.size / unit.size and self._multiplies(given)
        }

    def _multiplies(self, given: Term) -> bool:
        return any(t.action in ("mul", "div") and given in t.operands for t in self.terms)

    def run(self) -> dict[Term, Measure]:
        calculation = self.calculation
        while self.ahead:
            term = self.ahead.pop(0)
            term.operands = [self.replaced.get(operand, operand) for operand in term.operands]
            if (measure := self._measure(term)) is not None:
                self.measures[term] = measure
        calculation.results = [t for t in calculation.results if t not in self.replaced]
        for sides in calculation.equations:
            sides[:] = [self.replaced.get(side, side) for side in sides]
            self._unify(sides)
        asked = self.replaced.get(calculation.asked, calculation.asked)
        calculation.asked = self._in_asked_unit(asked)
        return self.measures

    def _measure(self, term: Term) -> Measure | None:
        """None where it cannot be known. A plain number has a measure with no unit."""
        if term.action == "given":
            return term.meaning.measure
        if term.action == "constant":
            return NO_MEASURE
        if term.action == "list" and term is self.calculation.asked:
            term.operands = list(map(self._in_asked_unit, term.operands))
        elif term.action in _NEEDS_ONE_UNIT:
            return self._unify(term.operands)
        elif term.action in _KEEPS_UNIT:
            return self.measures.get(term.operands[0])
        elif all(operand in self.measures for operand in term.operands):
            if term.action == "pow":
                unit = self.measures[term.operands[0]].unit
                raised = unit and UNITS.get(f"{unit.symbol}{term.operands[1].value}")
                return Measure(raised) if raised else None
            if term.action in ("mul", "div", "fdiv"):
                if any(operand.action == "constant" for operand in term.operands):
                    return self._scaled(term)
                return self._product(term) if term.action == "mul" else self._quotient(term)
        return None

    def _unify(self, operands: list[Term]) -> Measure | None:
        known = [self.measures.get(operand, NO_MEASURE) for operand in operands]
        units = [measure.unit for measure in known if measure.unit]
        if not units:
            return known[0] if all(operand in self.measures for operand in operands) else None
        if len({unit.kind for unit in units}) > 1:
            # A sum of givens has no hidden rate in it, as a product may have.
            if all(operand.action == "given" for operand in operands):
                told = dict.fromkeys(str(o.meaning.unit) for o in operands if o.meaning.unit)
                self.calculation.flaws.append(f"it puts together {' and '.join(told)}")
            return None
        target = self._common_unit(units)
        for place, (unit, per) in enumerate(known):
            if unit:
                operands[place] = self._converted(operands[place], Measure(target, per))
        return Measure(target, known[0].per if len({m.per for m in known}) == 1 else None)

    def _common_unit(self, units: list[Unit]) -> Unit:
        asked = self.story.asked.measure.unit
        if asked and asked in units:
            return asked
        return (max if units[0].is_money else min)(units, key=lambda unit: unit.size)

    def _scaled(self, term: Term) -> Measure | None:
        """A constant converts its operand, or is a plain number, or hides a unit of its own."""
        first, second = term.operands
        amount, constant = (second, first) if first.action == "constant" else (first, second)
        unit, per = measure = self.measures[amount]
        if not isinstance(constant.value, Fraction) or not constant.value or not any(measure):
            return NO_MEASURE if not any(measure) and constant.value in _SHAPE_CONSTANTS else None
        if term.action != "mul" and constant is first:
            return None
        factor = constant.value if term.action == "mul" else 1 / constant.value
        others = [*(Measure(u, per) for u in self.units), *(Measure(unit, u) for u in self.units)]
        for other in others:
            if other != measure and measure.factor_to(other) == factor:
                term.converts = term.action != "fdiv"
                term.operands = [amount, constant]
                term.meaning = self._meaning_in(amount.meaning, other)
                return other
        is_mixed = unit and sum(other.kind == unit.kind for other in self.units) > 1
        is_attempt = constant.value in _CONVERSION_CONSTANTS and term.action != "fdiv"
        if is_mixed and is_attempt and not amount.meaning.is_rate and amount.action == "given":
            self.replaced[term] = amount
            return measure
        return measure if constant.value in _SHAPE_CONSTANTS else None

    def _product(self, term: Term) -> Measure | None:
        for mine, theirs in ((0, 1), (1, 0)):
            rate, amount = (self.measures[term.operands[i]] for i in (mine, theirs))
            if rate.per and amount.unit and rate.per.kind == amount.unit.kind:
                # "2 hours a day, 4 times a week, for 3 weeks": the weeks are not to become days.
                if amount.unit != rate.per and amount.unit in self.periods:
                    return None
                if self._is_converted_later(term, amount.unit, rate.per):
                    return None
                wanted = Measure(rate.per, amount.per)
                term.operands[theirs] = self._converted(term.operands[theirs], wanted)
                return Measure(rate.unit, amount.per)
        first, second = (self.measures[operand] for operand in term.operands)
        if first.per and second.per:
            return None
        if not (first.unit and second.unit):
            return Measure(first.unit or second.unit, first.per or second.per)
        if first.unit.dimension != "length" or second.unit.dimension != "length":
            return None
        asked = self.story.asked.measure.unit
        if first.unit.kind == second.unit.kind and asked and asked.power > 1:
            if self._is_converted_later(term, first.unit, second.unit):
                return None
            self._unify(term.operands)
            first, second = (self.measures[operand] for operand in term.operands)
        sides = {m.unit.symbol.rstrip("23") for m in (first, second) if m.unit}
        power = sum(m.unit.power for m in (first, second) if m.unit)
        unit = UNITS.get(f"{sides.pop()}{power}")
        return Measure(unit) if unit and not sides else None

    def _quotient(self, term: Term) -> Measure | None:
        top, bottom = (self.measures[operand] for operand in term.operands)
        if top.unit and bottom.unit and top.unit.kind == bottom.unit.kind:
            asked = self.story.asked.measure.unit
            keeps_kind = asked and asked.kind == top.unit.kind and top.unit != bottom.unit
            if keeps_kind and not (top.per or bottom.per):
                return Measure(top.unit, bottom.unit)  # minutes a day, or km for each cm of a map
            if self._is_converted_later(term, top.unit, bottom.unit):
                return None
            self._unify(term.operands)
            return NO_MEASURE if top.per == bottom.per else Measure(bottom.per, top.per)
        if not any(bottom):
            return top
        if bottom.per:
            return None if top.unit or bottom.unit else Measure(bottom.per, top.per)
        is_area = top.unit and bottom.unit and top.unit.dimension == bottom.unit.dimension
        return None if top.per or is_area else Measure(top.unit, bottom.unit)

    def _is_converted_later(self, term: Term, unit: Unit, other: Unit) -> bool:
        """Whether the reading brings in the factor itself, after this product: 2 × 3 × 7."""
        factor = max(unit.size, other.size) / min(unit.size, other.size)
        return any(
            isinstance(constant.value, Fraction)
            and constant.value > 2
            and not factor % constant.value
            for later in self.ahead
            if later.action in ("mul", "div") and term in walk([later])
            for constant in later.operands
            if constant.action == "constant"
        )

    def _in_asked_unit(self, term: Term) -> Term:
        found, wanted = self.measures.get(term, NO_MEASURE), self.story.asked.measure
        if not found.unit:
            return term
        unit = wanted.unit
        if unit is None and found.unit.is_money and main_unit(found.unit) in self.units:
            unit = main_unit(found.unit)
        return self._converted(term, Measure(unit, wanted.per or found.per)) if unit else term

    def _converted(self, term: Term, target: Measure) -> Term:
        measure = self.measures[term]
        factor = measure.factor_to(target)
        if factor is None or factor == 1 or (measure.unit and measure.unit.kind in self.exempt):
            return term
        # Whole factors read best: ÷ 100, not × 1/100.
        action = "div" if factor.denominator > factor.numerator else "mul"
        constant = Term("constant", value=factor if action == "mul" else 1 / factor)
        converted = Term(action, [term, constant], frame=PLAIN_FRAMES[action], converts=True)
        converted.meaning = self._meaning_in(term.meaning, target)
        self.measures[converted] = target
        return converted

    def _meaning_in(self, meaning: Meaning, measure: Measure) -> Meaning:
        """In the problem's own spelling of the unit, where it has one."""
        told = (*self.story.givens.values(), self.story.asked)
        words = next((m.unit for m in told if m.measure == measure and not m.is_rate), None)
        if words is None and measure.unit:
            words = self.names.name(measure.unit)
            if measure.per:
                words += self.names.per + self.names.name(measure.per, one=True)
        return Meaning(meaning.owner, meaning.item, words, measure, is_gap=meaning.is_gap)
