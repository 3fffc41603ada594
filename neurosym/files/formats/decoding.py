"""Turns a file's bytes into lines of text: Unicode, or else a language's Windows code page."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.lang.files import Conventions
from neurosym.lang.registry import languages

UNDECODED = re.compile("[\udc80-\udcff]")
"""What a line holds in place of a byte that is not text."""

_LINES_TO_LOOK_AHEAD = 10_000


def read_lines(stream: Any, head: bytes) -> Iterator[str]:
    """`head` is the stream's first four bytes, which are still to be read."""
    text = io.TextIOWrapper(stream, json.detect_encoding(head), "surrogateescape")
    try:
        first = text.readline()
        if "\x00" in first or first.startswith(("%PDF-", "\x1f")):
            raise NeurosymError("it is not text; give JSONL, JSON, CSV, TSV, xlsx or plain text")
        yield from _in_code_page(chain([first], iter(text.readline, "")))
    finally:
        if not stream.closed:
            text.detach()  # The stream is the caller's to close.


def is_plain_utf8(path: str | Path) -> bool:
    """Whether the file is UTF-8 with no byte order mark, which is not how Excel saves text."""
    with open(path, encoding="utf-8", errors="surrogateescape") as lines:
        return not any(line.startswith("\ufeff") or UNDECODED.search(line) for line in lines)


def _in_code_page(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if UNDECODED.search(line):
            ahead = [line, *islice(lines, _LINES_TO_LOOK_AHEAD)]
            writer = _writer([_bytes(one) for one in ahead if UNDECODED.search(one)])
            for one in chain(ahead, lines):
                # Files get joined, so a line may be in UTF-8 all the same.
                is_read = not UNDECODED.search(one) and writer.could_write(one)
                yield one if is_read else _bytes(one).decode(writer.code_page, "surrogateescape")
            return
        yield line


def _writer(lines: list[bytes]) -> Conventions:
    """The conventions whose code page these lines are in."""
    from charset_normalizer import from_bytes

    default = Conventions()
    by_page = {one.code_page: one for one in (each.part(Conventions) for each in languages())}
    # Line by line, so that a damaged one does not rule out the right page for the rest.
    for line in lines[:: len(lines) // 50 + 1]:
        found = from_bytes(line, cp_isolation=list(by_page), threshold=1).best()
        writer = by_page.get(found.encoding, default) if found else default
        # Alone, the library takes "Convert 20°C to °F" for CP949.
        if writer.code_page != default.code_page and writer.could_write(str(found)):
            return writer
    return default


def _bytes(line: str) -> bytes:
    return line.encode("utf-8", "surrogateescape")
