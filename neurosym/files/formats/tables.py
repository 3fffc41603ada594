"""What CSV files and workbooks share: finding the header, and naming a row's cells."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from neurosym.files.formats.record import USUAL_NAMES, Record, column_key, question_columns
from neurosym.lang.files import conventions_of

HEADER_SEARCH_ROWS = 50


def is_blank(cells: Sequence[Any]) -> bool:
    return all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in cells)


def cell_texts(cells: Sequence[Any]) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in cells]


def find_header(rows: Sequence[Sequence[Any]], column: str | None) -> int | None:
    """The index of the row that names the question column."""
    found = [at for at, cells in enumerate(rows) if question_columns(cell_texts(cells), column)]
    if not found:
        return None
    # A title such as "Problems" stands alone in its row, above the true header.
    title = [text for text in cell_texts(rows[found[0]]) if text]
    is_title = len(title) == 1 and column is None and column_key(title[0]) not in USUAL_NAMES
    return found[1] if is_title and len(found) > 1 else found[0]


def is_bare_list(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether these rows are one column of problems with no header."""
    filled = [cell_texts(cells) for cells in rows if not is_blank(cells)]
    if any(any(texts[1:]) for texts in filled):
        return False
    if not filled:
        return True
    first = filled[0][0]
    return len(first.split()) >= conventions_of(first).words_in_a_problem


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
