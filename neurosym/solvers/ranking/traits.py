"""Traits of a program that bear on whether it is the right reading."""

from __future__ import annotations

from typing import NamedTuple

from neurosym.parsers.neural.beam import Program
from neurosym.parsers.neural.frames import ARITHMETIC
from neurosym.parsers.neural.parser import Passage
from neurosym.parsers.neural.programs import result_sort
from neurosym.parsers.text.mentions import MentionKind

_AMOUNTS = (MentionKind.CARDINAL, MentionKind.FRACTION, MentionKind.PERCENT, MentionKind.MULTIPLIER)
_PLAIN_ACTIONS = (*ARITHMETIC, "ask", "ask_all", "equate", "unknown")


class Traits(NamedTuple):
    """`used` and `unused` are the text's amounts, as indexes of words. `idle` counts the results
    that nothing reads."""

    used: list[int]
    unused: list[int]
    steps: int
    constants: int
    reused: int
    idle: int
    has_operators: bool


def traits_of(passage: Passage, program: Program) -> Traits:
    first_result, first_word = passage.vocabulary.first_result, passage.vocabulary.first_word
    operands = [choice for step in program.steps for choice in step.operands]
    pointed = [choice - first_word for choice in operands if choice >= first_word]
    amounts = [i for i, word in enumerate(passage.words) if word.kind in _AMOUNTS]
    results = sum(bool(result_sort(step.action)) for step in program.steps)
    return Traits(
        used=[i for i in amounts if i in pointed],
        unused=[i for i in amounts if i not in pointed],
        steps=len(program.steps),
        constants=sum(choice < first_result for choice in operands),
        reused=len(pointed) - len(set(pointed)),
        idle=sum(first_result + i not in operands for i in range(results)),
        has_operators=any(step.action not in _PLAIN_ACTIONS for step in program.steps),
    )


def merit(passage: Passage, traits: Traits) -> float:
    """Nats to add to a program's log-probability; fitted on the dev sets.

    The decoder favours short programs and overlooks numbers that the encoder marks as needed.
    """
    return (
        0.45 * sum(passage.relevance[i] for i in traits.used)
        + 0.5 * traits.steps
        - 1.0 * traits.constants
        - 0.4 * traits.reused
        - 1.0 * traits.idle
        + 1.5 * traits.has_operators
    )
