"""Fits an exported parser's confidence on dev problems."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from neurosym.datasets.problems import Problem
from neurosym.evaluation.scoring import is_correct_solution
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.text.screening import screen_language
from neurosym.parsers.text.sheet import read_sheet
from neurosym.solvers.ranking.calibration import CAUTIOUS
from neurosym.solvers.reader import Reader

_FEWEST_OF_EACH = 30


class Marked(NamedTuple):
    """`evidence` is None where the model gave no answer, or a rule did."""

    correct: bool
    evidence: dict[str, float] | None = None


def mark(folder: ModelFolder, problems: Sequence[Problem]) -> list[Marked]:
    """One for each problem that can be marked, solved as `solve` would: layout, rules and all."""
    seen: list[dict[str, float]] = []
    reader = Reader(folder, threshold=0.0, backend="auto", expectations=True)
    reader.judge = replace(reader.judge, observer=seen.append)
    marked = []
    for problem in (problem for problem in problems if not problem.left_out):
        seen.clear()
        correct = False
        if not screen_language(problem.question, folder.language.code):
            [solution] = reader.solve([read_sheet(problem.question, folder.language)])
            correct = is_correct_solution(problem, solution)
        # Of several parts, the least sure speaks for the whole.
        marked.append(Marked(correct, min(seen, key=itemgetter("share"), default=None)))
    return marked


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
