"""The words that every view shares: the answer, values, and numbered steps."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from neurosym.ir.nodes import Node
from neurosym.ir.notation.statements import Statements, is_intermediate
from neurosym.ir.values import Value, format_readable, format_value
from neurosym.solvers.exact.steps import show
from neurosym.solvers.explain import tell_step, worth_telling
from neurosym.solvers.solution import Solution

_SHORT_DENOMINATOR = 10**6


@dataclass(frozen=True)
class ToldStep:
    """A step as `Solution.explain` numbers and words it."""

    number: int
    nodes: tuple[Node, ...]
    lines: list[str]


def told_steps(solution: Solution) -> list[ToldStep]:
    if (graph := solution.graph) is None:
        return []
    statements = Statements(graph, {})
    told: list[ToldStep] = []
    for step in worth_telling(solution, graph):
        if not (told and step.together is told[-1].nodes):
            lines = tell_step(step, graph, statements)
            told.append(ToldStep(len(told) + 1, step.together or (step.node,), lines))
        elif not is_intermediate(step.quantity):
            told[-1].lines.append(f"and {step.quantity} = {show(step.value)}")
    return told


def answer_words(solution: Solution) -> tuple[str, str | None]:
    """The answer, and another way to write it where that helps."""
    answer = solution.answer
    if answer is None:
        return "No answer", None
    exact, readable = format_value(answer), format_readable(answer)
    if not solution.is_exact:
        return f"about {readable}", None
    if readable != exact:
        return readable, exact
    if isinstance(answer, Fraction) and answer.denominator != 1:
        return exact, f"about {_six_digits(answer)}"
    return exact, None


def value_words(value: Value, is_exact: bool) -> str:
    if not is_exact and isinstance(value, Fraction) and value.denominator > _SHORT_DENOMINATOR:
        return f"≈{_six_digits(value)}"
    return show(value)


def confidence_words(confidence: float) -> str:
    """Two decimals, which never round a doubt away."""
    return f"{confidence if confidence == 1 else min(confidence, 0.99):.2f}"


def _six_digits(number: Fraction) -> str:
    return f"{Context(prec=6).divide(number.numerator, number.denominator):g}"
