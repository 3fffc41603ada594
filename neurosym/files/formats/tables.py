"""What CSV files and workbooks share: finding the header, and naming a row's cells."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from neurosym.files.formats.lines import Line
from neurosym.rows.record import USUAL_NAMES, Record, column_key, question_columns

HEADER_SEARCH_ROWS = 50


def is_blank(cells: Sequence[Any]) -> bool:
    return all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in cells)


def cell_texts(cells: Sequence[Any]) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in cells]


def find_header(rows: Sequence[Sequence[Any]], column: str | None) -> int | None:
    """The index of the row that names the question column."""
    found = []
    for at, cells in enumerate(rows):
        if _is_header(cell_texts(cells), rows[at + 1 :], column):
            found.append(at)
        elif holds_a_problem(cells):
            break  # What stands above the header is not read.
    if not found:
        return None
    # A title such as "Problems" stands alone in its row, above the true header.
    title = [text for text in cell_texts(rows[found[0]]) if text]
    is_title = len(title) == 1 and column is None and column_key(title[0]) not in USUAL_NAMES
    return found[1] if is_title and len(found) > 1 else found[0]


def holds_a_problem(cells: Sequence[Any]) -> bool:
    return any(Line(text).is_problem for text in cell_texts(cells) if text)


def _is_header(texts: list[str], below: Sequence[Sequence[Any]], column: str | None) -> bool:
    """A row of data may have a cell that says "text", but not with problems under it."""
    names = question_columns(texts, column)
    if not names:
        return False
    if not any(map(_is_data, texts)):
        return True
    at = texts.index(names[0])
    return any(_is_data(text) for cells in below for text in cell_texts(cells[at : at + 1]))


def _is_data(text: str) -> bool:
    return "?" in text or any(map(str.isdigit, text)) or not Line(text).is_short


def is_bare_list(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether these rows are one column of problems with no header."""
    filled = [cell_texts(cells) for cells in rows if not is_blank(cells)]
    if any(any(texts[1:]) for texts in filled):
        return False
    return not filled or not Line(filled[0][0]).is_short or holds_a_problem(filled[0])


def column_names(header: Sequence[Any]) -> list[str]:
    """A distinct name for each column, so that no cell is lost."""
    names: dict[str, None] = {}
    texts = cell_texts(header)
    for place, text in enumerate(texts, 1):
        name = text or f"column_{place}"
        if name in names:
            # The spare spaces keep a repeated question column recognisable as an ambiguity.
            name = next(spare for n in count(1) if (spare := name + " " * n) not in names)
        names[name] = None
    return list(names)


def table_record(line: int, names: Sequence[str], cells: Sequence[Any], blank: Any) -> Record:
    padded = [*cells, *[blank] * (len(names) - len(cells))]
    fields = dict(zip(names, padded, strict=False))
    for place, cell in enumerate(cells[len(names) :], len(names) + 1):
        if not is_blank([cell]):
            fields[f"column_{place}"] = cell
    return Record(line, fields)
