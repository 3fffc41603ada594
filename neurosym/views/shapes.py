"""The outline of each kind of box, and how much room its text takes."""

import unicodedata
from typing import NamedTuple


class Kind(NamedTuple):
    tone: str
    legend: str
    dashes: str | None = None


QUANTITY_KINDS = {
    "given": Kind("given", "given"),
    "derived": Kind("derived", "derived", "5 3"),
    "unknown": Kind("other", "not found", "1 4"),
    "missing": Kind("fault", "missing", "1 4"),
    "asked": Kind("asked", "asked"),
}
KINDS = QUANTITY_KINDS | {
    "change": Kind("change", "Change"),
    "combine": Kind("combine", "Combine"),
    "compare": Kind("compare", "Compare"),
    "equalize": Kind("equalize", "Equalize"),
    "operator": Kind("operator", "operator"),
    "comparison": Kind("comparison", "condition"),
}

# In ems, from the widest of the common sans-serif faces, since the reader's own is not known.
_WIDTHS = dict.fromkeys(" .,:;'|!iIjl", 0.34) | dict.fromkeys("frt()[]/-", 0.42)
_WIDTHS |= dict.fromkeys("_sczJ?", 0.54) | dict.fromkeys("w+−×÷=<>^≈#&~", 0.84)
_WIDTHS |= dict.fromkeys("mMW%@…", 1.0)
_BOLD = 1.13


def text_width(text: str, size: float, bold: bool = False) -> float:
    return sum(map(_width, text)) * size * (_BOLD if bold else 1)


def _width(char: str) -> float:
    if char in _WIDTHS:
        return _WIDTHS[char]
    if char.isascii():
        return 0.78 if char.isupper() else 0.64
    if unicodedata.east_asian_width(char) in "WF":
        return 1.0 if char.isalpha() else 1.3  # Hangul and Han fill a square; emoji spill over.
    return 0.9


def outline(kind: str, width: float, height: float) -> str:
    """An SVG path about the origin. Quantities are rounded, and what relates them has corners."""
    x, y = width / 2, height / 2
    cut = min(11, height / 3)
    match kind:
        case "change":
            corners = [(-x, -y), (x - cut, -y), (x, 0), (x - cut, y), (-x, y)]
        case "combine":
            corners = [(cut - x, -y), (x - cut, -y), (x, 0), (x - cut, y), (cut - x, y), (-x, 0)]
        case "compare":
            corners = [(cut - x, -y), (x, -y), (x - cut, y), (-x, y)]
        case "equalize":
            corners = [(-x, -y), (x, -y), (x - cut, 0), (x, y), (-x, y), (cut - x, 0)]
        case "comparison":
            corners = [(-x, -y), (x, -y), (x - cut, y), (cut - x, y)]
        case "operator":
            corners = [(-x, -y), (x, -y), (x, y), (-x, y)]
        case _:
            return _rounded(x, y, min(14, y))
    return "M" + "L".join(f"{a:.1f} {b:.1f}" for a, b in corners) + "Z"


def _rounded(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 0 1"
    return (
        f"M{radius - x:g} {-y:g}H{x - radius:g}{arc} {radius:g} {radius:g}V{y - radius:g}"
        f"{arc} {-radius:g} {radius:g}H{radius - x:g}{arc} {-radius:g} {-radius:g}V{radius - y:g}"
        f"{arc} {radius:g} {-radius:g}Z"
    )
