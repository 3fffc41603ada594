"""Picks the reading to report, and says how far to trust it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from neurosym.compiler.discourse import make_parse
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.schemas import Domain, Sense
from neurosym.parsers.neural.parser import Passage
from neurosym.parsers.text.mentions import MentionKind
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.ranking.calibration import MOST_CONFIDENCE, confidence, evidence
from neurosym.solvers.ranking.outcomes import Outcome, Reading, rank
from neurosym.solvers.ranking.reasons import what_clashes, what_is_in_doubt, what_is_missing
from neurosym.solvers.ranking.settled import refusal, settled_by_the_text, written_answer
from neurosym.solvers.solution import Solution, Status

_RUNNERS_UP = 3
_DIGITS = 3
_MORE_LIKELY_THAN_NOT = math.log(0.5)
_BEYOND_DOUBT = math.log(0.95)
_NO_READING = "The parser found no way to read this as a word problem. Try rewording it."
_NO_NUMBERS = "The text gives no numbers to work from. Add the amounts that it is about."


@dataclass(frozen=True)
class Judge:
    calibration: Mapping[str, float]
    threshold: float
    backend: str
    expectations: bool
    observer: Callable[[dict[str, float]], None] | None = None
    """Is shown the evidence for each answer, as when the calibration is fitted."""

    def decide(self, passage: Passage, all_readings: bool = False) -> Solution:
        if self.expectations and (settled := settled_by_the_text(passage)):
            return settled
        outcomes = rank(passage, self.expectations)
        if not outcomes:
            return refusal(passage, _NO_READING)
        favourite = _favourite(outcomes)
        # Needing too much work does not make a reading wrong, so no lesser one answers for it.
        if favourite and favourite.solution.status is Status.LIMIT:
            outcomes.sort(key=lambda outcome: outcome.shown.solution.status is not Status.LIMIT)
        if self.expectations and favourite and _takes_too_much(passage, favourite):
            solution = solve_graph(_with_no_debt(favourite.solution))
            parse = make_parse(passage.text, passage.clauses, solution.graph, None)
            return replace(solution, reason=what_clashes(passage, solution), parse=parse)
        best = outcomes[0]
        if _is_invented(passage, best):
            return refusal(passage, _NO_NUMBERS)
        if _is_bare_constant(passage, best):
            return refusal(passage, _NO_READING)
        solution = best.shown.solution
        if self.backend != "auto" and solution.graph is not None:
            solution = solve_graph(solution.graph, self.backend)
        found = evidence(passage, outcomes)
        if self.observer and solution.answer is not None:
            self.observer(found)
        chance = round(min(confidence(self.calibration, found), MOST_CONFIDENCE), _DIGITS)
        status, reason = solution.status, solution.reason
        if status is Status.SOLVED and (doubt := self._doubt(passage, outcomes, favourite, chance)):
            status, reason = Status.UNCERTAIN, doubt
        elif status is Status.UNDERDETERMINED:
            reason = what_is_missing(solution) or reason
        elif status is Status.INCONSISTENT and solution.clashing:
            reason = what_clashes(passage, solution)
        # Runners-up share what the best leaves over, and never outdo it.
        rest = (1 - chance) / (sum(outcome.share for outcome in outcomes[1:]) or 1.0)
        return replace(
            solution,
            status=status,
            reason=reason,
            written=written_answer(passage, solution),
            confidence=None if solution.answer is None else chance,
            parse=make_parse(passage.text, passage.clauses, solution.graph, chance),
            alternatives=tuple(
                _runner_up(outcome, outcome.share * min(chance / best.share, rest))
                for outcome in outcomes[1 : None if all_readings else 1 + _RUNNERS_UP]
            ),
        )

    def _doubt(
        self, passage: Passage, outcomes: list[Outcome], favourite: Reading | None, chance: float
    ) -> str | None:
        outcome = outcomes[0]
        if flaw := outcome.shown.flaw:
            return f"in the best reading, {flaw}"
        if favourite and favourite.solution.status is Status.INCONSISTENT:
            return f"this is a second choice; in the likeliest reading, {favourite.solution.reason}"
        if chance >= self.threshold:
            return None
        if favourite and favourite.flaw and favourite not in outcome.readings:
            return f"this is a second choice; in the likeliest reading, {favourite.flaw}"
        return what_is_in_doubt(passage, outcomes)


def _favourite(outcomes: list[Outcome]) -> Reading | None:
    """The reading that the decoder, which sees no values, holds more likely than not."""
    readings = (reading for outcome in outcomes for reading in outcome.readings)
    return next((r for r in readings if r.program.log_probability > _MORE_LIKELY_THAN_NOT), None)


def _takes_too_much(passage: Passage, reading: Reading) -> bool:
    """The text's only step plainly takes more from an amount than there is."""
    steps = reading.solution.steps
    is_plain = reading.program.log_probability > _BEYOND_DOUBT and len(steps) == 1
    if not (is_plain and len(passage.story.givens) == 2 and not reading.traits.constants):
        return False
    is_negative = any(doubt.kind == "negative answer" for doubt in reading.doubts)
    return is_negative and steps[0].node.label in (Sense.DECREASE, Sense.PART_WHOLE)


def _with_no_debt(solution: Solution) -> QuantityGraph:
    assert solution.graph is not None and solution.graph.asked is not None
    graph = solution.graph.copy()
    graph.restrict(solution.graph.asked, Domain.NONNEGATIVE)
    return graph


def _is_invented(passage: Passage, outcome: Outcome) -> bool:
    """A text with no numbers settles something only by naming a shape, or by ordering names."""
    reading, words = outcome.shown, passage.words
    if any(word.kind or passage.language.is_shape(word) for word in words):
        return False
    if reading.solution.answer is None:
        graph = reading.solution.graph
        return reading.solution.status is not Status.UNDERDETERMINED or not (graph and graph.nodes)
    chosen = {choice for step in reading.program.steps for choice in step.operands}
    names = sum(choice >= passage.vocabulary.first_word for choice in chosen)
    return names < 2 or len(passage.language.question_range(words)) == len(words)


def _is_bare_constant(passage: Passage, outcome: Outcome) -> bool:
    """An answer straight from the table of constants is a guess, unless it is of a shape."""
    first = outcome.shown.program.steps[0]
    return (
        first.action == "ask"
        and first.operands[0] < passage.vocabulary.first_result
        and not any(
            passage.language.is_shape(word) or word.kind is MentionKind.IMPLIED
            for word in passage.words
        )
    )


def _runner_up(outcome: Outcome, chance: float) -> Solution:
    solution = outcome.shown.solution
    if solution.answer is None:
        return solution
    reason = outcome.shown.flaw or "a less likely reading"
    return replace(
        solution, status=Status.UNCERTAIN, confidence=round(chance, _DIGITS), reason=reason
    )
