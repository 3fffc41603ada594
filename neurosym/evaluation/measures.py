"""Statistics of answers that are right or wrong, each given with some confidence."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

Judged = tuple[float, bool]
"""An answer's confidence, and whether it was right."""

_Z_95 = 1.959964
_CALIBRATION_BINS = 10


def wilson_interval(right: int, total: int) -> tuple[float, float]:
    """The 95% interval of a proportion.

    >>> [round(end, 3) for end in wilson_interval(8, 10)]
    [0.49, 0.943]
    """
    centre = right + _Z_95**2 / 2
    margin = _Z_95 * math.sqrt(right * (total - right) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def calibration_error(answers: Sequence[Judged]) -> float | None:
    """The mean gap between confidence and accuracy, over ten bins of equal width."""
    gaps: defaultdict[int, float] = defaultdict(float)
    for confidence, right in answers:
        gaps[min(int(confidence * _CALIBRATION_BINS), _CALIBRATION_BINS - 1)] += confidence - right
    return sum(map(abs, gaps.values())) / len(answers) if answers else None


def precision_curve(answers: Sequence[Judged], total: int) -> list[tuple[float, float]]:
    """(coverage, precision) as the line of confidence is lowered; coverage is out of `total`.

    >>> precision_curve([(0.9, True), (0.5, True), (0.5, False), (0.5, False)], total=5)
    [(0.2, 1.0), (0.8, 0.5)]
    """
    curve, taken, right = [], 0, 0
    # No line can part answers of equal confidence, so they enter together.
    for _, tied in groupby(sorted(answers, reverse=True), key=lambda answer: answer[0]):
        for _, is_right in tied:
            taken, right = taken + 1, right + is_right
        curve.append((taken / total, right / taken))
    return curve
