"""Labelled problems as tags, in batches."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from neurosym.mathdb.tagger.tags import ARGUMENT_TAGS, BEGIN, SENSES
from neurosym.mathdb.tagger.words import Offsets, Words
from neurosym.mathdb.workbook.reader import LabelledProblem, by_template
from neurosym.parsers.neural.wordpieces import WordPieces

IGNORED = -100
MOST_PIECES = 510


@dataclass(frozen=True)
class Window:
    """One relation. `words` indexes the problem's words; the other spans index the window's."""

    words: Offsets
    arg1: Offsets
    arg2: Offsets
    connective: Offsets | None
    connective_is_known: bool
    sense: int

    def argument_tags(self) -> np.ndarray:
        size = self.arg2[1]
        second = ARGUMENT_TAGS.index("B-Arg2")
        return bio_tags(size, [self.arg1]) + bio_tags(size, [self.arg2], second)

    def connective_tags(self) -> np.ndarray:
        if not self.connective_is_known:
            return np.full(self.arg2[1], IGNORED)
        return bio_tags(self.arg2[1], [self.connective] if self.connective else [])


@dataclass(frozen=True)
class Example:
    piece_ids: list[int]
    first_pieces: list[int]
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
        if arg1[1] <= arg2[0] and arg1[0] < arg1[1] and arg2[0] < arg2[1]:
            marked = connective if relation.connective else None
            known, sense = relation.connective_is_known, SENSES.index(relation.sense)
            windows.append(Window((start, end), arg1, arg2, marked, known, sense))
    return windows


def make_example(problem: LabelledProblem, splitter: WordPieces) -> Example:
    words = Words(problem.question)
    piece_ids, first_pieces = words.pieces(splitter, MOST_PIECES)[0]
    windows = windows_of(problem, words)
    clause_tags = bio_tags(len(words), map(words.within, problem.clauses))
    # A file of reviewed rows may cover part of a problem: its other clauses are unknown, not `O`.
    covered = np.zeros(len(words), dtype=bool)
    for window in windows:
        covered[slice(*window.words)] = True
    clause_tags[~covered] = IGNORED
    return Example(piece_ids, first_pieces, words.features(), clause_tags, windows)


def can_teach(problem: LabelledProblem, splitter: WordPieces) -> bool:
    """Whether a problem has a relation to learn from, and fits the encoder."""
    words = Words(problem.question)
    return bool(windows_of(problem, words)) and len(words.pieces(splitter, MOST_PIECES)) == 1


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
    """Each pass draws instances of every template, the same ones unless `fresh`."""

    def __init__(
        self,
        problems: Sequence[LabelledProblem],
        splitter: WordPieces,
        count: int,
        size: int,
        seed: int,
        fresh: bool = True,
    ) -> None:
        self.problems, self.splitter, self.count, self.size = problems, splitter, count, size
        self.seed, self.fresh, self.rng = seed, fresh, random.Random(seed)

    def __len__(self) -> int:
        return -(-len(by_template(self.problems)) * self.count // self.size)

    def __iter__(self) -> Iterator[list[Example]]:
        if not self.fresh:
            self.rng.seed(self.seed)
        problems = sample_instances(self.problems, self.count, self.rng)
        # Like lengths pad less; the jitter keeps the instances of one template apart.
        problems.sort(key=lambda problem: len(problem.question) * self.rng.uniform(0.85, 1.15))
        batches = [problems[at : at + self.size] for at in range(0, len(problems), self.size)]
        self.rng.shuffle(batches)
        for batch in batches:
            yield [make_example(problem, self.splitter) for problem in batch]
