"""The package's plain functions, which share one `Solver` with the shipped models."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from neurosym.parsers.parse import Parse
from neurosym.solvers.solution import Solution
from neurosym.solvers.solver import Solver


@cache
def _solver() -> Solver:
    return Solver()


def solve(text: str, *, lang: str | None = None) -> Solution:
    """Solve a word problem exactly, offline. `lang` ("en" or "ko") overrides detection.

    >>> solution = solve("Tom had 12 apples and ate 3. How many are left?")
    >>> solution.answer, str(solution.status)
    (Fraction(9, 1), 'solved')
    """
    return _solver().solve(text, lang=lang)


def solve_many(
    texts: Iterable[str], *, threads: int | None = None, lang: str | None = None
) -> Iterator[Solution]:
    """Solve many problems on every core: lazily, in order, and each as `solve` would."""
    return _solver().solve_many(texts, threads=threads, lang=lang)


def parse(text: str, *, lang: str | None = None) -> Parse:
    """A problem's clauses and connectives, and the sense of each relation between them.

    >>> parse("Tom had 12 apples. Then he ate 3. How many are left?").relations[0].sense.value
    'Change.Decrease'
    """
    return _solver().parse(text, lang=lang)
