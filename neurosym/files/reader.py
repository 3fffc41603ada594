"""The one reader of files of problems: JSON Lines, JSON, CSV, TSV, xlsx and plain text."""

import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path

from neurosym.errors import NeurosymError
from neurosym.files.formats import decoding, delimited, json_rows, plain, tables
from neurosym.files.formats.record import Record, column_key

__all__ = ["Record", "column_key", "read_records", "read_text"]

_LINES_TO_JUDGE_BY = 200
_BY_SUFFIX = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json", ".csv": "csv", ".tsv": "tsv"}
_OLD_OFFICE, _ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"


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
    "jsonl", "json", "csv", "tsv", "xlsx", "lines" or "paragraphs"; by default the suffix or
    else the content decides.
    """
    suffix = Path(path).suffix.lower()
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else open(path, "rb") as stream:
            head = stream.peek(4)[:4]  # type: ignore[union-attr]
            if head == _OLD_OFFICE:
                raise NeurosymError("it is an old or locked Office file; save it as .xlsx or CSV")
            if head == _ZIP or form == "xlsx" or suffix == ".xlsx":
                from neurosym.files.formats.workbook import read_workbook

                whole = stream if stream.seekable() else io.BytesIO(stream.read())
                yield from read_workbook(whole, column, sheet)
            else:
                lines = decoding.read_lines(stream, head)
                yield from _read(lines, form or _BY_SUFFIX.get(suffix), column)
    except (OSError, UnicodeError, NeurosymError) as fault:
        raise _unreadable(path, fault) from fault


def read_text(path: str | Path) -> str:
    """The whole of a text file, or of standard input for "-", decoded as rows are."""
    try:
        data = sys.stdin.buffer.read() if str(path) == "-" else Path(path).read_bytes()
        return "".join(decoding.read_lines(io.BytesIO(data), data[:4]))
    except (OSError, UnicodeError, NeurosymError) as fault:
        raise _unreadable(path, fault) from fault


def _unreadable(path: str | Path, fault: Exception) -> NeurosymError:
    name = "standard input" if str(path) == "-" else path
    return NeurosymError(f"Cannot read {name}: {getattr(fault, 'strerror', None) or fault}.")


def _read(lines: Iterator[str], form: str | None, column: str | None) -> Iterator[Record]:
    if form is None:
        head = list(islice(lines, _LINES_TO_JUDGE_BY))
        form, lines = _guess_form(head, column), chain(head, lines)
    if form in ("json", "jsonl"):
        return json_rows.read_json(lines, column, by_line=form == "jsonl")
    if form in ("csv", "tsv"):
        return delimited.read_delimited(lines, column)
    read = plain.read_paragraphs if form == "paragraphs" else plain.read_lines
    return read(lines, column or "question")


def _guess_form(head: list[str], column: str | None) -> str:
    opening = "".join("".join(head)[:1000].split())
    if opening.startswith(('{"', "[{", '["', "[]")):
        return "jsonl"
    layout = delimited.find_layout(head[: tables.HEADER_SEARCH_ROWS], column)
    # In prose, a lone "Problem" is more likely a heading above each problem than a header.
    if column is not None or (layout and (len(layout[2]) > 1 or layout[0] == 0)):
        return "csv"
    return "paragraphs" if plain.has_paragraphs(head) else "lines"
