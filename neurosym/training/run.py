"""`neurosym train`: from a recipe to a calibrated model folder."""

from __future__ import annotations

import logging
from pathlib import Path

import pytorch_lightning as pl

from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.files.atomic import replacing_in
from neurosym.lang.registry import CODES, get_language
from neurosym.parsers.neural.model_folder import CARD, ModelFolder
from neurosym.parsers.neural.network import Network
from neurosym.training.config import make_recipe, read_config
from neurosym.training.data.module import ProblemData
from neurosym.training.export.calibrate import fit_calibration, mark
from neurosym.training.export.card import write_card
from neurosym.training.export.folder import export, grow, load_parser, take_decoder, write_config
from neurosym.training.fit import fit, new_parser
from neurosym.training.model.module import ParserModule
from neurosym.training.output import CACHE, prepare_output

log = logging.getLogger(__name__)


def train_parser(config: Path, data: Path, output: Path) -> None:
    recipe = make_recipe(read_config(config))
    prepare_output(output, recipe, data)
    pl.seed_everything(recipe.seed, verbose=False)
    inherited: frozenset[str] = frozenset()
    if recipe.start_from:
        name = recipe.language if recipe.start_from == "shipped" else recipe.start_from
        start = _folder(name, data, shipped=recipe.start_from == "shipped")
        if start.language.code != recipe.language:
            raise NeurosymError(
                f'{start.path} reads {start.language.name}: set language = "{start.language.code}"'
            )
        module, tokenizer = load_parser(start, recipe)
        grow(module)
        inherited = start.fingerprints
    else:
        module, tokenizer = new_parser(recipe)
    if recipe.decoder_from:
        donor = _folder(recipe.decoder_from, data, shipped=recipe.decoder_from in CODES)
        take_decoder(module, donor)
    problems = ProblemData(recipe, data, module.vocabulary, tokenizer, output / CACHE)
    problems.fingerprints |= inherited
    if fit(module, problems, output).is_global_zero:
        log.info("Exporting to %s", output)
        with replacing_in(output) as draft:
            publish(module, problems, config.read_text(encoding="utf-8-sig"), data, draft)


def _folder(name: str, data: Path, shipped: bool) -> ModelFolder:
    return ModelFolder.shipped(get_language(name)) if shipped else ModelFolder(data / name)


def publish(
    module: ParserModule, problems: ProblemData, recipe_text: str, data: Path, output: Path
) -> None:
    export(module, problems.tokenizer, problems.fingerprints, output)
    network = Network(ModelFolder(output))
    dev = {
        name: mark(network, read_problems(data / name, module.recipe.language))
        for name in module.recipe.dev
    }
    for name, marked in dev.items():
        log.info("%s: %d of %d right", name, sum(m.correct for m in marked), len(marked))
    write_config(module, fit_calibration([m for marked in dev.values() for m in marked]), output)
    summaries = [source.summary for source in problems.sources]
    card = write_card(module.recipe, module.global_step, recipe_text, summaries, dev)
    (output / CARD).write_text(card, encoding="utf-8")
