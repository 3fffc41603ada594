"""How much room text takes in a terminal, where a character of Hangul or Han fills two columns."""

import unicodedata
from collections.abc import Sequence


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def has_wide_letters(text: str) -> bool:
    return not text.isascii() and any(c.isalpha() and _is_wide(c) for c in text)


def width(text: str) -> int:
    """
    >>> width("figs"), width("사과 3개")
    (4, 8)
    """
    # macOS spells a file's name with each syllable taken apart.
    return sum(1 + _is_wide(character) for character in unicodedata.normalize("NFC", text))


def shortened(text: str, columns: int) -> str:
    """
    >>> shortened("apples", 5), shortened("사과와 배", 6)
    ('appl…', '사과…')
    """
    if len(text) <= columns and width(text) <= columns:
        return text
    kept = text[: columns - 1]
    while width(kept) >= columns:
        kept = kept[:-1]
    return f"{kept}…"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """A table's lines, with the first column set to the left and the rest to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = [" " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:])]))
    return lines
