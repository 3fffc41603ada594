"""Carries one labelled instance's senses to the other instances of its template."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.mathdb.annotation.labelling import Instance
from neurosym.mathdb.tagger.words import Words
from neurosym.mathdb.workbook.reader import LabelledProblem, by_template
from neurosym.mathdb.workbook.rows import Annotation, id_cell
from neurosym.mathdb.workbook.spans import Offsets, place_connective

MISMATCH, NO_LABELS, TOO_UNLIKE = "dr_count_mismatch", "no_labelled_instance", "too_unlike"
LEAST_LIKENESS = 0.5
# Those of the workbook's sheet Unaligned_Instances.
LOG_COLUMNS = ("id", "Original_Dataset", "instance", "dr_count", "canonical_dr_count", "reason")

_SENTENCE_BREAK = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)[.?!]\s+(?=[A-Z0-9])")


@dataclass
class Carried:
    rows: list[Annotation] = field(default_factory=list)
    rejected: list[dict[str, Any]] = field(default_factory=list)

    def reject(self, name: Instance | Annotation, counts: tuple[Any, Any], reason: str) -> None:
        cells = (id_cell(name.id), name.dataset or None, id_cell(name.instance), *counts, reason)
        self.rejected.append(dict(zip(LOG_COLUMNS, cells, strict=True)))


class Templates:
    """The labelled problems. The first instance of each template is the one carried."""

    def __init__(self, labelled: Sequence[LabelledProblem]) -> None:
        self._labelled = {problem.rows[0].problem[1:]: problem for problem in labelled}
        self._by_id: dict[str, dict[str, LabelledProblem]] = {}
        for first, *_ in by_template(labelled):
            if not first.rows[0].id:
                raise NeurosymError(f"{first.rows[0].where}: id is empty; it names the template.")
            self._by_id.setdefault(first.rows[0].id, {})[first.rows[0].dataset] = first

    def own_labels(self, item: Instance | Annotation) -> LabelledProblem | None:
        return self._labelled.get((item.id, item.instance, " ".join(item.question.split())))

    def canonical(self, item: Instance | Annotation) -> LabelledProblem | None:
        choices = self._by_id.get(item.id, {})
        if item.dataset:
            return choices.get(item.dataset) or choices.get("")
        if len(choices) > 1:
            raise NeurosymError(
                f"{item.where}: id {item.id} is labelled in {', '.join(choices)}."
                " Say which with --dataset."
            )
        return next(iter(choices.values()), None)


def carry_to_rows(templates: Templates, segmented: Iterable[Sequence[Annotation]]) -> Carried:
    """The paper's way: keep each instance's own clauses, and carry senses by position."""
    carried = Carried()
    for rows in segmented:
        if own := templates.own_labels(rows[0]):
            carried.rows += own.rows
        elif (model := templates.canonical(rows[0])) is None:
            carried.reject(rows[0], (len(rows), None), NO_LABELS)
        elif len(rows) != len(model.rows):
            carried.reject(rows[0], (len(rows), len(model.rows)), MISMATCH)
        else:
            carried.rows += map(_with_labels, rows, model.rows)
    return carried


def carry_to_text(templates: Templates, instances: Iterable[Instance]) -> Carried:
    """Cut each instance where its words line up with the labelled one's clause boundaries."""
    carried = Carried()
    for instance in instances:
        if own := templates.own_labels(instance):
            carried.rows += own.rows
        elif (model := templates.canonical(instance)) is None:
            carried.reject(instance, (None, None), NO_LABELS)
        else:
            _carry_one(model, instance, carried)
    return carried


def _carry_one(model: LabelledProblem, instance: Instance, carried: Carried) -> None:
    if not model.is_complete:
        fault = next(cell for cell in model.unplaced if cell.column != "DC")
        raise NeurosymError(f"{fault}. Mend it, so that its clauses can be carried.")
    text, wanted = instance.question, len(model.rows)
    alignment = _Alignment(model.question, text)
    if alignment.likeness < LEAST_LIKENESS:
        carried.reject(instance, (None, wanted), TOO_UNLIKE)
        return
    pairs = [(alignment.project(r.arg1), alignment.project(r.arg2)) for r in model.relations]
    placed = [(arg1, arg2) for arg1, arg2 in pairs if arg1 and arg2 and arg1[1] <= arg2[0]]
    # A sentence that the labelled instance lacks would be one more clause.
    added = len(_SENTENCE_BREAK.findall(text)) - len(_SENTENCE_BREAK.findall(model.question))
    count = len(placed) if len(placed) < wanted else wanted + added
    if count != wanted:
        carried.reject(instance, (count, wanted), MISMATCH)
        return
    for label, (arg1, arg2) in zip(model.rows, placed, strict=True):
        span = place_connective(text, label.connective, arg1, arg2)
        connective = text[slice(*span)] if span else ""
        arguments = text[slice(*arg1)], text[slice(*arg2)]
        row = instance.row(label.position, arguments, label.sense, connective, None)
        carried.rows.append(_with_labels(row, label))


def _with_labels(row: Annotation, label: Annotation) -> Annotation:
    return replace(
        row,
        sense=label.sense,
        confidence=label.confidence,
        dataset=row.dataset or label.dataset,
        original_id=row.original_id or label.original_id,
    )


class _Alignment:
    """Maps spans between two instances, through the words that they share."""

    def __init__(self, source: str, target: str) -> None:
        self._source, self._target = Words(source), Words(target)
        first, second = (
            ["0" if word[0].isdigit() else word.lower() for word in words.texts]
            for words in (self._source, self._target)
        )
        matcher = SequenceMatcher(None, first, second, autojunk=False)
        self.likeness = matcher.ratio()
        self._starts, self._ends = {0: 0}, {len(self._source): len(self._target)}
        # A boundary is safe at either edge of a run, be it shared or changed.
        for tag, start, end, to, to_end in matcher.get_opcodes():
            if tag == "equal":
                self._starts |= {
                    at: to + at - start for at in range(start, end) if at not in self._starts
                }
                self._ends |= {at + 1: to + at + 1 - start for at in range(start, end)}
            elif start < end or self._follows_mark(start):
                self._starts.setdefault(start, to)
                self._ends.setdefault(end, to_end)
            else:  # Words added in mid-sentence lengthen the clause before them.
                self._ends[end] = to_end

    def project(self, span: Offsets) -> Offsets | None:
        first, last = self._source.within(span)
        start, end = self._starts.get(first), self._ends.get(last)
        if start is None or end is None or start >= end:
            return None
        return self._target.offsets((start, end))

    def _follows_mark(self, word: int) -> bool:
        return word == 0 or self._source.texts[word - 1] in ".,;:?!"
