"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import islice
from typing import IO, Any

import openpyxl

from neurosym.errors import NeurosymError
from neurosym.files.formats import tables
from neurosym.files.formats.record import Record, no_question_column


def read_workbook(stream: IO[bytes], column: str | None, sheet: str | None) -> Iterator[Record]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        with closing(book):
            yield from _records(book, column, sheet)
    except NeurosymError:
        raise
    except Exception as fault:  # openpyxl lets through whatever zipfile, zlib or its parser raise
        raise NeurosymError(f"it is not a readable .xlsx workbook ({fault})") from fault


def _records(book: Any, column: str | None, sheet: str | None) -> Iterator[Record]:
    pages = {page.title: page for page in book.worksheets if sheet in (None, page.title)}
    if not pages:
        raise NeurosymError(f"no sheet is named {sheet!r} (found {', '.join(book.sheetnames)})")
    heads = {
        title: list(islice(_rows(page), tables.HEADER_SEARCH_ROWS)) for title, page in pages.items()
    }
    headers = {
        title: at
        for title, head in heads.items()
        if (at := tables.find_header(head, column)) is not None
    }
    if len(headers) > 1:
        raise NeurosymError(
            f"sheets {', '.join(headers)} all hold questions;"
            " save one alone, or choose it with `solve --sheet`"
        )
    title, at = next(iter(headers.items()), (next(iter(pages)), -1))
    head = heads[title]
    if not headers and (column is not None or not tables.is_bare_list(head)):
        widest = max(head, key=lambda cells: sum(map(bool, cells)), default=[])
        raise NeurosymError(no_question_column(filter(None, tables.cell_texts(widest)), column))

    names = tables.column_names(head[at]) if headers else ["question"]
    for line, cells in enumerate(_rows(pages[title]), 1):
        if line > at + 1 and not tables.is_blank(cells):
            yield tables.table_record(line, names, cells, blank=None)


def _rows(page: Any) -> Iterator[list[Any]]:
    page.reset_dimensions()  # Some programs record the wrong size.
    for row in page.iter_rows(values_only=True):
        cells = [_plain(cell) for cell in row]
        while cells and cells[-1] is None:
            cells.pop()
        yield cells


def _plain(cell: Any) -> Any:
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return cell if cell is None or isinstance(cell, str | int | float) else str(cell)
