"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime, time
from itertools import islice
from typing import IO, Any

import openpyxl

from neurosym.errors import NeurosymError
from neurosym.files.formats import tables
from neurosym.rows.record import Record, no_question_column, question_columns

_NO_VALUE = "the question is a formula with no stored value; open the workbook in Excel and save it"


class _Formula(str):
    """One that no spreadsheet program has worked out yet."""


def read_workbook(stream: IO[bytes], column: str | None, sheet: str | None) -> Iterator[Record]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            formulas = openpyxl.load_workbook(stream, read_only=True)
        with closing(book), closing(formulas):
            yield from _records(book, formulas, column, sheet)
    except NeurosymError:
        raise
    except Exception as fault:  # openpyxl lets through whatever zipfile, zlib or its parser raise
        raise NeurosymError(f"it is not a readable .xlsx workbook ({fault})") from fault


def _records(book: Any, formulas: Any, column: str | None, sheet: str | None) -> Iterator[Record]:
    pages = {
        page.title: (page, formulas[page.title])
        for page in book.worksheets
        if sheet in (None, page.title)
    }
    if not pages:
        raise NeurosymError(f"no sheet is named {sheet!r} (found {', '.join(book.sheetnames)})")
    heads = {
        title: list(islice(_rows(*page), tables.HEADER_SEARCH_ROWS))
        for title, page in pages.items()
    }
    headers = {
        title: at
        for title, head in heads.items()
        if (at := tables.find_header(head, column)) is not None
    }
    holding = [
        title
        for title, head in heads.items()
        if title in headers or (column is None and any(map(tables.holds_a_problem, head)))
    ]
    if len(holding) > 1:
        raise NeurosymError(
            f"sheets {', '.join(holding)} all hold questions;"
            " save one alone, or choose it with `solve --sheet`"
        )
    title = [*holding, *filter(heads.get, heads), *heads][0]
    head, at = heads[title], headers.get(title, -1)
    if not headers and (column is not None or not tables.is_bare_list(head)):
        widest = max(head, key=lambda cells: sum(map(bool, cells)), default=[])
        raise no_question_column(filter(None, tables.cell_texts(widest)), column)

    names = tables.column_names(head[at]) if headers else ["question"]
    question = question_columns(names, column)[0]
    for line, cells in enumerate(_rows(*pages[title]), 1):
        if line > at + 1 and not tables.is_blank(cells):
            record = tables.table_record(line, names, cells, blank=None)
            is_unread = isinstance(record.fields[question], _Formula)
            yield replace(record, error=_NO_VALUE) if is_unread else record


def _rows(page: Any, formulas: Any) -> Iterator[list[Any]]:
    page.reset_dimensions()  # Some programs record the wrong size.
    formulas.reset_dimensions()
    for row, written in zip(page.iter_rows(), formulas.iter_rows(values_only=True), strict=True):
        cells = list(map(_plain, row, written))
        while cells and cells[-1] is None:
            cells.pop()
        yield cells


def _plain(stored: Any, written: Any) -> Any:
    cell = stored.value
    # A formula that gave empty text has the type "str".
    if cell is None and written is not None and stored.data_type != "str":
        return _Formula(getattr(written, "text", written))
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return cell if cell is None or isinstance(cell, str | int | float) else str(cell)
