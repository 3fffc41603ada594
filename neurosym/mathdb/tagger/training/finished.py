"""The runs of a recipe that are finished, kept on disk so that training can resume."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.files.atomic import write_whole
from neurosym.ir.schemas import Sense
from neurosym.mathdb.scoring import Tally
from neurosym.mathdb.tagger.runtime import CONFIG
from neurosym.mathdb.tagger.training.settings import Settings

PROGRESS, PROGRESS_VERSION = "progress.json", 1


@dataclass(frozen=True)
class Run:
    """One fold and seed, as `facts` say, and what it scored."""

    facts: dict[str, Any]
    tallies: dict[str, Tally]


class FinishedRuns:
    """A folder holds this file only while its recipe is unfinished."""

    def __init__(self, output: Path, settings: Settings, files: Sequence[Path]) -> None:
        self._path = output / PROGRESS
        digests = [hashlib.sha256(path.read_bytes()).hexdigest() for path in files]
        self._recipe = json.dumps([PROGRESS_VERSION, asdict(settings), digests])
        # The first run saves the model, so without one there is nothing to keep.
        self.runs = self._read() if (output / CONFIG).exists() else []
        if not self.runs:
            (output / CONFIG).unlink(missing_ok=True)
        self._write()

    def add(self, run: Run) -> None:
        self.runs.append(run)
        self._write()

    def close(self) -> None:
        self._path.unlink()

    def _read(self) -> list[Run]:
        try:
            saved = json.loads(self._path.read_bytes())
            if saved["recipe"] == self._recipe:
                return [
                    Run(facts, {name: _tally(*rows) for name, rows in tallies.items()})
                    for facts, tallies in saved["runs"]
                ]
            fault = "it was begun with another recipe or other data"
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            fault = f"its {PROGRESS} is damaged"
        raise NeurosymError(
            f"Cannot resume the run in {self._path.parent}: {fault}."
            " Choose another folder, or remove it."
        )

    def _write(self) -> None:
        runs = [
            (run.facts, {name: _rows(tally) for name, tally in run.tallies.items()})
            for run in self.runs
        ]
        write_whole(self._path, json.dumps({"recipe": self._recipe, "runs": runs}))


def _rows(tally: Tally) -> list[Any]:
    return [list(tally.spans.items()), list(tally.senses.items())]


def _tally(spans: list[Any], senses: list[Any]) -> Tally:
    return Tally(
        Counter({(kind, name): count for (kind, name), count in spans}),
        Counter({(Sense(gold), Sense(found)): count for (gold, found), count in senses}),
    )
