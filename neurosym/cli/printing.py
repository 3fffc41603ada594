"""Printing to streams that are not always UTF-8."""

import codecs
import io
import json
import re
import sys
from typing import Any

from neurosym.ir.columns import has_wide_letters

_BEYOND_ASCII = re.compile(r"[^\x00-~]")


def print_anything() -> None:
    """What the terminal's encoding lacks becomes an escape."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def print_source(text: str) -> None:
    """Bound for a file or a program it is UTF-8, which Python, Graphviz and JSON all expect."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    print(text)


def print_json(data: Any, indent: int | None = None) -> None:
    """ASCII with escapes, except that Hangul and the like stay legible where output is UTF-8."""
    is_utf8 = codecs.lookup(sys.stdout.encoding or "utf-8").name == "utf-8"

    def spelled(found: re.Match[str]) -> str:
        return found[0] if is_utf8 and has_wide_letters(found[0]) else json.dumps(found[0])[1:-1]

    print(_BEYOND_ASCII.sub(spelled, json.dumps(data, indent=indent, ensure_ascii=False)))
