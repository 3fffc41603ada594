"""Labelled problems as tags, and the split of a corpus by source problem."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from neurosym.evaluation.mathdb import LabelledProblem
from neurosym.ir.schemas import Sense
from neurosym.parsers.tagger_tags import ARGUMENT_TAGS, BEGIN
from neurosym.parsers.tagger_words import Offsets, Words

IGNORED = -100
SENSES = tuple(Sense)


@dataclass(frozen=True)
class Window:
    """One relation. `words` indexes the problem's words; the other spans index the window's."""

    words: Offsets
    arg1: Offsets
    arg2: Offsets
    connective: Offsets | None
    sense: int

    def argument_tags(self) -> np.ndarray:
        size = self.arg2[1]
        second = ARGUMENT_TAGS.index("B-Arg2")
        return bio_tags(size, [self.arg1]) + bio_tags(size, [self.arg2], second)

    def connective_tags(self) -> np.ndarray:
        return bio_tags(self.arg2[1], [self.connective] if self.connective else [])


@dataclass(frozen=True)
class Example:
    piece_ids: list[int]
    first_pieces: np.ndarray
    features: np.ndarray
    clause_tags: np.ndarray
    windows: list[Window]


def bio_tags(size: int, spans: Iterable[Offsets], begin: int = BEGIN) -> np.ndarray:
    tags = np.zeros(size, dtype=np.int64)
    for start, end in spans:
        tags[start:end] = begin + 1
        tags[start] = begin
    return tags


def windows_of(problem: LabelledProblem, words: Words) -> list[Window]:
    """A window for each relation, but for one whose arguments meet in the middle of a word."""
    windows = []
    for relation in problem.relations:
        start, end = words.within(relation.window)
        arg1, arg2, connective = (
            (words.within(span)[0] - start, words.within(span)[1] - start)
            for span in (relation.arg1, relation.arg2, relation.connective or relation.window)
        )
        if arg1[1] <= arg2[0]:
            marked = connective if relation.connective else None
            windows.append(Window((start, end), arg1, arg2, marked, SENSES.index(relation.sense)))
    return windows


def make_example(problem: LabelledProblem, tokenizer: Any) -> Example:
    words = Words(problem.question)
    pieces = tokenizer(problem.question, return_offsets_mapping=True, truncation=True)
    clause_tags = bio_tags(len(words), map(words.within, problem.clauses))
    # A file of reviewed rows may cover part of a problem: its other clauses are unknown, not `O`.
    covered = np.zeros(len(words), dtype=bool)
    windows = windows_of(problem, words)
    for window in windows:
        covered[slice(*window.words)] = True
    clause_tags[~covered] = IGNORED
    first_pieces = words.first_pieces(pieces["offset_mapping"])
    return Example(pieces["input_ids"], first_pieces, words.features(), clause_tags, windows)


def by_template(problems: Iterable[LabelledProblem]) -> list[list[LabelledProblem]]:
    groups = defaultdict(list)
    for problem in problems:
        groups[problem.template].append(problem)
    return list(groups.values())


def sample_instances(
    problems: Iterable[LabelledProblem], count: int, rng: random.Random
) -> list[LabelledProblem]:
    """`count` instances of each template; one with fewer repeats, so all weigh the same."""
    return [
        problem
        for group in by_template(problems)
        for problem in (rng.sample(group, min(count, len(group))) * count)[:count]
    ]


class Batches:
    """Each pass draws fresh instances of every template, and batches those of like length."""

    def __init__(
        self, problems: Sequence[LabelledProblem], tokenizer: Any, count: int, size: int, seed: int
    ) -> None:
        self.problems, self.tokenizer, self.count, self.size = problems, tokenizer, count, size
        self.rng = random.Random(seed)

    def __len__(self) -> int:
        return -(-len(by_template(self.problems)) * self.count // self.size)

    def __iter__(self) -> Iterator[list[Example]]:
        problems = sample_instances(self.problems, self.count, self.rng)
        # The jitter keeps the instances of one template from sharing a batch.
        problems.sort(key=lambda problem: len(problem.question) * self.rng.uniform(0.85, 1.15))
        batches = [problems[at : at + self.size] for at in range(0, len(problems), self.size)]
        self.rng.shuffle(batches)
        for batch in batches:
            yield [make_example(problem, self.tokenizer) for problem in batch]


def deal_sources(sources: Iterable[str], folds: int, fold: int) -> set[str]:
    """Every `folds`-th source problem, numbers in their numeric order.

    >>> sorted(deal_sources(["10", "2", "1", "3"], folds=2, fold=1))
    ['10', '2']
    """
    return set(sorted(set(sources), key=lambda source: (len(source), source))[fold::folds])
