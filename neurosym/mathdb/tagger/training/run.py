"""Runs a tagger recipe: every fold and seed, a model folder, and the averaged figures."""

from __future__ import annotations

import json
import logging
import statistics
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from neurosym.errors import NeurosymError
from neurosym.files.atomic import replacing_in, unwritable, write_whole
from neurosym.mathdb.annotation.review import apply_corrections
from neurosym.mathdb.report import MEASURES, SETTINGS, percent, table
from neurosym.mathdb.scoring import Tally, score_tagger
from neurosym.mathdb.tagger.runtime import CONFIG, DiscourseTagger
from neurosym.mathdb.tagger.training.cue_model import fit_cues
from neurosym.mathdb.tagger.training.examples import can_teach, make_example
from neurosym.mathdb.tagger.training.export import save_tagger
from neurosym.mathdb.tagger.training.finished import PROGRESS, FinishedRuns, Run
from neurosym.mathdb.tagger.training.module import TaggerModule, fit_network
from neurosym.mathdb.tagger.training.settings import Settings
from neurosym.mathdb.tagger.training.splits import Split, split_sources
from neurosym.mathdb.workbook.reader import LabelledProblem, first_instances, place_rows
from neurosym.mathdb.workbook.rows import read_annotations
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.training.config import checked
from neurosym.training.model.pretrained import load_pieces

log = logging.getLogger(__name__)

REPORT, REPORT_VERSION = "report.json", 1


def train_tagger(config: Mapping[str, Any], data: Path, output: Path) -> dict[str, Any]:
    """Train as `config` says, print the figures, and return them.

    `output` gets the model of the first fold and seed, and the figures of all in report.json.
    An interrupted recipe goes on after the last fold and seed that it finished.
    """
    settings = checked(Settings, config)
    _make_folder(output)
    files = [data / name for name in settings.files]
    problems = _read_problems(files)
    splitter = load_pieces(settings.encoder)
    usable = {id(problem) for problem in problems if can_teach(problem, splitter)}
    if not usable:
        raise NeurosymError("No row can be placed in its question. See `neurosym corpus stats`.")
    if len(usable) < len(problems):
        log.warning(
            f"Not trained on: {len(problems) - len(usable):,} problems, too long or not placed"
        )
    splits = {fold: split_sources(problems, settings, fold) for fold in settings.test_folds or [0]}
    logging.getLogger("pytorch_lightning").setLevel(logging.WARNING)

    finished = FinishedRuns(output, settings, files)
    if finished.runs:
        log.info(f"Resuming after run {len(finished.runs)}")
    for fold, seed in list(product(splits, settings.seeds))[len(finished.runs) :]:
        split = splits[fold]
        train, dev = ([p for p in part if id(p) in usable] for part in (split.train, split.dev))
        module = _search_rates(replace(split, train=train, dev=dev), splitter, settings, fold, seed)
        cues = fit_cues(train, partial(_frozen_states, module, splitter), settings, seed)
        seen = sorted({problem.source_fingerprint for problem in split.train + split.dev})
        # Every run is scored as saved, so that the figures are those of the int8 model.
        with tempfile.TemporaryDirectory() if finished.runs else replacing_in(output) as scratch:
            folder = Path(scratch)
            save_tagger(module, splitter, cues, seen, folder)
            tagger = DiscourseTagger(folder)
        scored = first_instances(split.test or split.dev, settings.test_instances)
        facts = {"fold": fold, "seed": seed, "learning_rate": module.learning_rate}
        finished.add(Run({**facts, "problems": len(scored)}, score_tagger(tagger, scored)))

    report = _report(settings, finished.runs)
    write_whole(output / REPORT, json.dumps(report, indent=1))
    finished.close()
    if report["pooled"]["raw_text"]["relations"]:
        print(format_runs(report))
    print(f"The tagger is in {output}")
    return report


def _report(settings: Settings, runs: Sequence[Run]) -> dict[str, Any]:
    pooled = {setting: sum((run.tallies[setting] for run in runs), Tally()) for setting in SETTINGS}
    return {
        "format_version": REPORT_VERSION,
        "settings": asdict(settings),
        "scored_on": "test" if settings.test_folds else "dev",
        "pooled": _figures(pooled),
        "runs": [{**run.facts, **_figures(run.tallies)} for run in runs],
    }


def format_runs(report: dict[str, Any]) -> str:
    runs, pooled = report["runs"], report["pooled"]
    rows = [["%", *(text for title in SETTINGS.values() for text in (title, "mean of runs"))]]
    for name, (group, key) in MEASURES.items():
        rows.append([name])
        for setting in SETTINGS:
            shares = [share for run in runs if (share := run[setting][group][key]) is not None]
            rows[-1] += [percent(pooled[setting][group][key]), _spread(shares)]
    relations = pooled["raw_text"]["relations"]
    return (
        f"Runs: {len(runs)}; {report['scored_on']} relations, pooled: {relations:,}\n{table(rows)}"
    )


def _spread(shares: Sequence[float]) -> str:
    if len(shares) < 2:
        return percent(shares[0] if shares else None)
    return f"{percent(statistics.mean(shares))} ± {percent(statistics.stdev(shares))}"


def _figures(tallies: dict[str, Tally]) -> dict[str, Any]:
    return {setting: tally.figures() for setting, tally in tallies.items()}


def _search_rates(
    split: Split, splitter: WordPieces, settings: Settings, fold: int, seed: int
) -> TaggerModule:
    def fit(rate: float) -> TaggerModule:
        log.info(f"Fold {fold or 'none'}, seed {seed}, learning rate {rate}")
        return fit_network(split.train, split.dev, splitter, settings, rate, seed)

    return max(map(fit, settings.learning_rates), key=lambda module: module.best_f1)


def _frozen_states(
    module: TaggerModule, splitter: WordPieces, problem: LabelledProblem
) -> np.ndarray:
    return module.frozen_states(make_example(problem, splitter))


def _read_problems(paths: Sequence[Path]) -> list[LabelledProblem]:
    rows = read_annotations(paths[0])
    for path in paths[1:]:
        rows = apply_corrections(rows, read_annotations(path))
    problems = place_rows(rows)
    if unplaced := [cell for problem in problems for cell in problem.unplaced]:
        log.warning(f"Not used: {len(unplaced):,} cells that are misplaced, as in {unplaced[0]}")
    return problems


def _make_folder(output: Path) -> None:
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise unwritable(output, fault) from fault
    if (output / CONFIG).exists() and not (output / PROGRESS).exists():
        raise NeurosymError(f"{output} already holds a model. Choose another folder, or remove it.")
