"""Verdicts that the text gives by itself, before any reading is ranked."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from neurosym.compiler.discourse import make_parse
from neurosym.compiler.reading import build_graph
from neurosym.compiler.restated import restated_answer
from neurosym.lang.meanings import MeaningReader
from neurosym.lang.units import UnitWords
from neurosym.parsers.neural.parser import Passage
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.ranking.calibration import MOST_CONFIDENCE
from neurosym.solvers.ranking.reasons import what_clashes
from neurosym.solvers.solution import Solution, Status


def settled_by_the_text(passage: Passage) -> Solution | None:
    """No reading is needed where the text lacks what is asked, or states it and implies it too."""
    story, text, language = passage.story, passage.text, passage.language
    if story.unmentioned:
        reason = f"the text does not tell {story.unmentioned}"
        return replace(refusal(passage, reason), status=Status.UNDERDETERMINED)
    reader = language.part(MeaningReader)
    restated = restated_answer(story, passage.words, passage.clause_of_word, reader)
    if restated is None:
        return None
    solution = solve_graph(build_graph(text, passage.words, restated, language))
    if solution.status is Status.INCONSISTENT:
        solution = replace(solution, reason=what_clashes(passage, solution))
    else:
        written = written_answer(passage, solution)
        solution = replace(solution, confidence=MOST_CONFIDENCE, written=written)
    parse = make_parse(text, passage.clauses, solution.graph, solution.confidence)
    return replace(solution, parse=parse)


def written_answer(passage: Passage, solution: Solution) -> str | None:
    if not isinstance(solution.answer, Fraction) or not solution.is_exact:
        return None
    return passage.language.part(UnitWords).write(solution.answer, solution.unit, passage.text)


def refusal(passage: Passage, reason: str) -> Solution:
    parse = make_parse(passage.text, passage.clauses, None, None)
    return Solution(Status.UNSUPPORTED, question=passage.text, reason=reason, parse=parse)
