"""Reads published data sets, and a user's own rows, as problems."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from neurosym.datasets.layouts import read_row
from neurosym.datasets.problems import Problem
from neurosym.errors import NeurosymError
from neurosym.files.reader import Record, read_records, read_text
from neurosym.lang.registry import get_language
from neurosym.rows.frames import plain_cell, table_rows

__all__ = ["Problem", "problems_in", "read_problems"]


def read_problems(path: str | os.PathLike[str], lang: str | None = None) -> list[Problem]:
    """Every problem in the file, in order. The content tells which data set it is.

    `lang` picks DMath's side; the default is English, where there is one. A problem whose answer
    cannot be scored is kept, with the reason in `left_out`. So is a row that cannot be read, with
    no question.
    """
    return _problems(_records(Path(path)), str(path), lang)


def problems_in(rows: Any, lang: str | None = None) -> list[Problem]:
    """As `read_problems`, for dicts, a DataFrame or a Hugging Face Dataset."""
    return _problems(_held_records(rows), "the table", lang)


def _problems(records: Iterator[Record], name: str, lang: str | None) -> list[Problem]:
    if lang is not None:
        get_language(lang)
    problems = []
    for record in records:
        try:
            problems.append(read_row(record, lang))
        except NeurosymError as error:
            problems.append(Problem("", left_out=f"{record.place}: {error}"))
    if not problems:
        raise NeurosymError(f"{name} holds no problems: give a data set, or rows with a 'question'")
    if not any(problem.question for problem in problems):
        raise NeurosymError(f"{name}, {problems[0].left_out}")
    return problems


def _records(path: Path) -> Iterator[Record]:
    if _is_xml(path):
        for number, fields in enumerate(_asdiv_rows(read_text(path), path), 1):
            yield Record(number, fields, counts="problem")
        return
    is_table = path.suffix.lower() in (".xlsx", ".parquet")
    yield from map(_with_blanks, read_records(path)) if is_table else read_records(path)


def _held_records(rows: Any) -> Iterator[Record]:
    if (table := table_rows(rows)) is not None:
        yield from (_with_blanks(Record(n, row, counts="row")) for n, row in enumerate(table, 1))
        return
    for number, row in enumerate(rows if isinstance(rows, Iterable) else [rows], 1):
        if not isinstance(row, Mapping):
            raise NeurosymError(
                f"row {number} is a {type(row).__name__}: give dicts with a 'question' and an"
                " 'answer', a DataFrame or a file's path"
            )
        # NaN is a blank cell; only None says that there is no answer.
        nulls = {str(name): None for name, cell in row.items() if cell is None}
        record = _with_blanks(Record(number, plain_cell(row), counts="row"))
        yield replace(record, fields=record.fields | nulls)


def _with_blanks(record: Record) -> Record:
    """A table's blank cell arrives as None, which would mean "has no answer"."""
    cells = {name: "" if cell is None else cell for name, cell in record.fields.items()}
    return replace(record, fields=cells)


def _is_xml(path: Path) -> bool:
    # Looking into a pipe would use it up. A file that will not open is reported by the row reader.
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(200).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    return False


def _asdiv_rows(content: str, path: Path) -> Iterator[dict[str, str | None]]:
    if "<!ENTITY" in content:
        raise NeurosymError(f"{path} declares XML entities, which ASDiv does not: remove them")
    try:
        root = ElementTree.fromstring(content)
    except ElementTree.ParseError as error:
        raise NeurosymError(f"{path} is not well-formed XML ({error}): get a fresh copy") from None
    for element in root.iter("Problem"):
        yield {"Solution-Type": None, **element.attrib, **{c.tag: c.text for c in element}}
