"""Picks relations for a person to check, and reads the corrections back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from neurosym.errors import NeurosymError
from neurosym.mathdb.workbook.reader import group_rows
from neurosym.mathdb.workbook.rows import Annotation


def least_confident(rows: Sequence[Annotation], count: int) -> list[Annotation]:
    """The least confident first. Rows with no confidence are a person's, and are passed over."""
    scored = [row for row in rows if row.confidence is not None]
    if not scored:
        raise NeurosymError("No row has a Confidence. Give a file that `corpus label` wrote.")
    return sorted(scored, key=lambda row: row.confidence or 0)[:count]


def apply_corrections(
    rows: Sequence[Annotation], corrections: Sequence[Annotation]
) -> list[Annotation]:
    """Each correction replaces the row of its problem and position, or is added if there is none.

    A corrected row loses its confidence, so that it is not picked for review again.
    """
    by_key = {row.key: row for row in rows}
    questions = {row.problem[:-1]: row for row in rows if row.id and row.instance}
    problems = {row.problem for row in rows}
    for row in corrections:
        if row.problem not in problems and (first := questions.get(row.problem[:-1])):
            raise NeurosymError(
                f"{row.where}: the question differs from that of the same id and instance at"
                f" {first.where}. Make the two agree."
            )
        kept = by_key.get(row.key, row)
        by_key[row.key] = replace(row, confidence=None, extra={**kept.extra, **row.extra})
    return [row for group in group_rows(by_key.values()) for row in group]
