"""Turns a file's bytes into lines of text: UTF-8 or UTF-16, else CP949 or Windows-1252."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from neurosym.errors import NeurosymError

_LINES_TO_LOOK_AHEAD = 10_000
_UNDECODED = re.compile("[\udc80-\udcff]")
# Compiled on first use, which a file in UTF-8 never reaches.
_HANGUL_WORD = "[가-힣]{2,}"
_WESTERN_SIGNS = frozenset("°±²³·¼½¾×÷".encode("cp1252"))


def _as_windows_1252(fault: Any) -> tuple[str, int]:
    return fault.object[fault.start : fault.end].decode("cp1252", "replace"), fault.end


# Decoding bad UTF-8 where it is met needs no second pass, so it also works on a pipe.
codecs.register_error("neurosym-cp1252", _as_windows_1252)


def read_lines(stream: Any, head: bytes) -> Iterator[str]:
    """`head` is the stream's first four bytes, which are still to be read."""
    encoding = json.detect_encoding(head)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "neurosym-cp1252"
    text = io.TextIOWrapper(stream, encoding, errors)
    try:
        first = text.readline()
        if "\x00" in first or first.startswith(("%PDF-", "\x1f", "PAR1")):
            raise NeurosymError("it is not text; give JSONL, JSON, CSV, TSV, xlsx or plain text")
        yield from _with_code_pages(chain([first], iter(text.readline, "")))
    finally:
        if not stream.closed:
            text.detach()  # The stream is the caller's to close.


def is_plain_utf8(path: str | Path) -> bool:
    """Whether the file is UTF-8 with no byte order mark, which is not how Excel saves text."""
    with open(path, encoding="utf-8", errors="surrogateescape") as lines:
        return not any(line.startswith("\ufeff") or _UNDECODED.search(line) for line in lines)


def _with_code_pages(lines: Iterator[str]) -> Iterator[str]:
    """Reads what is not UTF-8 as Windows-1252, until a line shows the file to be in CP949."""
    for line in lines:
        if not _UNDECODED.search(line):
            yield line
            continue
        block = [line]
        # A lone × or 답 could be either, so what follows decides.
        if _decoded(_bytes(line), "euc_kr") and not _is_cp949(line):
            block += islice(lines, _LINES_TO_LOOK_AHEAD)
        if any(map(_is_cp949, block)):
            yield from map(_as_cp949, chain(block, lines))
        else:
            yield from (_bytes(held).decode("utf-8", "neurosym-cp1252") for held in block)


def _is_cp949(line: str) -> bool:
    """Whether it holds a word of common Hangul: four high bytes in a row, which no Western
    word has. General detectors take short lines such as "It is 20°C" for Korean."""
    if not _UNDECODED.search(line):
        return False
    words = re.findall(_HANGUL_WORD, _decoded(_bytes(line), "cp949"))
    spellings = (word.encode("cp949") for word in words)
    return any(min(word) > 0xA0 and not _WESTERN_SIGNS.issuperset(word) for word in spellings)


def _as_cp949(line: str) -> str:
    # Files get joined, so a line may be Korean in UTF-8. But 책 in CP949 is also å in UTF-8.
    is_utf8 = not _UNDECODED.search(line) and re.search(_HANGUL_WORD, line)
    return line if is_utf8 else _bytes(line).decode("cp949", "replace")


def _bytes(line: str) -> bytes:
    return line.encode("utf-8", "surrogateescape")


def _decoded(data: bytes, encoding: str) -> str:
    """Empty if the bytes are not in that encoding."""
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return ""
