"""Reads published data sets, and a user's own rows, as problems."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from neurosym.evaluation.layouts import Row, read_row
from neurosym.evaluation.problems import Problem
from neurosym.ir.errors import NeurosymError

__all__ = ["Problem", "read_problems"]

_LANGUAGES = ("en", "ko")


def read_problems(path: str | os.PathLike[str], lang: str = "en") -> list[Problem]:
    """Every problem in the file, in order. The content tells which data set it is.

    `lang` picks DMath's English or Korean side. A problem whose answer cannot be scored is kept,
    with the reason in `left_out`.
    """
    if lang not in _LANGUAGES:
        raise NeurosymError(f"{lang!r} is not a language: use {' or '.join(_LANGUAGES)}")
    problems = []
    for number, row in enumerate(_rows(Path(path)), 1):
        try:
            problems.append(read_row(row, lang))
        except NeurosymError as error:
            raise NeurosymError(f"{path}, problem {number}: {error}") from None
    if not problems:
        raise NeurosymError(f"{path} holds no problems: give a data set, or rows with a 'question'")
    return problems


def _rows(path: Path) -> Iterator[Row]:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise NeurosymError(f"cannot read {path}: {error.strerror}; check the path") from None
    if content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        yield from _asdiv_rows(content, path)
        return
    try:
        whole = json.loads(content)
    except ValueError:
        whole = [json.loads(line) for line in content.splitlines() if line.strip()]
    if isinstance(whole, dict):
        keyed = all(isinstance(row, dict) for row in whole.values())
        whole = [{"id": key, **row} for key, row in whole.items()] if keyed else [whole]
    yield from whole


def _asdiv_rows(content: bytes, path: Path) -> Iterator[Row]:
    if b"<!ENTITY" in content:
        raise NeurosymError(f"{path} declares XML entities, which ASDiv does not: remove them")
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise NeurosymError(f"{path} is not well-formed XML ({error}): get a fresh copy") from None
    for element in root.iter("Problem"):
        yield {"Solution-Type": None, **element.attrib, **{c.tag: c.text for c in element}}
