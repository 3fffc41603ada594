"""Picks the reading to report, and says how far to trust it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from neurosym.compiler.discourse import make_parse
from neurosym.parsers.english.cues import SHAPES
from neurosym.parsers.features import question_range
from neurosym.parsers.neural import Passage
from neurosym.solvers.calibration import confidence, evidence
from neurosym.solvers.graph_solver import solve_graph
from neurosym.solvers.ranking import Outcome, rank
from neurosym.solvers.solution import Solution, Status

_RUNNERS_UP = 3
_DIGITS = 3
_NO_READING = "The parser found no way to read this as a word problem. Try rewording it."
_NO_NUMBERS = "The text gives no numbers to work from. Add the amounts that it is about."


@dataclass(frozen=True)
class Judge:
    calibration: Mapping[str, float]
    threshold: float
    backend: str
    expectations: bool

    def decide(self, passage: Passage) -> Solution:
        outcomes = rank(passage, self.expectations)
        if not outcomes:
            return _refusal(passage, _NO_READING)
        best = outcomes[0]
        if _is_invented(passage, best):
            return _refusal(passage, _NO_NUMBERS)
        solution = best.shown.solution
        if self.backend != "auto" and solution.graph is not None:
            solution = solve_graph(solution.graph, self.backend)
        chance = min(confidence(self.calibration, evidence(passage, best)), 1 - 10**-_DIGITS)
        chance = round(chance, _DIGITS)
        status, reason = solution.status, solution.reason
        if status is Status.SOLVED and (doubt := self._doubt(best, chance)):
            status, reason = Status.UNCERTAIN, doubt
        # Runners-up share what the best leaves over, and never outdo it.
        rest = (1 - chance) / (sum(outcome.share for outcome in outcomes[1:]) or 1.0)
        return replace(
            solution,
            status=status,
            reason=reason,
            confidence=None if solution.answer is None else chance,
            parse=make_parse(passage.text, passage.clauses, solution.graph, chance),
            alternatives=tuple(
                _runner_up(outcome, outcome.share * min(chance / best.share, rest))
                for outcome in outcomes[1 : 1 + _RUNNERS_UP]
            ),
        )

    def _doubt(self, outcome: Outcome, chance: float) -> str | None:
        if flaw := outcome.shown.flaw:
            return f"in the best reading, {flaw}"
        if chance < self.threshold:
            return f"the parser is not sure of its reading; solved takes {self.threshold:g}"
        return None


def _is_invented(passage: Passage, outcome: Outcome) -> bool:
    """A text with no numbers settles something only by naming a shape, or by ordering names."""
    reading, words = outcome.shown, passage.words
    if any(word.kind or word.form in SHAPES for word in words):
        return False
    if reading.solution.answer is None:
        return reading.solution.status is not Status.UNDERDETERMINED
    chosen = {choice for step in reading.program.steps for choice in step.operands}
    names = sum(choice >= passage.vocabulary.first_word for choice in chosen)
    return names < 2 or len(question_range(words)) == len(words)


def _refusal(passage: Passage, reason: str) -> Solution:
    parse = make_parse(passage.text, passage.clauses, None, None)
    return Solution(Status.UNSUPPORTED, question=passage.text, reason=reason, parse=parse)


def _runner_up(outcome: Outcome, chance: float) -> Solution:
    solution = outcome.shown.solution
    if solution.answer is None:
        return solution
    reason = outcome.shown.flaw or "a less likely reading"
    return replace(
        solution, status=Status.UNCERTAIN, confidence=round(chance, _DIGITS), reason=reason
    )
