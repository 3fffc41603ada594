"""Fits an exported parser's confidence on dev problems."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from neurosym.datasets.problems import Problem
from neurosym.evaluation.scoring import is_correct
from neurosym.parsers.neural.network import Network
from neurosym.parsers.neural.parser import read_passages
from neurosym.parsers.text.screening import screen
from neurosym.solvers.batching import map_batches
from neurosym.solvers.ranking.calibration import CAUTIOUS, evidence
from neurosym.solvers.ranking.outcomes import rank

_FEWEST_OF_EACH = 30


class Marked(NamedTuple):
    """`evidence` is None where the parser gave no answer."""

    correct: bool
    evidence: dict[str, float] | None = None


def mark(network: Network, problems: Sequence[Problem]) -> list[Marked]:
    """One for each problem that has a gold answer."""

    def mark_batch(batch: list[Problem]) -> list[Marked]:
        marked = []
        passages = read_passages(network, [problem.question for problem in batch])
        for problem, passage in zip(batch, passages, strict=True):
            outcomes = rank(passage)
            if outcomes and (answer := outcomes[0].shown.solution.answer) is not None:
                marked.append(Marked(is_correct(problem, answer), evidence(passage, outcomes[0])))
            else:
                marked.append(Marked(False))
        return marked

    scored = [p for p in problems if p.answer is not None and not p.left_out]
    readable = [
        problem for problem in scored if not screen(problem.question, network.language.code)
    ]
    return [*map_batches(mark_batch, readable), *[Marked(False)] * (len(scored) - len(readable))]


def fit_calibration(marked: Sequence[Marked]) -> dict[str, float]:
    """Logistic regression, if there are enough right and wrong answers to learn from."""
    answered = [(found, correct) for correct, found in marked if found]
    right = sum(correct for _, correct in answered)
    if min(right, len(answered) - right) < _FEWEST_OF_EACH:
        return dict(CAUTIOUS)
    names = list(answered[0][0])
    rows = np.array([[found[name] for name in names] for found, _ in answered])
    regression = LogisticRegression(C=0.5, fit_intercept=False, max_iter=1000)
    regression.fit(rows, [correct for _, correct in answered])
    return {n: round(float(w), 4) for n, w in zip(names, regression.coef_[0], strict=True)}
