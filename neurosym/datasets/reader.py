"""Reads published data sets, and a user's own rows, as problems."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from neurosym.datasets.layouts import read_row
from neurosym.datasets.problems import Problem
from neurosym.errors import NeurosymError
from neurosym.files.reader import Record, read_records, read_text
from neurosym.lang.registry import CODES

__all__ = ["Problem", "read_problems"]


def read_problems(path: str | os.PathLike[str], lang: str | None = None) -> list[Problem]:
    """Every problem in the file, in order. The content tells which data set it is.

    `lang` picks DMath's side; the default is English, where there is one. A problem whose answer
    cannot be scored is kept, with the reason in `left_out`. So is a row that cannot be read, with
    no question.
    """
    if lang not in (None, *CODES):
        raise NeurosymError(f"{lang!r} is not a language: use {' or '.join(CODES)}")
    problems = []
    for place, record in _records(Path(path)):
        try:
            problems.append(read_row(record, lang))
        except NeurosymError as error:
            problems.append(Problem("", left_out=f"{place}: {error}"))
    if not problems:
        raise NeurosymError(f"{path} holds no problems: give a data set, or rows with a 'question'")
    if not any(problem.question for problem in problems):
        raise NeurosymError(f"{path}, {problems[0].left_out}")
    return problems


def _records(path: Path) -> Iterator[tuple[str, Record]]:
    """Each row, and how a message should point at it."""
    if _is_xml(path):
        for number, fields in enumerate(_asdiv_rows(read_text(path), path), 1):
            yield f"problem {number}", Record(number, fields)
        return
    for record in read_records(path):
        if path.suffix.lower() == ".xlsx":
            # A workbook's blank cell arrives as None, which would mean "has no answer".
            cells = {name: "" if cell is None else cell for name, cell in record.fields.items()}
            record = Record(record.line, cells, record.error)
        yield f"line {record.line}", record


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
