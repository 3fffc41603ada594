"""Rules that tell MathCAMPS's sound stories from its bare sums and its garbled ones."""

from __future__ import annotations

import re
from fractions import Fraction

from neurosym.training.alignment.binding import Binding
from neurosym.training.alignment.values import number_of, subterms
from neurosym.training.terms import Call

_FRACTION = re.compile(r"\d+ ?/ ?\d+")
_WRITTEN_SUM = re.compile(r"[\d)]\s*(?:[+*^=×÷_]|\s[-/x]\s)\s*[\d(a-z]|[a-z] ?= ?[\d(]")
_INSTRUCTION = re.compile(
    r"\b(?:equation|expression|fill in|simplif|evaluate|the result|operation|following)"
    r"|^\W*(?:first\W+)?(?:add|subtract|multiply|divide|calculate|compute|solve)\b",
    re.IGNORECASE,
)
_PART_OF_WHOLE = re.compile(r"(\d+) out of (?:every |the |a total of )?(\d+)")
_SIGNED = re.compile(r"temperature|degree|below|debt|owe|balance|elevation|-\d", re.IGNORECASE)
_MIN_WORDS = 10


def is_story(question: str) -> bool:
    return (
        len(re.findall(r"[^\W\d]+", question)) >= _MIN_WORDS
        and not _WRITTEN_SUM.search(_FRACTION.sub("0", question))
        and not _INSTRUCTION.search(question)
        and all(int(part) <= int(whole) for part, whole in _PART_OF_WHOLE.findall(question))
    )


def fits_story(question: str, binding: Binding) -> bool:
    """A story written from a program states just its numbers, and counts nothing below zero."""
    if binding.unused_numbers or binding.guesses:
        return False
    calls = (node for node in subterms(binding.derivation.asked) if isinstance(node, Call))
    negative = any((number_of(call) or Fraction(0)) < 0 for call in calls if call.op == "sub")
    return not negative or bool(_SIGNED.search(question))
