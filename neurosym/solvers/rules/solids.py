"""Counts the faces, edges and vertices of prisms, pyramids and the regular solids."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import partial, reduce

from neurosym.lang.language import Language
from neurosym.lang.maths import lowered, spaced
from neurosym.lang.shapes import ShapeWords
from neurosym.lang.tokens import plain_text
from neurosym.parsers.text.maths.expressions import Expression, Number, call
from neurosym.solvers.rules.working import Working
from neurosym.solvers.solution import Solution

# Each count is a multiple of the base's sides, plus a constant.
_BY_BASE = {
    "prism": {"faces": (1, 2), "edges": (3, 0), "vertices": (2, 0)},
    "pyramid": {"faces": (1, 1), "edges": (2, 0), "vertices": (1, 1)},
}
_FIXED = {
    "cuboid": {"faces": 6, "edges": 12, "vertices": 8},
    "tetrahedron": {"faces": 4, "edges": 6, "vertices": 4},
    "octahedron": {"faces": 8, "edges": 12, "vertices": 6},
    "dodecahedron": {"faces": 12, "edges": 30, "vertices": 20},
    "icosahedron": {"faces": 20, "edges": 30, "vertices": 12},
}


def count_parts(text: str, language: Language) -> Solution | None:
    """One count, or the sum of a few: several parts of one solid, or one part of several."""
    words, lower = language.part(ShapeWords), lowered(plain_text(text))
    solids = [
        (solid, found)
        for solid, said in words.solids.items()
        for found in spaced(said).finditer(lower)
    ]
    parts = [part for part, said in words.parts.items() for _ in spaced(said).finditer(lower)]
    known = [*words.solids.values(), *words.parts.values(), words.summing, words.counting]
    rest = reduce(lambda left, said: spaced(said).sub(" ", left), known, lower)
    if re.search(r"[^\s.,?:]", rest) or min(len(solids), len(parts)) != 1:
        return None
    if len(solids) + len(parts) > 2 and not spaced(words.summing).search(lower):
        return None
    counts = [_count(solid, found, part, words) for solid, found in solids for part in parts]
    unit = parts[0] if len(parts) == 1 else None
    return Working(text).solve(reduce(partial(call, "add"), counts), unit)


def _count(solid: str, found: re.Match[str], part: str, words: ShapeWords) -> Expression:
    if solid in _FIXED:
        return Number(Fraction(_FIXED[solid][part]), found.span())
    sides = Number(Fraction(words.bases[found["base"]]), found.span("base"))
    times, more = _BY_BASE[solid][part]
    return call("add", sides, more) if more else call("mul", sides, times)
