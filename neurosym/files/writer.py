"""Writes rows as JSON Lines, JSON, CSV, TSV, xlsx, Parquet or plain text."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.files.atomic import as_utf8, replacing, write_whole
from neurosym.ir.columns import has_wide_letters

Row = Mapping[str, Any]

BINARY_FORMS = ("xlsx", "parquet")
TABLE_FORMS = ("csv", "tsv", *BINARY_FORMS)
DEFAULT_SHEET = "Solutions"
MAX_WORKBOOK_ROWS = 1_048_575

_LONGEST_CELL = 32_767  # in UTF-16, where an emoji counts twice
_FORMS = {form: form for form in ("jsonl", "json", "txt", *TABLE_FORMS)} | {"ndjson": "jsonl"}
_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![\d.,/ ]*$))")
# JSON allows these raw, but many readers of JSON Lines would split a row at them.
_LINE_BREAKS = re.compile(r"[\x85\u2028\u2029]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def form_of(path: str | Path) -> str:
    """The output format that a file's name asks for."""
    suffix = Path(path).suffix.lower().lstrip(".") or "jsonl"
    if suffix not in _FORMS:
        raise NeurosymError(
            f"Cannot tell what to write to {path}. "
            "End its name in .jsonl, .json, .csv, .tsv, .xlsx, .parquet or .txt."
        )
    return _FORMS[suffix]


@dataclass(frozen=True)
class RowEncoder:
    """Turns rows into bytes one at a time, so that a file can be continued from any row."""

    form: str
    columns: Sequence[str] = ()
    has_byte_order_mark: bool = False

    def opening(self) -> bytes:
        if self.form in TABLE_FORMS:
            return codecs.BOM_UTF8 * self.has_byte_order_mark + self._delimited(self.columns)
        return b"[" if self.form == "json" else b""

    def row(self, row: Row, is_first: bool) -> bytes:
        if self.form in TABLE_FORMS:
            return self._delimited([row.get(name) for name in self.columns])
        if self.form == "txt":
            cells = (" ".join(_text(row.get(name)).split()) for name in self.columns)
            return as_utf8("\t".join(cells) + "\n")
        text = json.dumps(row, ensure_ascii=False)
        line = as_utf8(_LINE_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", text))
        if self.form == "json":
            return (b"\n" if is_first else b",\n") + line
        return line + b"\n"

    def closing(self) -> bytes:
        return b"\n]\n" if self.form == "json" else b""

    def _delimited(self, cells: Iterable[Any]) -> bytes:
        line = io.StringIO()
        # The apostrophe stops a spreadsheet from running the text as a formula.
        guarded = (
            "'" + cell if isinstance(cell, str) and _FORMULA.match(cell) else _text(cell)
            for cell in cells
        )
        csv.writer(line, delimiter="\t" if self.form == "tsv" else ",").writerow(guarded)
        return as_utf8(line.getvalue())


def write_records(
    path: str | Path, rows: Sequence[Row], sheet: str = DEFAULT_SHEET, for_excel: bool = False
) -> None:
    """Write rows in the format that the file's name asks for. Only xlsx names its `sheet`.

    `for_excel` puts a byte order mark before CSV or TSV that holds Hangul, which Excel needs.
    """
    form = form_of(path)
    columns = list(dict.fromkeys(name for row in rows for name in row))
    if form in BINARY_FORMS:
        write_binary(path, form, columns, rows, sheet)
        return
    encoder = RowEncoder(form, columns, for_excel and has_wide_letters(str(rows)))
    body = (encoder.row(row, is_first=at == 0) for at, row in enumerate(rows))
    write_whole(path, encoder.opening() + b"".join(body) + encoder.closing())


def write_binary(
    path: str | Path,
    form: str,
    columns: Sequence[str],
    rows: Iterable[Row],
    sheet: str = DEFAULT_SHEET,
) -> None:
    """`rows` is gone through more than once."""
    if form == "xlsx":
        write_workbook(path, columns, rows, sheet)
    else:
        from neurosym.files.formats.parquet import write_parquet

        write_parquet(path, columns, rows)


def write_workbook(
    path: str | Path, columns: Sequence[str], rows: Iterable[Row], sheet: str = DEFAULT_SHEET
) -> None:
    """Text too long for a cell goes on in the next, under "NAME (2)"."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(value: Any) -> Any:
        # Excel keeps 15 digits, so a longer id stays text.
        if (
            value is None
            or isinstance(value, float)
            or (isinstance(value, int) and abs(value) < 1e15)
        ):
            return value
        made = WriteOnlyCell(page, _NOT_IN_XML.sub("\ufffd", _text(value)))
        made.data_type = "s"  # Otherwise text that starts with "=" becomes a formula.
        return made

    widths = dict.fromkeys(columns, 1)
    for row in rows:
        widths = {name: max(width, len(_pieces(row.get(name)))) for name, width in widths.items()}
    places = [(name, at) for name, width in widths.items() for at in range(width)]
    with replacing(path) as stream:
        book = Workbook(write_only=True)
        page = book.create_sheet(sheet)
        page.freeze_panes = "A2"
        page.append([cell(f"{name} ({at + 1})" if at else name) for name, at in places])
        for row in rows:
            pieces = {name: dict(enumerate(_pieces(row.get(name)))) for name in columns}
            page.append([cell(pieces[name].get(at)) for name, at in places])
        # A save that fails part of the way leaves openpyxl's writers open, to complain at exit.
        book.save(saved := io.BytesIO())
        stream.write(saved.getbuffer())


def _pieces(value: Any) -> list[Any]:
    text = _text(value) if isinstance(value, str | list | dict) else ""
    size = _LONGEST_CELL // (2 if max(text, default="") > "\uffff" else 1)
    return [text[at : at + size] for at in range(0, len(text), size)] or [value]


def _text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
