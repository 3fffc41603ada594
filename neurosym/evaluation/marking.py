"""Runs a solver over problems and marks its answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from neurosym.datasets.problems import Problem
from neurosym.evaluation.perturbations import PERTURBATIONS
from neurosym.evaluation.scoring import is_correct_solution
from neurosym.ir.values import format_value
from neurosym.solvers.solution import Status

if TYPE_CHECKING:
    from neurosym.solvers.solution import Solution

TRAINED_ON = "the model was trained on them"
NO_GOLD_ANSWER = "no gold answer"


class Candidate(Protocol):
    def solve_many(self, texts: Iterable[str]) -> Iterable[Solution]: ...

    def was_trained_on(self, question: str) -> bool: ...


@dataclass(frozen=True)
class Outcome:
    """`mistake` is the whole result, kept only when wrong: an answer missed, or one made up."""

    problem: Problem
    solved: bool
    correct: bool
    confidence: float | None
    mistake: dict[str, Any] | None = None


@dataclass
class MarkedSet:
    """`survivals` gives, for each perturbation, the right answers tried again under it."""

    name: str
    outcomes: list[Outcome] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    survivals: dict[str, list[Outcome]] = field(default_factory=dict)

    def mistakes(self) -> list[dict[str, Any]]:
        return [
            {"file": self.name, "perturbation": perturbation, **outcome.mistake}
            for perturbation, outcomes in [(None, self.outcomes), *self.survivals.items()]
            for outcome in outcomes
            if outcome.mistake
        ]


def mark_problems(
    name: str,
    problems: Iterable[Problem],
    solver: Candidate,
    *,
    limit: int | None = None,
    perturbations: Sequence[str] = (),
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> MarkedSet:
    """Mark the first `limit` problems that can fairly be marked."""
    marked, kept = MarkedSet(name), list[Problem]()
    for problem in problems:
        if len(kept) == limit:
            break
        if reason := _why_left_out(problem, solver):
            marked.left_out[reason] += 1
        else:
            kept.append(problem)

    def mark(chosen: list[Problem], reword: Callable[[str], str]) -> list[Outcome]:
        outcomes = []
        solutions = solver.solve_many(reword(problem.question) for problem in chosen)
        for problem, solution in zip(chosen, solutions, strict=True):
            outcomes.append(_mark(problem, solution))
            progress(len(outcomes), len(chosen))
        return outcomes

    marked.outcomes = mark(kept, str)
    right = [o.problem for o in marked.outcomes if o.correct and o.problem.answer is not None]
    for perturbation in perturbations:
        marked.survivals[perturbation] = mark(right, PERTURBATIONS[perturbation])
    return marked


def pool(marked_sets: Sequence[MarkedSet]) -> MarkedSet:
    pooled = MarkedSet("pooled")
    for marked in marked_sets:
        pooled.outcomes += marked.outcomes
        pooled.left_out += marked.left_out
        for perturbation, outcomes in marked.survivals.items():
            pooled.survivals.setdefault(perturbation, []).extend(outcomes)
    return pooled


def _why_left_out(problem: Problem, solver: Candidate) -> str | None:
    if problem.left_out:
        return problem.left_out
    # A training row may give a solution and no answer; that does not make it unanswerable.
    if problem.answer is None and (problem.equation or problem.tree or problem.graph):
        return NO_GOLD_ANSWER
    return TRAINED_ON if solver.was_trained_on(problem.question) else None


def _mark(problem: Problem, solution: Solution) -> Outcome:
    solved = solution.status == Status.SOLVED
    gold = problem.answer
    correct = not solved if gold is None else is_correct_solution(problem, solution)
    confidence = None if solution.answer is None else solution.confidence
    if correct:
        return Outcome(problem, solved, correct, confidence)
    expected = None if gold is None else format_value(gold)
    mistake = {"id": problem.id, "category": problem.category, "expected": expected}
    return Outcome(problem, solved, correct, confidence, mistake | solution.to_dict())
