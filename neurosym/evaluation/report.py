"""The figures of an evaluation, as plain data."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from neurosym.evaluation.marking import MarkedSet, Outcome, pool
from neurosym.evaluation.measures import calibration_error, precision_curve, wilson_interval

FORMAT_VERSION = 1

Figures = dict[str, Any]

_COVERAGE_STEPS = 20


def build_report(marked_sets: Sequence[MarkedSet]) -> Figures:
    """Figures for each file, and for all together if there are several. Shares run from 0 to 1."""
    return {
        "version": FORMAT_VERSION,
        "files": [_figures(marked) | _breakdowns(marked) for marked in marked_sets],
        "pooled": _figures(pool(marked_sets)) if len(marked_sets) > 1 else None,
    }


def _answerable(marked: MarkedSet) -> list[Outcome]:
    return [outcome for outcome in marked.outcomes if outcome.problem.answer is not None]


def _figures(marked: MarkedSet) -> Figures:
    outcomes = _answerable(marked)
    judged = [(o.confidence, o.correct) for o in outcomes if o.confidence is not None]
    unanswerable = [outcome for outcome in marked.outcomes if outcome.problem.answer is None]
    return {
        "file": marked.name,
        **_scores(outcomes),
        "calibration_error": calibration_error(judged),
        "precision_by_coverage": _thinned(precision_curve(judged, len(outcomes))),
        "unanswerable": {"n": len(unanswerable), "not_solved": _right_share(unanswerable)},
        "perturbations": {
            name: {"n": len(again), "survived": _right_share(again)}
            for name, again in marked.survivals.items()
        },
        "left_out": dict(marked.left_out),
    }


def _breakdowns(marked: MarkedSet) -> Figures:
    outcomes = _answerable(marked)
    categories = _grouped(outcomes, lambda outcome: outcome.problem.category)
    return {
        "categories": {name: _scores(categories[name]) for name in sorted(categories)},
        "instances": _spread([o for o in outcomes if o.problem.instance is not None]),
    }


def _scores(outcomes: Sequence[Outcome]) -> Figures:
    total, right = len(outcomes), sum(outcome.correct for outcome in outcomes)
    solved = [outcome for outcome in outcomes if outcome.solved]
    return {
        "n": total,
        "correct": right,
        "accuracy": _share(right, total),
        "interval": list(wilson_interval(right, total)) if total else None,
        "solved": _share(len(solved), total),
        "precision": _right_share(solved),
        "solved_and_wrong": _share(sum(not outcome.correct for outcome in solved), total),
    }


def _spread(outcomes: Sequence[Outcome]) -> Figures | None:
    """How accuracy moves when only a template's names and numbers change."""
    sets = _grouped(outcomes, lambda outcome: outcome.problem.instance).values()
    if len(sets) < 2:
        return None
    accuracies = [statistics.fmean(outcome.correct for outcome in one) for one in sets]
    templates = _grouped(outcomes, lambda outcome: outcome.problem.id).values()
    shares = [_right_share(template) for template in templates]
    return {
        "sets": len(sets),
        "lowest": min(accuracies),
        "highest": max(accuracies),
        "standard_deviation": statistics.stdev(accuracies),
        "templates": len(shares),
        "always_right": shares.count(1),
        "never_right": shares.count(0),
    }


def _thinned(curve: list[tuple[float, float]]) -> list[Figures]:
    """The last point in each twentieth of coverage."""
    kept = {math.ceil(round(point[0] * _COVERAGE_STEPS, 9)): point for point in curve}
    return [{"coverage": coverage, "precision": precision} for coverage, precision in kept.values()]


def _grouped(
    outcomes: Sequence[Outcome], key: Callable[[Outcome], Hashable]
) -> dict[Any, list[Outcome]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        if (name := key(outcome)) is not None:
            groups[name].append(outcome)
    return groups


def _right_share(outcomes: Sequence[Outcome]) -> float | None:
    return _share(sum(outcome.correct for outcome in outcomes), len(outcomes))


def _share(count: int, total: int) -> float | None:
    return count / total if total else None
