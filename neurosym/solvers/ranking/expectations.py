"""What a sensible story keeps to. A reading that breaks it ranks lower, and is never `solved`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from neurosym.ir.operators.operands import brief
from neurosym.ir.schemas import Domain
from neurosym.lang.language import Language
from neurosym.parsers.text.mentions import MentionKind
from neurosym.parsers.text.passage import Word
from neurosym.solvers.solution import Solution

# In nats. Tuned on the dev sets.
PENALTIES = {
    "negative answer": 7.5,
    "negative step": 2.0,
    "broken count": 6.5,
    "rounded count": 5.5,
    "negative number": 3.0,
    "recurring": 4.0,
    "fractional": 2.0,
    "wrong size": 4.0,
    "overlooked": 3.0,
    "zero": 3.0,
    "second root": 0.0,
    "wrong kind": 3.0,
    "unlike units": 3.0,
    "wrong thing": 4.0,
    "unsound amount": 0.0,
    "false premise": 0.0,
    "unnamed thing": 0.0,
    "other unit": 1.0,
}


class Doubt(NamedTuple):
    """A key of `PENALTIES`. One with a `reason` breaks the reading; others only make it odd."""

    kind: str
    reason: str | None = None
    culprit: int | None = None
    """The word of a number that the reading would be sound without."""


class Expectations:
    def __init__(self, words: Sequence[Word], language: Language) -> None:
        self.asking = language.asking(words)
        self.signed = self.asking.signed or any(
            isinstance(word.value, Fraction) and word.value < 0 for word in words
        )
        self.whole_givens = all(
            word.value.denominator == 1
            for word in words
            if word.kind is MentionKind.CARDINAL and isinstance(word.value, Fraction)
        )
        self.fractions = any(word.kind is MentionKind.FRACTION for word in words)

    def doubts(self, solution: Solution) -> list[Doubt]:
        checks = self._of_kind, self._of_roots, self._of_signs, self._of_wholeness, self._of_size
        return [doubt for check in (*checks, self._of_question) for doubt in check(solution)]

    def _of_question(self, solution: Solution) -> Iterator[Doubt]:
        if self.asking.new_amounts and (graph := solution.graph):
            names = {graph.asked, *(name for node in graph.nodes for name in node.names)}
            used = {quantity.value for name, quantity in graph.quantities.items() if name in names}
            if not used.issuperset(self.asking.new_amounts):
                yield Doubt("overlooked", "a number in the question is not used")

    def _of_size(self, solution: Solution) -> Iterator[Doubt]:
        """The decoder sees no values, so it cannot tell which of two unknowns is the smaller."""
        graph, answer, sign = solution.graph, solution.answer, self.asking.extreme
        if not (sign and graph and isinstance(answer, Fraction)):
            return
        for node in graph.nodes:
            parts = [name for role, name in node.edges if role == "parts"]
            are_unknown = all(graph.quantities[name].value is None for name in parts)
            if not (len(parts) == 2 and graph.asked in parts and are_unknown):
                continue
            values = map(solution.values.get, parts)
            if any(isinstance(value, Fraction) and sign * (value - answer) > 0 for value in values):
                size = "larger" if sign > 0 else "smaller"
                yield Doubt("wrong size", f"the answer is not the {size} of the two")

    def _of_roots(self, solution: Solution) -> Iterator[Doubt]:
        may_be_negative = (self.asking.bare or self.signed) and not self.asking.positive
        if may_be_negative and solution.graph and solution.answer is not None:
            domains = [quantity.domain for quantity in solution.graph.quantities.values()]
            if Domain.POSITIVE in domains:
                yield Doubt("second root", "the facts also hold for numbers that are not positive")

    def _of_kind(self, solution: Solution) -> Iterator[Doubt]:
        if self.asking.no_number and isinstance(solution.answer, Fraction):
            yield Doubt("wrong kind", "the answer is a number, and the question asks for none")
        elif self.asking.amount and isinstance(solution.answer, str):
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
        if self.asking.bare:
            yield Doubt("negative number")
        elif isinstance(answer, Fraction) and answer < 0:
            yield Doubt("negative answer", f"an amount comes out below zero ({brief(answer)})")
        else:
            yield Doubt("negative step", "an amount on the way comes out below zero")

    def _of_wholeness(self, solution: Solution) -> Iterator[Doubt]:
        answer = solution.answer
        if not isinstance(answer, Fraction) or answer.denominator == 1:
            return
        if self.asking.countable and self.whole_givens and not self.fractions:
            yield Doubt("broken count", f"a count comes out as {brief(answer)}, which is not whole")
        elif _recurs(answer) and not self.fractions:
            yield Doubt("recurring")
        elif self.whole_givens:
            yield Doubt("fractional")


def _recurs(value: Fraction) -> bool:
    return bool(10**12 % value.denominator)
