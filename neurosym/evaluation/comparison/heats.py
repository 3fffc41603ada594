"""Chooses the problems of a file that every entrant can fairly be marked on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from neurosym.datasets.problems import Problem
from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.evaluation.comparison.entrants import REPLAY, Entrant
from neurosym.evaluation.marking import NO_GOLD_ANSWER
from neurosym.mathdb.workbook.reader import LabelledProblem
from neurosym.parsers.neural.fingerprints import fingerprint
from neurosym.parsers.parse import Parse, Relation, Span


@dataclass
class Heat:
    """One file's problems, and the entrants that take part in it."""

    name: str
    entrants: list[Entrant]
    problems: list[Problem] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)


class GoldLabels:
    """Math-DB's clauses and senses, looked up by a problem's text."""

    def __init__(self, labelled: Iterable[LabelledProblem] = ()) -> None:
        self._problems = {fingerprint(p.question): p for p in labelled if p.is_complete}

    def parse(self, question: str) -> Parse | None:
        if not self._problems or not (problem := self._problems.get(fingerprint(question))):
            return None
        text, clauses = problem.question, problem.clauses
        senses = {relation.arg2[0]: relation.sense for relation in problem.relations}
        relations = [
            Relation(place - 1, place, senses[start])
            for place, (start, _) in enumerate(clauses)
            if place and start in senses
        ]
        return Parse(text, tuple(Span(text[a:b], a, b) for a, b in clauses), tuple(relations))


def read_replies(path: str) -> dict[str, str]:
    replies = {fingerprint(p.question): p.reply for p in read_problems(path) if p.reply}
    if not replies:
        raise NeurosymError(f"{path} holds no replies: its rows need question, answer and reply")
    return replies


def make_heat(
    name: str,
    problems: Sequence[Problem],
    entrants: Sequence[Entrant],
    *,
    gold: GoldLabels,
    replies: Mapping[str, str],
    was_trained_on: Callable[[str], bool],
    limit: int | None = None,
) -> Heat:
    """The first `limit` problems that suit all entrants, so that every figure is paired.

    An entrant that needs gold labels or recorded replies sits out a file that has none.
    """
    problems = [replace(p, reply=replies.get(fingerprint(p.question), p.reply)) for p in problems]
    has_labels = any(gold.parse(problem.question) for problem in problems)
    has_replies = any(problem.reply for problem in problems)
    heat = Heat(name, [])
    for entrant in entrants:
        if (has_labels or not entrant.needs_gold_labels) and (
            has_replies or entrant.asks != REPLAY
        ):
            heat.entrants.append(entrant)

    def why_left_out(problem: Problem) -> str | None:
        if problem.left_out or problem.answer is None:
            return problem.left_out or NO_GOLD_ANSWER
        if any(e.needs_gold_labels for e in heat.entrants) and not gold.parse(problem.question):
            return "no gold labels"
        if any(e.asks == REPLAY for e in heat.entrants) and not problem.reply:
            return "no recorded reply"
        return "the parser was trained on them" if was_trained_on(problem.question) else None

    for problem in problems if heat.entrants else ():
        if len(heat.problems) == limit:
            break
        if reason := why_left_out(problem):
            heat.left_out[reason] += 1
        else:
            heat.problems.append(problem)
    return heat
