"""Solves each candidate reading of a problem, and sums their probability per answer."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from neurosym.compiler.conversions import convert_units
from neurosym.compiler.meanings import carry_meanings, name_answers
from neurosym.compiler.reading import build_graph
from neurosym.compiler.terms import read_steps
from neurosym.errors import NeurosymError
from neurosym.ir.budget import DEFAULT_WORK, QUICK_WORK
from neurosym.lang.meanings import MeaningReader
from neurosym.lang.units import UnitWords
from neurosym.parsers.neural.beam import Program
from neurosym.parsers.neural.parser import Passage
from neurosym.solvers.ranking.agreement import agreement
from neurosym.solvers.ranking.checks import check_meanings
from neurosym.solvers.ranking.expectations import PENALTIES, Doubt, Expectations
from neurosym.solvers.ranking.readings import solve_reading
from neurosym.solvers.ranking.rounding import with_rounding
from neurosym.solvers.ranking.traits import Traits, merit, traits_of
from neurosym.solvers.solution import Solution, Status

# Stories seldom lack a fact, and more seldom contradict themselves. In nats.
_NO_ANSWER_PENALTIES = {Status.UNDERDETERMINED: 2.5}
_FAILURE_PENALTY = 6.0
# Only a reading this likely is worth a long search, or the import of sympy or z3.
_WORTH_WORK = math.log(0.05)


@dataclass(frozen=True)
class Reading:
    program: Program
    traits: Traits
    solution: Solution
    doubts: list[Doubt]
    agreement: float
    score: float

    @property
    def flaw(self) -> str | None:
        return next((doubt.reason for doubt in self.doubts if doubt.reason), None)


@dataclass
class Outcome:
    """The readings that end alike, with the one to show first. `share` is of all the weight."""

    readings: list[Reading] = field(default_factory=list)
    share: float = 0.0

    @property
    def shown(self) -> Reading:
        return self.readings[0]


def rank(passage: Passage, use_expectations: bool = True) -> list[Outcome]:
    """The distinct outcomes, likeliest first."""
    expectations = Expectations(passage.words, passage.language)
    outcomes: dict[object, Outcome] = {}
    for reading in _readings(passage, expectations if use_expectations else None):
        solution = reading.solution
        answer: object = solution.answer
        if isinstance(answer, tuple):
            answer = tuple(sorted(answer, key=str))  # the same values in another order are no rival
        ending = (answer, answer is None and solution.status)
        outcomes.setdefault(ending, Outcome()).readings.append(reading)
    scores = [reading.score for outcome in outcomes.values() for reading in outcome.readings]
    top = max(scores, default=0.0)
    total = sum(math.exp(score - top) for score in scores)
    for outcome in outcomes.values():
        outcome.readings.sort(key=lambda reading: (bool(reading.flaw), -reading.score))
        outcome.share = sum(math.exp(reading.score - top) for reading in outcome.readings) / total
    return sorted(outcomes.values(), key=lambda outcome: -outcome.share)


def _readings(passage: Passage, expectations: Expectations | None) -> Iterator[Reading]:
    """One for each program, and one more where leaving out numbers or rounding would mend it."""
    for program in passage.programs:
        with suppress(NeurosymError):  # The decoder's types are looser than the operators' checks.
            yield (reading := _read(passage, program, expectations))
            if culprits := [d.culprit for d in reading.doubts if d.culprit is not None]:
                yield _read(passage, program, expectations, without=culprits)
            elif expectations and (rounded := _rounded(passage, reading, expectations)):
                yield rounded


def _rounded(passage: Passage, reading: Reading, expectations: Expectations) -> Reading | None:
    """A count that is not whole, rounded the way that the question suggests."""
    way = expectations.asking.rounding
    broken = next((doubt for doubt in reading.doubts if doubt.kind == "broken count"), None)
    program = way and broken and with_rounding(reading.program, passage.vocabulary, way > 0)
    if not (broken and program):
        return None
    rounded = _read(passage, program, expectations)
    if not rounded.solution.answer:
        return None  # Fewer things than takers must be cut up.
    doubt = Doubt("rounded count", f"{broken.reason}, and is rounded {'up' if way > 0 else 'down'}")
    score = reading.score + PENALTIES[broken.kind] - PENALTIES[doubt.kind]
    return replace(rounded, doubts=[*rounded.doubts, doubt], score=score)


def _read(
    passage: Passage,
    program: Program,
    expectations: Expectations | None,
    without: Sequence[int] = (),
) -> Reading:
    story, language = passage.story, passage.language
    calculation = read_steps(
        program.steps, passage.words, passage.vocabulary, story, passage.clause_of_word
    )
    for word in without:
        calculation.leave_out(word)
    names = language.part(UnitWords)
    measures = convert_units(calculation, story, names) if expectations else {}
    reader = language.part(MeaningReader)
    doubts = list(check_meanings(calculation, story, measures, reader)) if expectations else []
    carry_meanings(calculation, measures, names)
    fit = agreement(calculation, story, names) if expectations else 0.0
    name_answers(calculation, story, measures, names)
    graph = build_graph(passage.text, passage.words, calculation, language)
    likely = program.log_probability > _WORTH_WORK
    solution = solve_reading(graph, DEFAULT_WORK if likely else QUICK_WORK)
    if expectations:
        doubts += expectations.doubts(solution)
    penalty = sum(PENALTIES[doubt.kind] for doubt in doubts)
    if solution.answer is None:
        penalty = _NO_ANSWER_PENALTIES.get(solution.status, _FAILURE_PENALTY)
    traits = traits_of(passage, program)
    score = program.log_probability + merit(passage, traits) + fit - penalty
    return Reading(program, traits, solution, doubts, fit, score)
