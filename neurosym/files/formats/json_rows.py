"""JSON and JSON Lines."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.rows.record import Record, question_columns

_FAULTS = (ValueError, RecursionError)
_INVALID = "the line is not valid JSON"


def _finite(text: str) -> float | None:
    return number if math.isfinite(number := float(text)) else None


def _every_key(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Where rows are keyed by id, a repeated one would replace a row."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        while name in fields:
            name += " "
        fields[name] = value
    return fields


# NaN and infinities become null, so that what is written back is valid JSON.
_DECODER = json.JSONDecoder(
    parse_float=_finite, parse_constant=_finite, object_pairs_hook=_every_key, strict=False
)


def read_json(lines: Iterator[str], column: str | None, by_line: bool) -> Iterator[Record]:
    """Either form, since files of each are often named as the other; `by_line` breaks a tie."""
    head, filled = [], []
    for line in lines:
        head.append(line)
        filled += [line.strip()] * bool(line.strip())
        if len(filled) == 2:
            break
    if not filled:
        return
    if _line_record(1, filled[0], column).error != _INVALID:
        by_line = len(filled) > 1
    elif filled[0].startswith("[") or filled[0] == "{":
        by_line = False

    if by_line:
        numbered = enumerate(chain(head, lines), 1)
        yield from (_line_record(number, line, column) for number, line in numbered if line.strip())
    else:
        for number, item in enumerate(_items(_document(chain(head, lines)), column), 1):
            yield replace(_record(number, item, column), counts="item")


def _line_record(number: int, line: str, column: str | None) -> Record:
    try:
        # Joining files that each begin with a byte order mark leaves marks inside.
        return _record(
            number, _DECODER.decode(line.strip().lstrip("\ufeff").removesuffix(",")), column
        )
    except _FAULTS:
        return Record(number, {column or "question": line.strip()}, _INVALID)


def _record(line: int, item: Any, column: str | None) -> Record:
    if isinstance(item, dict):
        return Record(line, item)
    if isinstance(item, str):
        return Record(line, {column or "question": item})
    return Record(line, {column or "question": item}, "the row is neither an object nor text")


def _document(lines: Iterator[str]) -> Any:
    text = "".join(lines)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as fault:
        raise NeurosymError(f"line {fault.lineno}: invalid JSON ({fault.msg})") from None
    except _FAULTS:
        raise NeurosymError("the JSON is nested too deeply, or holds too long a number") from None


def _items(document: Any, column: str | None) -> list[Any]:
    """A list, perhaps in a wrapper; one problem; rows keyed by id; or a list for each column."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    names = question_columns(document, column)
    if names and isinstance(document[names[0]], str):
        return [document]
    lists = {name: value for name, value in document.items() if isinstance(value, list)}
    if len(lists) == 1 and all(isinstance(row, dict | str) for row in next(iter(lists.values()))):
        return next(iter(lists.values()))
    if names and len(lists) == len(document) and len(set(map(len, lists.values()))) == 1:
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]
    if all(isinstance(value, dict) for value in document.values()):
        if names:
            keys = document[names[0]]
            return [{name: cells.get(key) for name, cells in document.items()} for key in keys]
        return [{"id": key, **row} for key, row in document.items()]
    if len(lists) > 1:
        raise NeurosymError(f"it holds several lists ({', '.join(lists)}); save one to a file")
    return [document]
