"""Finds the instructions about an answer's form, and writes the answer so."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction

from neurosym.ir.nodes import ComparisonNode, Span
from neurosym.ir.values import format_readable, to_digits
from neurosym.lang.language import Language
from neurosym.lang.maths import MathsWords, Rounding, blanked, lowered, spaced
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.sheets.merging import with_shared_graph
from neurosym.solvers.solution import Solution


@dataclass
class Instructions:
    """`forms` are keys of `MathsWords.forms`. `spans` are the words that say nothing else."""

    rounding: Rounding | None = None
    forms: set[str] = field(default_factory=set)
    spans: list[Span] = field(default_factory=list)

    def without(self, text: str) -> str:
        for span in self.spans:
            text = blanked(text, span)
        return text


def find_instructions(lower: str, words: MathsWords) -> Instructions:
    found = Instructions(words.rounding(lower))
    if found.rounding:
        found.spans.append(found.rounding.span)
    for form, pattern in words.forms.items():
        if match := spaced(pattern).search(found.without(lower)):
            found.forms.add(form)
            found.spans.append(match.span())
    found.forms |= {form for form, hint in words.hints.items() if spaced(hint).search(lower)}
    return found


def write(value: Fraction, forms: set[str], unit: str | None, language: Language, text: str) -> str:
    """In the form that is asked for, or else as the language would."""
    units = language.part(UnitWords)
    if number := _in_form(value, forms, language.part(MathsWords), text):
        return with_unit(number, unit, units, text)
    if not unit and re.search(r"\d/\d", text) and not re.search(r"\d\.\d", text):
        return mixed(value)
    return units.write(value, unit, text)


def with_unit(number: str, unit: str | None, units: UnitWords, text: str) -> str:
    """The language places the unit around a stand-in, which the number then replaces."""
    return units.write(Fraction(77), unit, text).replace("77", number, 1)


def _in_form(value: Fraction, forms: set[str], words: MathsWords, text: str) -> str | None:
    if "mixed" in forms:
        return mixed(value)
    if forms & {"improper", "fraction"}:
        return str(value)
    if "decimal" in forms:
        return recurring(value)
    if "expanded" in forms:
        return expanded(value)
    if "words" in forms:
        return words.in_words(value)
    # In Britain the standard form of a plain number is what America calls scientific notation.
    is_plain = re.fullmatch(r"\D*\d[\d,.]*\D*", text) and not re.search(r"\d\s*[a-z]+illion", text)
    if "scientific" in forms or ("standard" in forms and is_plain):
        return scientific(value)
    return None


def mixed(value: Fraction) -> str:
    whole, part = divmod(abs(value), 1)
    return "-" * (value < 0) + (f"{whole} {part}" if whole and part else str(abs(value)))


def decimals(value: Fraction, places: int) -> str:
    """Cut off after so many places."""
    whole, part = divmod(int(abs(value) * 10**places), 10**places)
    return f"{'-' * (value < 0)}{whole}.{part:0{places}d}"


def recurring(value: Fraction) -> str:
    """
    >>> recurring(Fraction(3, 8)), recurring(Fraction(1, 6))
    ('0.375', '0.166666…')
    """
    readable = format_readable(value)
    return f"{decimals(value, 6)}…" if "/" in readable else readable


def scientific(value: Fraction) -> str:
    power = to_digits(value, 50).adjusted() if value else 0
    return f"{recurring(value / Fraction(10) ** power)} × 10^{power}"


def expanded(value: Fraction) -> str | None:
    """
    >>> expanded(Fraction("304.5"))
    '300 + 4 + 0.5'
    """
    units, _, tail = format_readable(value).partition(".")
    if not value or not units.isdecimal():
        return None
    places = enumerate(units + tail, 1)
    worths = (int(digit) * Fraction(10) ** (len(units) - at) for at, digit in places)
    return " + ".join(format_readable(worth) for worth in worths if worth)


def in_asked_form(solution: Solution, language: Language, text: str) -> Solution:
    """The parser's answer as a ratio, a fraction, or a quotient and remainder, if that is asked."""
    words, value, graph = language.part(MathsWords), solution.answer, solution.graph
    forms = find_instructions(lowered(plain_text(text)), words).forms
    if not isinstance(value, Fraction) or not solution.is_exact or graph is None:
        return solution
    if "remainder" in forms:
        return _with_remainder(solution, words)
    if "ratio" in forms and not forms & {"fraction", "decimal"} and value > 0:
        return replace(solution, written=f"{value.numerator}:{value.denominator}")
    if forms & {"mixed", "improper", "fraction", "decimal", "scientific"}:
        return replace(solution, written=write(value, forms, solution.unit, language, text))
    return solution


def _with_remainder(solution: Solution, words: MathsWords) -> Solution:
    """Where the last step divides one whole number by another."""
    graph, values = solution.graph, solution.values
    step = next((s for s in solution.steps if graph and s.quantity == graph.asked), None)
    if graph is None or step is None or isinstance(step.node, ComparisonNode):
        return solution
    op, operands, result = step.node.arithmetic
    if op == "mul" and len(operands) == 2 and step.quantity in operands:
        op, operands = "div", (result, operands[operands[0] == step.quantity])
    numbers = [values.get(name) for name in operands]
    is_whole = all(isinstance(n, Fraction) and n.denominator == 1 and n > 0 for n in numbers)
    if op not in ("div", "fdiv", "mod") or not is_whole:
        return solution
    parts = []
    for op, stem in (("fdiv", "quotient"), ("mod", "remainder")):
        own = graph.copy()
        own.ask(own.add_operator(op, operands, own.fresh_name(stem), clause=step.clause).result)
        parts.append(
            replace(solve_graph(own), status=solution.status, confidence=solution.confidence)
        )
    quotient, remainder = (part.answer or Fraction(0) for part in parts)
    written = words.remainder.format(quotient, remainder)
    whole = replace(solution, answer=(quotient, remainder), parts=tuple(parts), written=written)  # type: ignore[arg-type]
    return with_shared_graph(whole)
