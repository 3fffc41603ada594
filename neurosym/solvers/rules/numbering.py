"""Counts things that are numbered in a row: seats 12 to 20 are nine seats."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from neurosym.lang.facts import FactWords
from neurosym.lang.language import Language
from neurosym.lang.maths import lowered
from neurosym.lang.spans import MentionKind
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Number, call
from neurosym.solvers.rules.working import Working
from neurosym.solvers.solution import Solution


def count_numbered(text: str, language: Language) -> Solution | None:
    lower = lowered(plain_text(text))
    run = language.part(FactWords).numbered_run(lower)
    numbers = [n for n in language.read_phrases(lower) if n.kind is not MentionKind.IMPLIED]
    if run is None or len(numbers) != 2:
        return None
    found, unit = run
    first, last = (Number(Fraction(found[end]), found.span(end)) for end in ("first", "last"))
    if first.value >= last.value:
        return None
    solution = Working(text).solve(call("add", call("sub", last, first), 1), unit)
    written = language.part(UnitWords).write(last.value - first.value + 1, unit, text)
    return replace(solution, written=written)
