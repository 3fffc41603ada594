"""Has every system answer every problem, asking the model nothing twice."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from neurosym.datasets.problems import Problem
from neurosym.errors import NeurosymError
from neurosym.evaluation.comparison.problem_sets import GoldLabels, ProblemSet
from neurosym.evaluation.comparison.systems import REPLAY, System
from neurosym.evaluation.scoring import is_correct, is_correct_solution
from neurosym.ir.values import Value
from neurosym.llm.chat import Reply
from neurosym.llm.dialogues import Dialogue, Llm
from neurosym.llm.fallback import combine, needs_llm, try_parsing
from neurosym.llm.methods import Attempt, Method, attempt, read_prose
from neurosym.llm.prompts import Question
from neurosym.parsers.neural.fingerprints import fingerprint
from neurosym.solvers.solution import Solution

if TYPE_CHECKING:
    from neurosym.parsers.parse import Parse

FAILURES_BEFORE_STOPPING = 10


class Parser(Protocol):
    def solve_many(self, texts: Iterable[str]) -> Iterable[Solution]: ...

    def parse(self, text: str) -> Parse: ...


@dataclass(frozen=True)
class Mark:
    """One system's result on one problem. `tried` is what the model did, if it was asked."""

    answer: Value | None
    correct: bool
    note: str | None
    parser_seconds: float = 0.0
    graph: str | None = None
    tried: Attempt | None = None

    @property
    def replies(self) -> tuple[Reply, ...]:
        return self.tried.replies if self.tried else ()


Marks = dict[str, list[Mark]]
"""By system, in the order of the set's problems."""


class Comparison:
    def __init__(
        self, parser: Parser | None, llm: Llm | None, gold: GoldLabels, lang: str | None = None
    ) -> None:
        self._parser, self._llm, self._gold, self._lang = parser, llm, gold, lang
        self._parsed: dict[Problem, tuple[Solution, float]] = {}
        self._attempts: dict[tuple[Method, Problem], Attempt] = {}

    def run(
        self,
        problem_sets: Sequence[ProblemSet],
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> list[Marks]:
        self._run_parser(
            [
                p
                for problem_set in problem_sets
                if any(s.parses_first for s in problem_set.systems)
                for p in problem_set.problems
            ]
        )
        # One stream for all methods and files keeps the model's batch full to the end.
        names = dict.fromkeys(
            system for problem_set in problem_sets for system in problem_set.systems
        )
        jobs = [
            (system.method, problem)
            for system in names
            for problem_set in problem_sets
            for problem in problem_set.problems
            if system.method and system in problem_set.systems and self._asks(system, problem)
        ]
        self._run_llm(list(dict.fromkeys(jobs)), progress)
        return [
            {s.name: [self._mark(s, p) for p in one.problems] for s in one.systems}
            for one in problem_sets
        ]

    def _run_parser(self, problems: list[Problem]) -> None:
        if not problems or self._parser is None:
            return
        # The first solve loads the model, which is no part of its speed.
        list(self._parser.solve_many([problems[0].question]))
        started = time.perf_counter()
        solutions = list(self._parser.solve_many(problem.question for problem in problems))
        each = (time.perf_counter() - started) / len(problems)
        self._parsed = {
            p: (solution, each) for p, solution in zip(problems, solutions, strict=True)
        }

    def _asks(self, system: System, problem: Problem) -> bool:
        return not system.parses_first or needs_llm(self._parsed[problem][0])

    def _run_llm(
        self, jobs: list[tuple[Method, Problem]], progress: Callable[[int, int], None]
    ) -> None:
        if (llm := self._llm) is None:
            return
        failures = 0

        def counted(method: Method, problem: Problem) -> Dialogue[None]:
            nonlocal failures
            labels = self._labels(method, problem)
            question = Question(problem.question, problem.category, labels, self._lang)
            tried = yield from attempt(method, question, llm.settings)
            self._attempts[method, problem] = tried
            progress(len(self._attempts), len(jobs))
            failures = failures + 1 if tried.failed else 0
            if failures == min(FAILURES_BEFORE_STOPPING, len(jobs)):
                raise NeurosymError(
                    f"The language model failed on {failures} problem(s) in a row: {tried.note}. "
                    "Mend that, and run the same command to go on."
                )

        list(llm.run(counted(*job) for job in jobs))

    def _labels(self, method: Method, problem: Problem) -> Parse | None:
        if method.gold_labels:
            return self._gold.get(fingerprint(problem.question))
        if method.needs_labels and self._parser:
            return try_parsing(self._parser.parse, problem.question)
        return None

    def _mark(self, system: System, problem: Problem) -> Mark:
        tried = None
        if system.method and self._asks(system, problem):
            tried = self._attempts[system.method, problem]
        elif system.asks == REPLAY and self._asks(system, problem):
            tried = read_prose(Reply(problem.reply or ""), Question(problem.question))
        if tried and not system.parses_first:
            return Mark(tried.answer, is_correct(problem, tried.answer), tried.note, tried=tried)
        parsed, seconds = self._parsed[problem]
        final = combine(parsed, tried) if tried else parsed
        return Mark(
            final.answer,
            is_correct_solution(problem, final),
            final.reason,
            seconds,
            graph=None if final.graph is None or final.source == "llm" else str(final.graph),
            tried=tried,
        )
