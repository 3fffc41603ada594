"""Math-DB's labelled problems, with each relation placed in its question."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from neurosym.ir.schemas import Sense
from neurosym.mathdb.workbook.rows import Annotation, read_annotations
from neurosym.mathdb.workbook.spans import Offsets, place_arguments, place_connective


@dataclass(frozen=True)
class PlacedRelation:
    """A row as character spans. Arg-2 usually includes its connective."""

    arg1: Offsets
    arg2: Offsets
    connective: Offsets | None
    sense: Sense
    explicit: bool = False

    @property
    def connective_is_known(self) -> bool:
        """False if the row says that there is a connective, but not where."""
        return self.connective is not None or not self.explicit

    @property
    def window(self) -> Offsets:
        return self.arg1[0], self.arg2[1]


@dataclass(frozen=True)
class Unplaced:
    """A cell whose text is not where it should be."""

    where: str
    column: str
    text: str

    def __str__(self) -> str:
        if not self.text:
            return f"{self.where}: {self.column} is empty"
        place = "within the two arguments" if self.column == "DC" else "in its question"
        order = " after Arg-1" if self.column == "Arg-2-Text" else ""
        return f"{self.where}: {self.column} {self.text!r} is not {place}{order}"


@dataclass(frozen=True)
class LabelledProblem:
    """One problem: all its rows, the relations that could be placed, and what could not."""

    rows: tuple[Annotation, ...]
    relations: tuple[PlacedRelation, ...]
    unplaced: tuple[Unplaced, ...]

    @property
    def question(self) -> str:
        return self.rows[0].question

    @property
    def template(self) -> tuple[str, str]:
        return self.rows[0].template

    @property
    def source(self) -> str:
        return self.rows[0].source

    @property
    def source_fingerprint(self) -> str:
        """What a model folder keeps of a source, which may be the question's own text."""
        return hashlib.sha256(self.source.encode(errors="replace")).hexdigest()[:16]

    @property
    def is_complete(self) -> bool:
        return len(self.relations) == len(self.rows)

    @property
    def clauses(self) -> list[Offsets]:
        """The arguments in order; of two that overlap, the one that starts first."""
        clauses: list[Offsets] = []
        for span in sorted({span for r in self.relations for span in (r.arg1, r.arg2)}):
            if not clauses or span[0] >= clauses[-1][1]:
                clauses.append(span)
        return clauses


def read_mathdb(path: str | Path) -> list[LabelledProblem]:
    """The problems of Math-DB's workbook, or of any file with its columns."""
    return place_rows(read_annotations(path))


def by_template(problems: Iterable[LabelledProblem]) -> list[list[LabelledProblem]]:
    groups = defaultdict(list)
    for problem in problems:
        groups[problem.template].append(problem)
    return list(groups.values())


def first_instances(problems: Iterable[LabelledProblem], count: int) -> list[LabelledProblem]:
    """The first `count` instances of each template, or all for 0."""
    return [problem for group in by_template(problems) for problem in group[: count or None]]


def group_rows(rows: Iterable[Annotation]) -> list[list[Annotation]]:
    """The rows of each problem, in the order of their positions."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.problem].append(row)
    return [sorted(group, key=lambda row: row.position) for group in groups.values()]


def place_rows(rows: Iterable[Annotation]) -> list[LabelledProblem]:
    """Group rows into problems and find their spans. No row is dropped without a report."""
    return [_place_problem(group) for group in group_rows(rows)]


def _place_problem(rows: list[Annotation]) -> LabelledProblem:
    relations, unplaced = [], []
    cursor = 0
    for row in rows:
        arg1, arg2 = place_arguments(row.question, row.arg1, row.arg2, cursor)
        if arg1 is None:
            unplaced.append(Unplaced(row.where, "Arg-1-Text", row.arg1))
        if arg2 is None:
            unplaced.append(Unplaced(row.where, "Arg-2-Text", row.arg2))
        if arg1 is None or arg2 is None:
            continue
        cursor = arg2[0]
        connective = place_connective(row.question, row.connective, arg1, arg2)
        if row.connective and connective is None:
            unplaced.append(Unplaced(row.where, "DC", row.connective))
        relations.append(PlacedRelation(arg1, arg2, connective, row.sense, row.explicit))
    return LabelledProblem(tuple(rows), tuple(relations), tuple(unplaced))
