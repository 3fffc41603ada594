"""Splits a corpus by source problem, so that no template is on both sides."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from neurosym.errors import NeurosymError
from neurosym.mathdb.tagger.training.settings import Settings
from neurosym.mathdb.workbook.reader import LabelledProblem


@dataclass(frozen=True)
class Split:
    train: list[LabelledProblem]
    dev: list[LabelledProblem]
    test: list[LabelledProblem]


def split_sources(problems: Sequence[LabelledProblem], settings: Settings, fold: int) -> Split:
    """Deal the sources, in numeric order, to dev and then to the folds; fold 0 tests nothing.

    The dev sources are the same for every fold and are never tested, so settings may be picked
    on them.
    """
    sources = sorted({problem.source for problem in problems}, key=lambda name: (len(name), name))
    dev = set(sources[:: settings.dev_every] if settings.dev_every else ())
    others = [source for source in sources if source not in dev]
    test = set(others[fold - 1 :: settings.folds] if fold else ())
    if settings.train_on_dev:
        dev = set()
    split = Split(
        [
            problem
            for problem in problems
            if problem.source not in dev and problem.source not in test
        ],
        [problem for problem in problems if problem.source in dev],
        [problem for problem in problems if problem.source in test],
    )
    if not split.train or (fold and not split.test):
        raise NeurosymError(
            f"{len(sources)} source problems are too few for this split."
            " Add problems, or lower 'folds', or set 'dev_every' to 0 and 'test_folds' to []."
        )
    return split
