"""The one reader of files of problems: JSON Lines, JSON, CSV, TSV, xlsx, Parquet and plain text."""

import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO

from neurosym.errors import ColumnError, NeurosymError
from neurosym.files.formats import decoding, delimited, json_rows, plain, tables
from neurosym.files.formats.lines import Line
from neurosym.rows.record import Record, column_key

__all__ = ["Record", "column_key", "read_records", "read_text"]

_BY_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json", ".csv": "csv", ".tsv": "tsv"}
_OLD_OFFICE, _ZIP, _PARQUET = b"\xd0\xcf\x11\xe0", b"PK\x03\x04", b"PAR1"
_PLAIN = {"lines": plain.read_lines, "paragraphs": plain.read_paragraphs}
_UNDECODABLE = "it holds bytes that are not text in the file's encoding; save it again as UTF-8"


def read_records(
    path: str | Path,
    column: str | None = None,
    *,
    form: str | None = None,
    sheet: str | None = None,
) -> Iterator[Record]:
    """Stream the rows of a file, or of standard input for "-".

    A row that cannot be read has an `error`; a file that cannot be read raises NeurosymError.
    `column` names the question column, which is how a table's header is found. `form` is
    "jsonl", "json", "csv", "tsv", "xlsx", "parquet", "lines" or "paragraphs"; by default the
    suffix or else the content decides.
    """
    suffix = Path(path).suffix.lower()
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as stream:
            head = stream.peek(4)[:4]  # type: ignore[union-attr]
            if head == _OLD_OFFICE:
                raise NeurosymError("it is an old or locked Office file; save it as .xlsx or CSV")
            if head == _ZIP or form == "xlsx" or suffix == ".xlsx":
                from neurosym.files.formats.workbook import read_workbook

                yield from read_workbook(_seekable(stream), column, sheet)
            elif head == _PARQUET or form == "parquet" or suffix == ".parquet":
                from neurosym.files.formats.parquet import read_parquet

                yield from read_parquet(_seekable(stream))
            else:
                lines = decoding.read_lines(stream, head)
                yield from map(_decoded, _read(lines, form or _BY_SUFFIX.get(suffix), column))
    except (OSError, UnicodeError, NeurosymError) as fault:
        raise _unreadable(path, fault) from fault


def read_text(path: str | Path) -> str:
    """The whole of a text file, or of standard input for "-", decoded as rows are."""
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else Path(path).read_bytes()
        text = "".join(decoding.read_lines(io.BytesIO(data), data[:4]))
        if decoding.UNDECODED.search(text):
            raise NeurosymError(_UNDECODABLE)
        return text
    except (OSError, UnicodeError, NeurosymError) as fault:
        raise _unreadable(path, fault) from fault


def _seekable(stream: IO[bytes]) -> IO[bytes]:
    return stream if stream.seekable() else io.BytesIO(stream.read())


def _decoded(record: Record) -> Record:
    texts = (cell for cell in record.fields.values() if isinstance(cell, str))
    is_damaged = any(not text.isascii() and decoding.UNDECODED.search(text) for text in texts)
    return replace(record, error=_UNDECODABLE) if is_damaged else record


def _unreadable(path: str | Path, fault: Exception) -> NeurosymError:
    name = "standard input" if str(path) == "-" else path
    message = f"Cannot read {name}: {getattr(fault, 'strerror', None) or fault}."
    if isinstance(fault, ColumnError):
        return ColumnError(message, f"Cannot read {name}: {fault.finding}")
    return NeurosymError(message)


def _read(lines: Iterator[str], form: str | None, column: str | None) -> Iterator[Record]:
    if form is None:
        head = list(islice(lines, tables.HEADER_SEARCH_ROWS))
        form, lines = _guess_form(head, column), chain(head, lines)
    if form in ("json", "jsonl"):
        return json_rows.read_json(lines, column, by_line=form == "jsonl")
    if form in ("csv", "tsv"):
        return delimited.read_delimited(lines, column)
    return _PLAIN.get(form, plain.read_sheet)(lines, column or "question")


def _guess_form(head: list[str], column: str | None) -> str:
    opening = "".join("".join(head)[:1000].split())
    if opening.startswith(('{"', "[{", '["', "[]")):
        return "jsonl"
    layout = delimited.find_layout(head, column)
    if column is not None or (layout and len(layout[2]) > 1):
        return "csv"
    # In prose, a lone "Problem" is more likely a heading than a header.
    texts = [line.strip() for line in "".join(head).strip().split("\n")]
    is_quoted = any(text.startswith('"') for text in texts)
    is_a_column = is_quoted or all(text and not Line(text).label for text in texts)
    return "csv" if layout and layout[0] == 0 and is_a_column else "text"
