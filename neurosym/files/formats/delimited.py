"""CSV and TSV."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from neurosym.files.formats import tables
from neurosym.files.formats.lines import Line
from neurosym.rows.record import Record, no_question_column, question_columns

_DELIMITERS = ",;\t|"
_LONGEST_CELL = 2**31 - 1


def find_layout(head: list[str], column: str | None) -> tuple[int, str, list[str]] | None:
    """The index of the header among a file's first lines, the delimiter, and the header."""
    layouts = []
    for delimiter in _DELIMITERS:
        rows = [_split(line, delimiter) for line in head]
        if (at := tables.find_header(rows, column)) is not None:
            layouts.append((at, delimiter, rows[at]))
    return max(layouts, key=lambda layout: (len(layout[2]), -layout[0]), default=None)


def read_delimited(lines: Iterator[str], column: str | None) -> Iterator[Record]:
    csv.field_size_limit(_LONGEST_CELL)
    head = list(islice(lines, tables.HEADER_SEARCH_ROWS))
    layout = find_layout(head, column)
    if layout is None:
        widest = max(
            ([_split(line, delimiter) for line in head] for delimiter in _DELIMITERS),
            key=lambda rows: sum(map(len, rows)),
        )
        if column is not None or not tables.is_bare_list(widest):
            longest: list[str] = max(widest, key=len, default=[])
            raise no_question_column(longest, column)
        layout = -1, ",", ["question"]
    at, delimiter, header = layout
    names = tables.column_names(header)
    question = question_columns(names, column)[0]

    are_rows = partial(_are_rows, delimiter=delimiter, width=len(names), at=names.index(question))
    for line, raw, cells in _rows(chain(head[at + 1 :], lines), delimiter, at + 2, are_rows):
        if cells is not None and tables.is_blank(cells):
            continue
        if cells is None and delimiter == "\t":
            cells = raw.split("\t")  # Many programs write TSV with no quoting at all.
        if len(names) == 1 and (cells is None or len(cells) > 1):
            cells = [raw]
        if cells is None:
            yield Record(line, {question: raw}, "a quotation mark is unclosed or out of place")
        elif not tables.is_blank(cells[len(names) :]):
            cause = f"{len(cells)} cells under {len(names)} headings"
            yield Record(line, {question: raw}, f"{cause}; quote text that holds {delimiter!r}")
        else:
            yield tables.table_record(line, names, cells, blank="")


def _split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []


def _are_rows(lines: list[str], delimiter: str, width: int, at: int) -> bool:
    """Whether lines that two stray quotation marks joined are rows, with a question `at` each."""
    between = "\t" if delimiter == "\t" else f"{re.escape(delimiter)}(?! )"
    rows = [re.split(between, line) if width > 1 else [line] for line in lines]
    if len(rows[0]) < width:
        return False
    questions = [Line(cells[at].strip('" \n')) for cells in rows if len(cells) == width]
    if width == 1:
        return (
            sum(one.is_whole and not (one.label and one.ordinal is None) for one in questions) > 1
        )
    return sum(one.asks and (one.amounts > 0 or not one.is_short) for one in questions) > 1


def _rows(
    lines: Iterator[str], delimiter: str, first_line: int, are_rows: Callable[[list[str]], bool]
) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each row's line, text and cells. A broken row has no cells, and costs only its own line."""
    returned: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (text := returned.popleft() if returned else next(lines, None)) is not None:
            taken.append(text)
            yield text

    line = first_line
    while True:
        taken.clear()
        try:
            reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True)
            cells = next(reader, None)
            if len(taken) > 1 and are_rows(taken):
                raise csv.Error
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Paired quotes, as in `"text" ,`, are only untidy.
            tidy = taken[0].count('"') % 2 == 0 and delimiter != "\t"
            cells = (_split(taken[0], delimiter) or None) if tidy else None
        if not taken:
            return
        yield line, "".join(taken).rstrip("\r\n"), cells
        line += len(taken)
