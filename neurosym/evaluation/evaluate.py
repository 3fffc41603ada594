"""`neurosym.evaluate`: scoring from Python."""

from __future__ import annotations

from dataclasses import dataclass, field
from os import PathLike
from typing import Any

from neurosym.api import Solver
from neurosym.datasets.reader import problems_in, read_problems
from neurosym.errors import NeurosymError
from neurosym.evaluation.marking import mark_problems
from neurosym.evaluation.report import Figures, build_report
from neurosym.evaluation.report_plot import plot_report
from neurosym.evaluation.report_text import format_report


@dataclass(frozen=True)
class Report:
    """The figures of docs/evaluate.md. Shares run from 0 to 1, and are None where n is 0.

    `wrong` holds a row for each mistake: the solution's record, with `id`, `category` and
    `expected`. `str` gives the table that the command prints.
    """

    n: int
    accuracy: float | None
    interval: tuple[float, float] | None
    solved: float | None
    precision: float | None
    left_out: dict[str, int]
    calibration_error: float | None = field(repr=False)
    unanswerable: Figures = field(repr=False)
    categories: dict[str, Figures] = field(repr=False)
    precision_by_coverage: list[Figures] = field(repr=False)
    wrong: list[dict[str, Any]] = field(repr=False)
    _document: Figures = field(repr=False)

    def to_dict(self) -> Figures:
        """All the figures, as `--json` gives them for one file."""
        return dict(self._document["files"][0])

    def to_svg(self) -> str:
        """Precision against coverage."""
        return plot_report(self._document)

    def __str__(self) -> str:
        return format_report(self._document)


def evaluate(
    rows: Any, solver: Solver | None = None, *, lang: str | None = None, limit: int | None = None
) -> Report:
    """Score a solver on rows with known answers: dicts, a DataFrame, a Dataset or a file's path.

    The default solver is the shipped one. `lang` sets its language, and picks DMath's side.

    >>> apples = "Tom had 12 apples and ate 3. How many are left?"
    >>> report = evaluate([{"question": apples, "answer": 9}, {"question": apples, "answer": 8}])
    >>> report.n, report.accuracy
    (2, 0.5)
    >>> [(row["expected"], row["answer"]) for row in report.wrong]
    [('8', '9')]
    """
    if limit is not None and not (isinstance(limit, int) and limit > 0):
        raise NeurosymError(f"limit must be a whole number above 0, not {limit!r}")
    if solver is not None and not hasattr(solver, "solve_many"):
        raise NeurosymError(f"the solver is a neurosym.Solver, not {type(solver).__name__}")
    is_file = isinstance(rows, str | PathLike)
    problems = read_problems(rows, lang) if is_file else problems_in(rows, lang)
    name = str(rows) if is_file else "rows"
    marked = mark_problems(name, problems, solver or Solver(lang=lang), limit=limit)
    document = build_report([marked])
    figures = document["files"][0]
    shared = {key: value for key, value in figures.items() if key in Report.__annotations__}
    shared["interval"] = figures["interval"] and tuple(figures["interval"])
    wrong = [outcome.mistake for outcome in marked.outcomes if outcome.mistake]
    return Report(**shared, wrong=wrong, _document=document)
