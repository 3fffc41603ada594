"""An evaluation's figures as a table with notes."""

from collections.abc import Iterator

from neurosym.evaluation.report import Figures
from neurosym.ir.columns import aligned

_HEADINGS = ("", "n", "accuracy", "95% interval", "solved", "precision", "solved, wrong", "ECE")
_COVERAGES = (0.25, 0.5, 0.75)
_KEY = "precision: of the answers marked solved. ECE: expected calibration error."


def format_report(report: Figures) -> str:
    sections = [*report["files"], *filter(None, [report["pooled"]])]
    rows: list[tuple[str, ...]] = [_HEADINGS]
    for figures in sections:
        if figures["n"]:
            rows.append(_row(figures["file"], figures))
            rows += [
                _row(f"  {name}", part) for name, part in figures.get("categories", {}).items()
            ]
    parts = [f"{_table(rows)}\n{_KEY}"] if len(rows) > 1 else []
    for figures in sections:
        if notes := list(_notes(figures)):
            parts.append("\n  ".join([figures["file"], *notes]))
    return "\n\n".join(parts)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _row(name: str, figures: Figures) -> tuple[str, ...]:
    low, high = figures["interval"]
    return (
        name,
        f"{figures['n']:,}",
        _percent(figures["accuracy"]),
        f"{100 * low:.1f}-{100 * high:.1f}",
        *(_percent(figures[key]) for key in ("solved", "precision", "solved_and_wrong")),
        _percent(figures["calibration_error"]) if "calibration_error" in figures else "",
    )


def _table(rows: list[tuple[str, ...]]) -> str:
    return "\n".join(line.rstrip() for line in aligned(rows))


def _notes(figures: Figures) -> Iterator[str]:
    if curve := figures["precision_by_coverage"]:
        nearest = (min(curve, key=lambda p: abs(p["coverage"] - wanted)) for wanted in _COVERAGES)
        points = dict.fromkeys(f"{p['precision']:.1%} at {p['coverage']:.0%}" for p in nearest)
        yield f"Precision by coverage, most confident first: {', '.join(points)}"
    if count := figures["unanswerable"]["n"]:
        refused = _percent(figures["unanswerable"]["not_solved"])
        yield f"Unanswerable problems not marked solved: {refused} of {count:,}"
    if spread := figures.get("instances"):
        yield (
            f"Accuracy over {spread['sets']} instance sets: {spread['lowest']:.1%} to "
            f"{spread['highest']:.1%}, standard deviation {100 * spread['standard_deviation']:.1f}"
        )
        yield (
            f"Of {spread['templates']} templates, {spread['always_right']} are always right "
            f"and {spread['never_right']} never"
        )
    for name, again in figures["perturbations"].items():
        yield f"Right answers that survive {name}: {_percent(again['survived'])} of {again['n']:,}"
    for reason, count in figures["left_out"].items():
        yield f"Left out {count:,}: {reason}"
