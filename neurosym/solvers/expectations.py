"""What a sensible story keeps to. A reading that breaks it ranks lower, and is never `solved`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from neurosym.ir.nodes import SchemaNode
from neurosym.ir.operands import brief
from neurosym.ir.schemas import SCHEMAS
from neurosym.parsers.english.cues import (
    BARE_NUMBER_WORDS,
    MEASURES,
    SIGNED_CONTEXT,
    asks_no_number,
    stem,
)
from neurosym.parsers.features import question_range
from neurosym.parsers.mentions import MentionKind
from neurosym.parsers.passage import Word
from neurosym.solvers.solution import Solution

# In nats. Tuned on the dev sets.
PENALTIES = {
    "negative answer": 7.5,
    "negative step": 2.0,
    "broken count": 6.5,
    "negative number": 3.0,
    "recurring": 4.0,
    "fractional": 2.0,
    "zero": 3.0,
    "wrong kind": 3.0,
}
_MEASURES = {stem(word) for word in MEASURES}
_SIGNED = {stem(word) for word in SIGNED_CONTEXT}
_BARE = {stem(word) for word in BARE_NUMBER_WORDS}


class Doubt(NamedTuple):
    """A key of `PENALTIES`. One with a `reason` breaks the reading; others only make it odd."""

    kind: str
    reason: str | None = None


class Expectations:
    def __init__(self, words: Sequence[Word]) -> None:
        stems = [stem(word.form) for word in words]
        self.signed = not _SIGNED.isdisjoint(stems) or any(
            isinstance(word.value, Fraction) and word.value < 0 for word in words
        )
        self.bare = any(s in _BARE and stems[i + 1 : i + 2] != ["of"] for i, s in enumerate(stems))
        self.whole_givens = all(
            word.value.denominator == 1
            for word in words
            if word.kind is MentionKind.CARDINAL and isinstance(word.value, Fraction)
        )
        self.fractions = any(word.kind is MentionKind.FRACTION for word in words)
        asking = [stems[i] for i in question_range(words)]
        self.asks_amount = asking[0] == "how"
        self.asks_no_number = asks_no_number([words[i].form for i in question_range(words)])
        self.asks_count = (
            asking[:2] == ["how", "many"]
            and _MEASURES.isdisjoint(asking[2:5])
            and stem("average") not in stems
        )

    def doubts(self, solution: Solution) -> list[Doubt]:
        return [*self._of_kind(solution), *self._of_signs(solution), *self._of_wholeness(solution)]

    def _of_kind(self, solution: Solution) -> Iterator[Doubt]:
        if self.asks_no_number and isinstance(solution.answer, Fraction):
            yield Doubt("wrong kind", "the answer is a number, and the question asks for none")
        elif self.asks_amount and isinstance(solution.answer, str):
            yield Doubt("wrong kind", "the answer is a word, and the question asks for an amount")

    def _of_signs(self, solution: Solution) -> Iterator[Doubt]:
        answer = solution.answer
        if answer == 0:
            yield Doubt("zero")
        if self.signed or solution.graph is None:
            return
        negative = {n for n, v in solution.values.items() if isinstance(v, Fraction) and v < 0}
        if not negative:
            return
        if self.bare:
            yield Doubt("negative number")
        elif isinstance(answer, Fraction) and answer < 0:
            yield Doubt("negative answer", f"an amount comes out below zero ({brief(answer)})")
        else:
            yield Doubt("negative step", _broken_role(solution, negative))

    def _of_wholeness(self, solution: Solution) -> Iterator[Doubt]:
        answer = solution.answer
        if not isinstance(answer, Fraction) or answer.denominator == 1:
            return
        if self.asks_count and self.whole_givens and not self.fractions:
            yield Doubt("broken count", f"a count comes out as {brief(answer)}, which is not whole")
        elif _recurs(answer) and not self.fractions:
            yield Doubt("recurring")
        elif self.whole_givens:
            yield Doubt("fractional")


def _recurs(value: Fraction) -> bool:
    return bool(10**12 % value.denominator)


def _broken_role(solution: Solution, negative: set[str]) -> str:
    for step in solution.steps:
        if isinstance(node := step.node, SchemaNode):
            for role, name in node.edges:
                if name in negative and role in dict(SCHEMAS[node.sense].expected):
                    return f"the role '{role}' of {node.sense} comes out below zero"
    return "an amount on the way comes out below zero"
