"""Several people's labels of the same relations: the majority, the ties, and Fleiss' kappa."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.ir.schemas import Sense
from neurosym.mathdb.workbook.rows import Annotation
from neurosym.mathdb.workbook.spans import EDGE_MARKS

Ballot = dict[str, Annotation]
"""One relation's rows, by who labelled it."""


def collect_ballots(labels: Mapping[str, Sequence[Annotation]]) -> list[Ballot]:
    """Rows are matched by problem and position, so everyone must share one segmentation."""
    ballots: defaultdict[Any, Ballot] = defaultdict(dict)
    for name, rows in labels.items():
        for row in rows:
            first = next(iter(ballots[row.key].values()), row)
            if _arguments(first) != _arguments(row):
                raise NeurosymError(
                    f"{row.where}: the arguments differ from those at {first.where}."
                    " Agree on the clauses before comparing senses."
                )
            ballots[row.key][name] = row
    if all(len(ballot) < 2 for ballot in ballots.values()):
        raise NeurosymError(
            "No relation has two labels. Give a file from each person, with the same"
            " Original_Dataset, id, instance, question and DR_Position."
        )
    return list(ballots.values())


def merge_ballots(ballots: Sequence[Ballot]) -> tuple[list[Annotation], list[dict[str, Any]]]:
    """The rows whose sense has more than half the votes, and the rest with their Sense blank."""
    merged, ties = [], []
    for ballot in ballots:
        rows = list(ballot.values())
        sense, votes = Counter(row.sense for row in rows).most_common(1)[0]
        if 2 * votes > len(rows):
            backers = [row for row in rows if row.sense is sense]
            connective = Counter(row.connective for row in backers).most_common(1)[0][0]
            chosen = next(row for row in backers if row.connective == connective)
            merged.append(replace(chosen, confidence=round(votes / len(rows), 4)))
        else:
            cast = {f"Vote of {name}": row.sense.value for name, row in ballot.items()}
            ties.append({**rows[0].to_row(), "Sense": None, "Confidence": None, **cast})
    return merged, ties


def measure_agreement(ballots: Sequence[Ballot]) -> dict[str, Any]:
    """Fleiss' kappa needs as many labels on every relation, so it takes the commonest number."""
    sizes = Counter(len(ballot) for ballot in ballots if len(ballot) > 1)
    size = max(sizes, key=lambda size: (sizes[size], size))
    votes = [[row.sense for row in ballot.values()] for ballot in ballots if len(ballot) == size]
    return {
        "relations": len(votes),
        "labels_each": size,
        "left_out": len(ballots) - len(votes),
        "family_kappa": _kappa([[sense.family for sense in cast] for cast in votes]),
        "sense_kappa": _kappa(votes),
    }


def format_agreement(figures: Mapping[str, Any]) -> str:
    lines = [f"{figures['relations']:,} relations with {figures['labels_each']} labels each"]
    if figures["left_out"]:
        lines.append(f"Left out: {figures['left_out']:,} with another number of labels")
    for level in ("family", "sense"):
        kappa = figures[f"{level}_kappa"]
        shown = "undefined, as only one was used" if kappa is None else f"{kappa:.3f}"
        lines.append(f"Fleiss' kappa by {level}: {shown}")
    return "\n".join(lines)


def _kappa(votes: Sequence[Sequence[str | Sense]]) -> float | None:
    """None where everyone always gave one label, since chance alone then agrees."""
    try:
        from statsmodels.stats.inter_rater import fleiss_kappa
    except ImportError:
        raise NeurosymError(
            'Kappa needs the corpus extra: in the project, run pip install ".[corpus]"'
        ) from None
    labels = sorted({label for cast in votes for label in cast})
    if len(labels) < 2:
        return None
    return float(fleiss_kappa([[cast.count(label) for label in labels] for cast in votes]))


def _arguments(row: Annotation) -> list[list[str]]:
    return [text.strip(EDGE_MARKS).casefold().split() for text in (row.arg1, row.arg2)]
