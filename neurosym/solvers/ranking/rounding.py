"""The decoder sees no values, so it cannot know that a division of things will not come out."""

from __future__ import annotations

from fractions import Fraction

from neurosym.parsers.neural.beam import Program
from neurosym.parsers.neural.programs import Instruction, Vocabulary, result_sort


def with_rounding(program: Program, vocabulary: Vocabulary, up: bool) -> Program | None:
    """The program with its answer made whole, if that is its last step's quotient."""
    *steps, asking = program.steps
    last = vocabulary.first_result + sum(bool(result_sort(step.action)) for step in steps) - 1
    if not (steps and steps[-1].action in ("div", "rdiv") and asking.operands == (last,)):
        return None
    if last + 1 == vocabulary.first_word:
        return None
    rounding = Instruction(
        "ceil" if up else "floor", (last, vocabulary.constant_index[Fraction(1)])
    )
    return program._replace(steps=(*steps, rounding, asking._replace(operands=(last + 1,))))
