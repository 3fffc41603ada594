"""Rows as people hold them in Python: dicts, pandas and polars frames, Hugging Face data sets.

Each is known by its methods, so none of those libraries is imported.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.rows.record import Record


def questions_of(problems: Any, lang: str | None = None) -> Iterable[Any]:
    """The texts of a table or a column, with "" for an empty cell, so that rows stay in step.

    >>> import pandas
    >>> list(questions_of(pandas.DataFrame({"id": [1, 2], "Problem": ["What is 2 + 3?", None]})))
    ['What is 2 + 3?', '']
    """
    if (rows := table_rows(problems)) is not None:
        texts = (_question(row, number, lang) for number, row in enumerate(rows, 1))
        return chain(list(islice(texts, 1)), texts)  # A missing column is reported at once.
    if hasattr(problems, "to_list"):
        return [_text(plain_cell(cell)) for cell in problems.to_list()]
    return (
        _question(item, number, lang) if isinstance(item, Mapping) else item
        for number, item in enumerate(problems, 1)
    )


def table_rows(table: Any) -> Iterator[dict[str, Any]] | None:
    """The rows of a frame, a data set or a mapping of columns; None for anything else."""
    if hasattr(table, "iter_rows"):
        rows = table.iter_rows(named=True)
    elif hasattr(table, "itertuples"):
        names = list(table.columns)
        if len(set(names)) < len(names):
            raise NeurosymError("two of the frame's columns have the same name: rename one")
        rows = (dict(zip(names, row, strict=True)) for row in table.itertuples(index=False))
    elif isinstance(table, Mapping):
        columns = table.values()
        if not all(isinstance(c, list | tuple) for c in columns) or len({*map(len, columns)}) > 1:
            raise NeurosymError(
                "a mapping must hold a list for each column, all of one length: give its values,"
                " a list of rows, or one split of a DatasetDict"
            )
        rows = (dict(zip(table, row, strict=True)) for row in zip(*columns, strict=True))
    elif hasattr(table, "column_names") and hasattr(table, "with_format"):
        rows = iter(table.with_format(None))
    else:
        return None
    return map(plain_cell, rows)


def plain_cell(cell: Any) -> Any:
    """As JSON could hold it, with None for each library's missing value."""
    if isinstance(cell, Mapping):
        return {str(name): plain_cell(value) for name, value in cell.items()}
    if hasattr(cell, "tolist"):
        cell = cell.tolist()
    if isinstance(cell, list | tuple):
        return list(map(plain_cell, cell))
    if isinstance(cell, float):
        return cell if math.isfinite(cell) else None
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(cell, bytes):
        return cell.decode("utf-8", "backslashreplace")
    return cell if isinstance(cell, str | int) else str(cell)


def _question(row: Mapping[Any, Any], number: int, lang: str | None) -> str:
    fields = {str(name): _text(cell) for name, cell in plain_cell(row).items()}
    record = Record(number, fields, counts="row")
    return record.question(None, lang, remedy="pass the problems' column alone, or rename it")


def _text(cell: Any) -> str:
    return "" if cell is None else str(cell)
