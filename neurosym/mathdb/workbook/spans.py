"""Turns Math-DB's argument and connective texts into character spans of the question."""

from __future__ import annotations

import re

Offsets = tuple[int, int]

EDGE_MARKS = " \t\r\n.,;:?!"


def trim(text: str, span: Offsets) -> Offsets:
    """Drop the spaces and punctuation at a span's edges, which the workbook keeps only at times.

    >>> trim("Tom ate, then left.", (7, 19))
    (9, 18)
    """
    start, end = span
    inner = text[start:end]
    kept = inner.strip(EDGE_MARKS)
    if not kept:
        return span
    start += len(inner) - len(inner.lstrip(EDGE_MARKS))
    return start, start + len(kept)


def place_arguments(
    question: str, arg1: str, arg2: str, cursor: int = 0
) -> tuple[Offsets | None, Offsets | None]:
    """Find Arg-1 from `cursor` on, and Arg-2 after it; words that repeat are taken in order."""
    first = _find(question, arg1, cursor) or _find(question, arg1, 0)
    second = _find(question, arg2, first[1] if first else cursor)
    if first and second:
        # A short Arg-1 may also occur earlier; the one next to Arg-2 is meant.
        start = question.rfind(question[first[0] : first[1]], first[0], second[0])
        first = (start, start + first[1] - first[0])
    return first, second


def place_connective(
    question: str, connective: str, arg1: Offsets, arg2: Offsets
) -> Offsets | None:
    """Find the connective in its relation's window, nearest to the start of Arg-2."""
    words = connective.strip(EDGE_MARKS)
    if not words:
        return None
    pattern = re.compile(rf"(?<!\w){_any_spacing(words)}(?!\w)", re.IGNORECASE)
    spans = [match.span() for match in pattern.finditer(question, arg1[0], arg2[1])]
    return min(spans, key=lambda span: (span[1] < arg1[1], abs(span[0] - arg2[0])), default=None)


def _find(question: str, argument: str, cursor: int) -> Offsets | None:
    words = argument.strip(EDGE_MARKS)
    if not words:
        return None
    start = question.find(argument, cursor)
    if start >= 0:
        return start, start + len(argument)
    # Annotators sometimes closed a clause with a full stop or began it with a capital.
    for wanted in (argument, words):
        if match := re.compile(_any_spacing(wanted), re.IGNORECASE).search(question, cursor):
            return match.span()
    return None


def _any_spacing(words: str) -> str:
    return r"\s+".join(map(re.escape, words.split()))
