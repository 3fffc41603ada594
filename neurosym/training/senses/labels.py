"""Reads the files of labels, which know a problem only by its fingerprint."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from pathlib import Path

from neurosym.errors import NeurosymError
from neurosym.ir.schemas import Sense
from neurosym.parsers.neural.frames import SHAPES
from neurosym.training.senses.relations import SolvedSchema

FORMAT_VERSION = 1
TRAINING_LABELS = Path(__file__).parent / "data" / "training-steps.txt"
DEV_FAMILIES = Path(__file__).parent / "data" / "dev-families.txt"
FAMILIES = tuple(dict.fromkeys(sense.family for sense in SHAPES))


@dataclass
class StepLabels:
    """By fingerprint: the schemas of each problem, and the problems whose solution is wrong."""

    relations: dict[str, list[SolvedSchema]] = field(default_factory=dict)
    faulty: set[str] = field(default_factory=set)


@cache
def read_step_labels(path: Path = TRAINING_LABELS) -> StepLabels:
    labels = StepLabels()
    for place, key, fields in _rows(path):
        if fields == ["faulty"]:
            labels.faulty.add(key)
            continue
        try:
            sense, first, second, total = fields
            relation = SolvedSchema(
                Sense(sense), Fraction(first), Fraction(second), Fraction(total)
            )
            if relation.sense not in SHAPES:
                raise ValueError(sense)
        except (ValueError, ZeroDivisionError):
            raise NeurosymError(f"{place}: write a sense and three numbers, or `faulty`") from None
        labels.relations.setdefault(key, []).append(relation)
    return labels


def read_families(path: Path = DEV_FAMILIES) -> dict[str, str]:
    families = {}
    for place, key, fields in _rows(path):
        if len(fields) != 1 or fields[0] not in FAMILIES:
            raise NeurosymError(f"{place}: write one of {', '.join(FAMILIES)}")
        families[key] = fields[0]
    return families


def _rows(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    try:
        lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    except (OSError, UnicodeError) as error:
        raise NeurosymError(f"cannot read the labels in {path}: {error}") from None
    rows = [(number, line.split()) for number, line in lines if line.partition("#")[0].strip()]
    if not rows or rows[0][1] != ["version", str(FORMAT_VERSION)]:
        raise NeurosymError(f"{path} must begin with `version {FORMAT_VERSION}`")
    for number, (key, *fields) in rows[1:]:
        yield f"{path}, line {number}", key, fields
