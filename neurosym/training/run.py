"""From a recipe to a calibrated parser: prepare, fit, publish."""

from __future__ import annotations

import logging
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch
from pytorch_lightning.loggers import CSVLogger
from pytorch_lightning.strategies import DDPStrategy

from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.files.atomic import replacing_in
from neurosym.parsers.neural.model_folder import CARD, ModelFolder
from neurosym.training.config import data_folder, make_recipe, read_config
from neurosym.training.data.module import ProblemData
from neurosym.training.export.calibrate import fit_calibration, mark
from neurosym.training.export.card import write_card
from neurosym.training.export.folder import export, write_config
from neurosym.training.fit import fit, has_bf16
from neurosym.training.model.module import ParserModule
from neurosym.training.output import CACHE, CHECKPOINT, LOGS, prepare_output, refuse_taken
from neurosym.training.starting import starting_parser

log = logging.getLogger(__name__)

Location = str | os.PathLike[str]


def train_parser(config: Mapping[str, Any], data: Path, output: Path) -> None:
    prepare_output(output, make_recipe(config), data)
    module, problems = prepare(config, data, cache=output / CACHE)
    if fit_parser(module, problems, output).is_global_zero:
        log.info("Exporting to %s", output)
        with replacing_in(output) as draft:
            _write_model(module, problems, draft)


def prepare(
    recipe: Location | Mapping[str, Any],
    data: Location | None = None,
    cache: Location | None = None,
) -> tuple[ParserModule, ProblemData]:
    """A recipe's LightningModule and LightningDataModule, for a Trainer of your own.

    Paths start from `data`, as in `neurosym.train`. The folder `cache` keeps the problems'
    derivations between runs.

    >>> import neurosym, neurosym.training, pytorch_lightning, tempfile
    >>> recipe = {"start_from": "shipped", "sources": [{"kind": "world"}], "batch_size": 2}
    >>> module, problems = neurosym.training.prepare({**recipe, "encoder_rate": 1e-5})
    >>> trainer = pytorch_lightning.Trainer(max_steps=1, barebones=True)
    >>> trainer.fit(module, problems)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     model = neurosym.training.publish(module, problems, folder)
    ...     neurosym.Solver(model).solve("Ida had 9 figs and ate 4. How many are left?").answer
    Fraction(5, 1)
    """
    settings, folder = make_recipe(read_config(recipe)), data_folder(recipe, data)
    pl.seed_everything(settings.seed, verbose=False)
    module, tokenizer, inherited = starting_parser(settings, folder)
    kept = None if cache is None else Path(cache)
    problems = ProblemData(settings, folder, module.vocabulary, tokenizer, kept)
    problems.fingerprints |= inherited
    return module, problems


def fit_parser(module: ParserModule, problems: ProblemData, output: Path) -> pl.Trainer:
    """Trains, going on from the checkpoint in `output` if there is one."""
    recipe = module.recipe
    several = recipe.devices * recipe.nodes > 1
    wants_cuda = recipe.accelerator in ("gpu", "cuda") and not torch.backends.mps.is_available()
    if wants_cuda and torch.cuda.device_count() < recipe.devices:
        raise NeurosymError(
            f"the recipe asks for {recipe.devices} GPU(s), and torch finds"
            f' {torch.cuda.device_count()}: set accelerator = "auto"'
        )
    return fit(
        module,
        problems,
        checkpoint=output / CHECKPOINT,
        accelerator=recipe.accelerator,
        devices=recipe.devices,
        num_nodes=recipe.nodes,
        strategy=DDPStrategy(gradient_as_bucket_view=True) if several else "auto",
        precision="bf16-mixed" if has_bf16(recipe.accelerator) else "32-true",
        max_epochs=-1 if recipe.minutes else recipe.epochs,
        use_distributed_sampler=False,
        check_val_every_n_epoch=recipe.dev_every,
        limit_val_batches=None if problems.dev else 0,
        logger=CSVLogger(output, name=LOGS, flush_logs_every_n_steps=1),
        log_every_n_steps=1,
        default_root_dir=output,
    )


def publish(module: ParserModule, problems: ProblemData, output: Location) -> Path:
    """Exports a trained module to a new model folder, and calibrates it on the dev files."""
    refuse_taken(Path(output))
    Path(output).mkdir(parents=True, exist_ok=True)
    with replacing_in(Path(output)) as draft:
        _write_model(module, problems, draft)
    return Path(output)


def _write_model(module: ParserModule, problems: ProblemData, output: Path) -> None:
    export(module, problems.tokenizer, problems.fingerprints, output)
    folder = ModelFolder(output)
    dev = {
        name: mark(folder, read_problems(problems.folder / name, module.recipe.language))
        for name in module.recipe.dev
    }
    for name, marked in dev.items():
        log.info("%s: %d of %d right", name, sum(m.correct for m in marked), len(marked))
    write_config(module, fit_calibration([m for marked in dev.values() for m in marked]), output)
    summaries = [source.summary for source in problems.sources]
    card = write_card(module.recipe, module.global_step, summaries, dev)
    (output / CARD).write_text(card, encoding="utf-8")
