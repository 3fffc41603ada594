"""Writes Math-DB's rows as a table, or as CoNLL BIO."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from neurosym.errors import NeurosymError
from neurosym.files.atomic import write_whole
from neurosym.files.writer import (
    TABLE_FORMS,
    Row,
    RowEncoder,
    form_of,
    write_records,
    write_workbook,
)
from neurosym.mathdb.tagger.words import Words
from neurosym.mathdb.workbook.reader import LabelledProblem, PlacedRelation, place_rows
from neurosym.mathdb.workbook.rows import COLUMNS, REJECTED_SHEET, Annotation

_TABLES = (".xlsx", ".csv", ".tsv", ".jsonl", ".json")
_CONLL = ".conll"


def check_output(path: str, allow_conll: bool) -> None:
    suffixes = (*_TABLES, _CONLL) if allow_conll else _TABLES
    if Path(path).suffix.lower() not in suffixes:
        raise NeurosymError(
            f"Cannot tell what to write to {path}. End its name in one of {', '.join(suffixes)}."
        )
    if not Path(path).parent.is_dir():
        raise NeurosymError(f"Cannot write {path}: its folder does not exist. Create it.")


def write_annotations(path: str | Path, rows: Sequence[Annotation]) -> int:
    """Returns how many were written: BIO tags leave out the rows that cannot be placed."""
    if Path(path).suffix.lower() != _CONLL:
        write_table(path, COLUMNS, [row.to_row() for row in rows])
        return len(rows)
    problems = place_rows(rows)
    text = "".join(f"{line}\n" for line in _conll_lines(problems))
    write_whole(path, text)
    return sum(len(problem.relations) for problem in problems)


def write_table(path: str | Path, columns: Sequence[str], rows: Sequence[Row]) -> None:
    """A table with no rows still gets its `columns`, so that it reads back."""
    form = form_of(path)
    sheet = "Annotations" if "Sense" in columns else REJECTED_SHEET  # as in Math-DB's workbook
    if rows or form not in TABLE_FORMS:
        write_records(path, rows, sheet)
    elif form == "xlsx":
        write_workbook(path, columns, rows, sheet)
    else:
        write_whole(path, RowEncoder(form, columns).opening())


def _conll_lines(problems: Iterable[LabelledProblem]) -> Iterator[str]:
    """A word and its tag a line, and a blank line after each window."""
    for problem in problems:
        words = Words(problem.question)
        for relation in problem.relations:
            start, end = words.within(relation.window)
            tags = _tags(words, relation)
            yield from (f"{words.texts[at]}\t{tags.get(at, 'O')}" for at in range(start, end))
            yield ""


def _tags(words: Words, relation: PlacedRelation) -> dict[int, str]:
    """In one layer a connective displaces its argument, which begins again after it."""
    spans = {"Arg1": relation.arg1, "Arg2": relation.arg2, "Conn": relation.connective}
    kinds = {at: kind for kind, span in spans.items() if span for at in range(*words.within(span))}
    return {at: f"{'I' if kinds.get(at - 1) == kind else 'B'}-{kind}" for at, kind in kinds.items()}
