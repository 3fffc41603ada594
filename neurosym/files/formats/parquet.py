"""Parquet, through pyarrow."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from neurosym.errors import NeurosymError
from neurosym.files.atomic import as_utf8, replacing
from neurosym.rows.frames import plain_cell
from neurosym.rows.record import Record

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise NeurosymError('Parquet needs an extra: pip install "neurosym-mwp[parquet]"') from None


def read_parquet(stream: IO[bytes]) -> Iterator[Record]:
    try:
        batches = pq.ParquetFile(stream).iter_batches(batch_size=1024)
        for number, row in enumerate((row for one in batches for row in one.to_pylist()), 1):
            yield Record(number, plain_cell(row), counts="row")
    except (pa.ArrowException, ValueError) as fault:
        raise NeurosymError(f"it is not a readable Parquet file ({fault})") from fault


def write_parquet(
    path: str | Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]
) -> None:
    table = pa.table({name: _column([row.get(name) for row in rows]) for name in columns})
    with replacing(path) as stream:
        pq.write_table(table, stream)


def _column(cells: list[Any]) -> Any:
    """Numbers or truth values if all are, and else text."""
    kinds = {type(cell) for cell in cells if cell is not None}
    if kinds == {bool} or (kinds and kinds <= {int, float}):
        try:
            return pa.array(cells)
        except (OverflowError, pa.ArrowInvalid):
            pass  # A whole number too long to keep exactly.
    texts = (c if isinstance(c, str | None) else json.dumps(c, ensure_ascii=False) for c in cells)
    return pa.array([None if text is None else as_utf8(text) for text in texts], pa.string())
