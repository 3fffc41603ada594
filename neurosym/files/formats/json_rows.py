"""JSON and JSON Lines."""

import json
import math
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.files.formats.record import Record, question_columns

_FAULTS = (ValueError, RecursionError)
_INVALID = "the line is not valid JSON"
_BETWEEN_ITEMS = re.compile(r"[\s,]*")


def _finite(text: str) -> float | None:
    return number if math.isfinite(number := float(text)) else None


# NaN and infinities become null, so that what is written back is valid JSON.
_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, strict=False)


def read_json(lines: Iterator[str], column: str | None, by_line: bool) -> Iterator[Record]:
    """Either form, since files of each are often named as the other; `by_line` breaks a tie."""
    numbered: Iterator[tuple[int, str]] = (
        (number, line) for number, line in enumerate(lines, 1) if line.strip()
    )
    head = list(islice(numbered, 2))
    if not head:
        return
    numbered = chain(head, numbered)
    opening = head[0][1].strip()
    first_parses = _line_record(*head[0], column).error != _INVALID
    if first_parses:
        by_line = len(head) > 1
    elif opening.startswith("[") or opening == "{":
        by_line = False

    if by_line:
        yield from (_line_record(number, line, column) for number, line in numbered)
    elif opening.startswith("["):
        yield from _array(numbered, column)
    else:
        yield from _document(numbered, column)


def _line_record(number: int, line: str, column: str | None) -> Record:
    try:
        # Joining files that each begin with a byte order mark leaves marks inside.
        return _record(number, _DECODER.decode(line.strip().lstrip("\ufeff")), column)
    except _FAULTS:
        return Record(number, {column or "question": line.strip()}, _INVALID)


def _record(line: int, item: Any, column: str | None) -> Record:
    if isinstance(item, dict):
        return Record(line, item)
    if isinstance(item, str):
        return Record(line, {column or "question": item})
    return Record(line, {column or "question": item}, "the row is neither an object nor text")


def _array(numbered: Iterator[tuple[int, str]], column: str | None) -> Iterator[Record]:
    """Decode one item at a time, so that a long array is never in memory whole."""
    line, text = next(numbered)
    last_line, at = line, text.index("[") + 1
    while True:
        start = _BETWEEN_ITEMS.match(text, at).end()  # type: ignore[union-attr]
        line, at = line + text.count("\n", at, start), start
        if text.startswith("]", at):
            if text[at + 1 :].strip() or next(numbered, None):
                raise NeurosymError(f"line {line}: more follows the end of the JSON array")
            return
        try:
            item, end = _DECODER.raw_decode(text, at)
        except _FAULTS as fault:
            # Doubling what is held keeps a long or broken item from taking quadratic time.
            more = list(islice(numbered, max(64, text.count("\n", at))))
            if not more:
                raise _broken(fault, line - text.count("\n", 0, at)) from None
            text, at = text[at:] + _joined(more, last_line), 0
            last_line = more[-1][0]
            continue
        yield _record(line, item, column)
        line, at = line + text.count("\n", at, end), end


def _document(numbered: Iterator[tuple[int, str]], column: str | None) -> Iterator[Record]:
    """One problem, a list inside a wrapper, rows keyed by id, or a list for each column."""
    text = _joined(list(numbered), 0)
    try:
        document = _DECODER.decode(text)
    except _FAULTS as fault:
        raise _broken(fault, 1) from None
    for number, item in enumerate(_items(document, column), 1):
        yield _record(number, item, column)


def _items(document: Any, column: str | None) -> list[Any]:
    if not isinstance(document, dict):
        return [document]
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


def _joined(numbered: list[tuple[int, str]], last_line: int) -> str:
    """The lines as one text, with the blank ones put back so that line numbers hold."""
    pieces = []
    for number, line in numbered:
        pieces.append("\n" * (number - last_line - 1) + line)
        last_line = number
    return "".join(pieces)


def _broken(fault: Exception, first_line: int) -> NeurosymError:
    if isinstance(fault, json.JSONDecodeError):
        return NeurosymError(f"line {first_line + fault.lineno - 1}: invalid JSON ({fault.msg})")
    return NeurosymError("the JSON is nested too deeply, or holds a number too long, to read")
