"""CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from neurosym.errors import NeurosymError
from neurosym.files.formats import tables
from neurosym.files.formats.record import Record, no_question_column, question_columns

_DELIMITERS = ",;\t|"


def find_layout(head: list[str], column: str | None) -> tuple[int, str, list[str]] | None:
    """The index of the header among a file's first lines, the delimiter, and the header."""
    layouts = []
    for delimiter in _DELIMITERS:
        rows = [_split(line, delimiter) for line in head]
        if (at := tables.find_header(rows, column)) is not None:
            layouts.append((at, delimiter, rows[at]))
    return max(layouts, key=lambda layout: (len(layout[2]), -layout[0]), default=None)


def read_delimited(lines: Iterator[str], column: str | None) -> Iterator[Record]:
    head = list(islice(lines, tables.HEADER_SEARCH_ROWS))
    layout = find_layout(head, column)
    if layout is None:
        widest = max(
            ([_split(line, delimiter) for line in head] for delimiter in _DELIMITERS),
            key=lambda rows: sum(map(len, rows)),
        )
        if column is not None or not tables.is_bare_list(widest):
            longest: list[str] = max(widest, key=len, default=[])
            raise NeurosymError(no_question_column(longest, column))
        layout = -1, ",", ["question"]
    at, delimiter, header = layout
    names = tables.column_names(header)
    question = question_columns(names, column)[0]

    for line, raw, cells in _rows(chain(head[at + 1 :], lines), delimiter, first_line=at + 2):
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


def _rows(
    lines: Iterator[str], delimiter: str, first_line: int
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
