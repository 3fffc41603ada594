"""Rules that tell MathCAMPS's sound stories from its bare sums and its garbled ones."""

from __future__ import annotations

import re
from fractions import Fraction

from neurosym.lang.training import Cues
from neurosym.training.alignment.binding import Binding
from neurosym.training.alignment.literals import Quantities
from neurosym.training.alignment.values import number_of, subterms
from neurosym.training.terms import Call

_FRACTION = re.compile(r"\d+ ?/ ?\d+")
_WRITTEN_SUM = re.compile(r"[\d)]\s*(?:[+*^=×÷_]|\s[-/x]\s)\s*[\d(a-z]|[a-z] ?= ?[\d(]")
_MIN_WORDS = 10


def is_story(question: str, cues: Cues) -> bool:
    return (
        len(re.findall(r"[^\W\d]+", question)) >= _MIN_WORDS
        and not _WRITTEN_SUM.search(_FRACTION.sub("0", question))
        and not cues.instruction.search(question)
        and all(int(part) <= int(whole) for part, whole in cues.part_of_whole.findall(question))
    )


def fits_story(binding: Binding, quantities: Quantities) -> bool:
    """A story written from a program states just its numbers, and counts nothing below zero."""
    if binding.unused_numbers or binding.guesses:
        return False
    calls = (node for node in subterms(binding.derivation.asked) if isinstance(node, Call))
    negative = any((number_of(call) or Fraction(0)) < 0 for call in calls if call.op == "sub")
    return not negative or bool(quantities.cues.signed.search(quantities.question))
