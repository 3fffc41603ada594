"""Maths that is one of a story's quantities. The parser sees its value, and the graph its steps."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.nodes import Span
from neurosym.ir.units import UNITS
from neurosym.ir.values import format_readable, to_digits
from neurosym.lang.language import Language
from neurosym.lang.maths import lowered, spaced
from neurosym.lang.times import TimeWords
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Call, Expression, call, number_of, walk
from neurosym.parsers.text.maths.polynomials import polynomial
from neurosym.parsers.text.maths.wording import Wording
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.rules.clock import minutes_between
from neurosym.solvers.rules.working import Working
from neurosym.solvers.sheets.merging import with_working
from neurosym.solvers.solution import Solution

# A story's × may give a rug's two sides, its - a range and its / a date: those stay as they are.
_WORKED_OUT = ("pow", "add", "mod", "abs")


class Restatement(NamedTuple):
    span: Span
    words: str
    expression: Expression


def expressions(text: str, language: Language) -> Iterator[Restatement]:
    with suppress(OperatorError, LimitError):
        wording = Wording(text, language, units=False)
        for stretch in wording.stretches():
            with suppress(OperatorError, LimitError):
                statement = wording.statement(stretch[0])
                [node, *others], (start, end) = statement.sides, statement.span
                steps = [n for n in walk(node) if isinstance(n, Call)]
                is_sum = any(step.op in _WORKED_OUT for step in steps) or "÷" in text[start:end]
                is_sum |= {"mul", "sub"} <= {step.op for step in steps}
                if is_sum and not others and not statement.letters:
                    value = polynomial(node).get((), Fraction(0))
                    if numeral := next(
                        (n for n in _numerals(value) if len(n) <= end - start), None
                    ):
                        yield Restatement(statement.span, numeral, node)


def _numerals(value: Fraction) -> Iterator[str]:
    yield format_readable(value)
    decimal = to_digits(value).normalize()
    if decimal == value and abs(decimal.adjusted()) < 100:
        yield f"{decimal:e}".replace("+", "")


def intervals(text: str, language: Language) -> Iterator[Restatement]:
    """Only where every time is an end of an interval, and no two intervals share one."""
    words, lower = language.part(TimeWords), lowered(plain_text(text))
    times, units = words.clock_times(lower), language.part(UnitWords)
    if len(times) % 2 or spaced(words.asks_time).search(lower):
        return
    found = []
    for start, end in zip(times[::2], times[1::2], strict=True):
        opening = spaced(words.interval[0] + "$").search(lower, 0, start.span[0])
        joining = spaced(words.interval[1]).fullmatch(lower, start.span[1], end.span[0])
        closing = spaced(words.interval[2]).match(lower, end.span[1])
        if not (opening and joining and closing):
            return
        node, unit = minutes_between(start, end, text, language), "min"
        if not number_of(node) % 30 and number_of(node) > 30:
            node, unit = call("div", node, 60), "h"
        # The full stop of "p.m." may also end the sentence.
        ends_sentence = lower[closing.end() - 1] == "." and not text[closing.end() :][:2].islower()
        span = opening.start(), closing.end() - ends_sentence
        lasting = words.lasting(units.write(number_of(node), units.name(UNITS[unit])))
        if len(lasting) > span[1] - span[0]:
            return
        found.append(Restatement(span, lasting, node))
    yield from found


def with_steps(solution: Solution, restated: list[Restatement]) -> Solution:
    """The same solution, with each restated quantity worked out from what the text says."""
    if solution.graph is None or solution.answer is None:
        return solution
    working = Working("")
    graph = working.graph = solution.graph.copy()
    for name, quantity in solution.graph.quantities.items():
        for (start, end), _, node in restated:
            is_there = quantity.span and start <= quantity.span[0] < end
            if is_there and isinstance(node, Call) and quantity.value == number_of(node):
                graph.describe(name, value=None, span=(start, end))
                operands = [working.name(operand) for operand in node.operands]
                graph.add_operator(node.op, operands, name, clause=(start, end))
    result = solve_graph(graph)
    if result.answer != solution.answer:
        return solution
    return with_working(solution, working.told(result))
