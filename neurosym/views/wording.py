"""The words that every view shares: the answer, values and confidence."""

from __future__ import annotations

import re
from decimal import Context
from fractions import Fraction
from typing import NamedTuple

from neurosym.ir.nodes import Quantity
from neurosym.ir.values import Value, format_readable, format_value
from neurosym.solvers.exact.steps import show
from neurosym.solvers.solution import Solution, Status

_SHORT_DENOMINATOR = 10**6
_STATUS_WORDS = {
    Status.UNCERTAIN: "please check it",
    Status.UNDERDETERMINED: "a fact is missing",
    Status.INCONSISTENT: "the facts disagree",
    Status.UNSUPPORTED: "it could not be read",
    Status.LIMIT: "too large to work out",
    Status.ERROR: "something went wrong",
}
_SENSE = re.compile(r"  \[([\w., ]+)\]$")


class StepLine(NamedTuple):
    """A line of a told step, taken apart. All but `words` may be empty."""

    words: str
    arithmetic: str
    sense: str
    is_quote: bool


def answer_words(solution: Solution) -> tuple[str, str | None]:
    """The answer as a person would write it, and another way to write it where that helps."""
    answer, shown = solution.answer, solution.display
    option = f"({solution.choice})" if solution.choice else ""
    if answer is None or shown is None:
        return option or "No answer", None
    if solution.choice and shown.strip("()") == solution.choice:
        return option, None
    aside = None
    if not solution.is_exact and not solution.parts:
        shown = f"about {shown}"
    elif isinstance(answer, Fraction) and answer.denominator != 1:
        if shown == format_readable(answer) != format_value(answer):
            aside = format_value(answer)
        elif "/" in shown and "/" in format_readable(answer):
            aside = f"about {_six_digits(answer)}"
    return f"{option} {shown}" if option else shown, aside


def status_words(status: Status) -> str:
    """What a status means, for someone who has not read the manual."""
    return _STATUS_WORDS.get(status, "")


def meaning_words(quantity: Quantity) -> str:
    """Whose it is and of what, less what its unit already says."""
    item = None if quantity.item == quantity.unit else quantity.item
    return " · ".join(filter(None, (quantity.owner, item)))


def step_line(line: str) -> StepLine:
    """
    >>> step_line("Put 2 and 3 together: 2 + 3 = 5  [Combine.PartWhole]")[:3]
    ('Put 2 and 3 together:', '2 + 3 = 5', 'Combine.PartWhole')
    """
    if line.startswith("From “"):
        return StepLine(line, "", "", True)
    line, sense, *_ = *_SENSE.split(line), ""
    words, _colon, arithmetic = line.rpartition(": ")
    if words and " = " in arithmetic:
        return StepLine(f"{words}:", arithmetic, sense, False)
    return StepLine(line, "", sense, False)


def value_words(value: Value, is_exact: bool) -> str:
    if not is_exact and isinstance(value, Fraction) and value.denominator > _SHORT_DENOMINATOR:
        return f"≈{_six_digits(value)}"
    return show(value)


def confidence_words(confidence: float) -> str:
    """Two decimals, which never round a doubt away."""
    return f"{confidence if confidence == 1 else min(confidence, 0.99):.2f}"


def _six_digits(number: Fraction) -> str:
    return f"{Context(prec=6).divide(number.numerator, number.denominator):g}"
