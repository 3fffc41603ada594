"""Chooses the problems of a file that every system can fairly be marked on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from neurosym.datasets.problems import Problem
from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.evaluation.comparison.systems import REPLAY, System
from neurosym.evaluation.marking import NO_GOLD_ANSWER
from neurosym.parsers.neural.fingerprints import fingerprint
from neurosym.parsers.parse import Parse


@dataclass
class ProblemSet:
    """One file's problems, and the systems that take part in it."""

    name: str
    systems: list[System]
    problems: list[Problem] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)


GoldLabels = Mapping[str, Parse]
"""Clauses and senses that people labelled, by a problem's fingerprint."""


def read_replies(path: str) -> dict[str, str]:
    replies = {fingerprint(p.question): p.reply for p in read_problems(path) if p.reply}
    if not replies:
        raise NeurosymError(f"{path} holds no replies: its rows need question, answer and reply")
    return replies


def choose_problems(
    name: str,
    problems: Sequence[Problem],
    systems: Sequence[System],
    *,
    gold: GoldLabels,
    replies: Mapping[str, str],
    was_trained_on: Callable[[str], bool],
    limit: int | None = None,
) -> ProblemSet:
    """The first `limit` problems that suit all systems, so that every figure is paired.

    A system that needs gold labels or recorded replies sits out a file that has none.
    """
    problems = [replace(p, reply=replies.get(fingerprint(p.question), p.reply)) for p in problems]
    has_labels = any(fingerprint(problem.question) in gold for problem in problems)
    has_replies = any(problem.reply for problem in problems)
    problem_set = ProblemSet(name, [])
    for system in systems:
        if (has_labels or not system.needs_gold_labels) and (has_replies or system.asks != REPLAY):
            problem_set.systems.append(system)

    def why_left_out(problem: Problem) -> str | None:
        if problem.left_out or problem.answer is None:
            return problem.left_out or NO_GOLD_ANSWER
        if (
            any(s.needs_gold_labels for s in problem_set.systems)
            and fingerprint(problem.question) not in gold
        ):
            return "no gold labels"
        if any(s.asks == REPLAY for s in problem_set.systems) and not problem.reply:
            return "no recorded reply"
        return "the parser was trained on them" if was_trained_on(problem.question) else None

    for problem in problems if problem_set.systems else ():
        if len(problem_set.problems) == limit:
            break
        if reason := why_left_out(problem):
            problem_set.left_out[reason] += 1
        else:
            problem_set.problems.append(problem)
    return problem_set
