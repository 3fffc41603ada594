"""Carries out a rounding instruction, as steps of the graph."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.units import main_unit
from neurosym.ir.values import approximate, to_digits
from neurosym.lang.maths import Rounding
from neurosym.lang.units import UnitWords
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.exact.steps import show
from neurosym.solvers.rules.forms import decimals, with_unit
from neurosym.solvers.sheets.merging import with_working
from neurosym.solvers.solution import Solution, Step


def rounded(solution: Solution, rounding: Rounding, units: UnitWords, text: str) -> Solution | None:
    """The solution with its answer rounded; None where the instruction does not fit it."""
    value = solution.answer
    if not isinstance(value, Fraction) or solution.graph is None:
        return None
    step = _step(value, solution.unit, rounding, units, text)
    if step is None:
        return None
    graph = solution.graph.copy()
    if rounding.direction == "nearest" and value < 0 and (value / step).denominator == 2:
        rounding = rounding._replace(direction="down")  # A half goes away from zero.
    _add_steps(graph, step, rounding)
    result = solve_graph(graph)
    if not isinstance(result.answer, Fraction):
        return None
    if rounding.digits:  # 9.96 to two figures is 10, and not 10.0
        step = _step(result.answer, None, rounding, units, text) or step
    return replace(
        with_working(solution, _in_plain_words(result), solution),
        answer=result.answer,
        is_exact=True,
        reason=solution.reason if solution.is_exact else None,
        written=_written(result.answer, _places(step), solution.unit, units, text),
    )


def _in_plain_words(solution: Solution) -> Solution:
    def worded(step: Step) -> Step:
        number, places, *_ = (*map(solution.values.get, step.node.names), None)
        if step.node.label != "round" or number is None:
            return step
        target = f"{places} decimal place{'s' * (places != 1)}" if places else "a whole number"
        if not solution.is_exact and isinstance(number, Fraction):
            number = approximate(number)
        return replace(step, arithmetic=f"{show(number)} rounded to {target} is {show(step.value)}")

    return replace(solution, steps=tuple(map(worded, solution.steps)))


def _step(
    value: Fraction, unit: str | None, rounding: Rounding, units: UnitWords, text: str
) -> Fraction | None:
    """What to round to a multiple of, in the answer's own unit."""
    if rounding.digits:
        return Fraction(10) ** (to_digits(value, 30).adjusted() + 1 - rounding.digits)
    if rounding.unit == units.percent and unit != units.percent and abs(value) < 1:
        return None  # It may be a share that was never turned into percent.
    wanted = units.find(rounding.unit or "", text)
    own = units.measure(unit or "", text).unit
    if wanted and wanted.is_money and not (own and own.kind == wanted.kind):
        own = main_unit(wanted)
    if wanted and own and wanted.kind == own.kind:
        return rounding.step * wanted.size / own.size
    return rounding.step


def _places(step: Fraction) -> int | None:
    return next((n for n in range(100) if (step * 10**n).denominator == 1), None)


def _add_steps(graph: QuantityGraph, step: Fraction, rounding: Rounding) -> None:
    def apply(op: str, operand: str, constant: Fraction | int, stem: str = "_") -> str:
        operands, result = [operand, graph.literal(constant)], graph.fresh_name(stem)
        return graph.add_operator(op, operands, result, clause=rounding.span).result

    exact, places = graph.asked or "", _places(step)
    op, whole = {"nearest": ("round", 0), "up": ("ceil", 1), "down": ("floor", 1)}[
        rounding.direction
    ]
    if step == 1:
        name = apply(op, exact, whole, "rounded")
    elif op == "round" and places and step == Fraction(1, 10**places):
        name = apply(op, exact, places, "rounded")
    else:
        name = apply("mul", apply(op, apply("div", exact, step), whole), step, "rounded")
    graph.describe(name, **graph.quantities[exact].meaning)
    graph.ask(name)


def _written(
    value: Fraction, places: int | None, unit: str | None, units: UnitWords, text: str
) -> str:
    """With its last zeros, which show how far it was rounded."""
    usual = units.write(value, unit, text + " 0.5")
    found = units.measure(unit or "", text).unit
    if not places or (found and found.is_money):
        return usual
    return with_unit(decimals(value, places), unit, units, text)
