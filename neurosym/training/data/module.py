"""The LightningDataModule: each epoch is a fresh, seeded draw from the sources."""

from __future__ import annotations

import logging
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
from torch.utils.data import DataLoader

from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.programs import Vocabulary
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.parsers.text.passage import read_words
from neurosym.training.config import Recipe, Source
from neurosym.training.data.augment import Augmenter
from neurosym.training.data.examples import Example, make_example
from neurosym.training.data.rearrange import rearrangements
from neurosym.training.data.sources import NEEDS_START, ProblemSource, StorySource, open_source
from neurosym.training.model.losses import BUCKET
from neurosym.training.starting import starting_folder

log = logging.getLogger(__name__)

_POOLED_BATCHES = 20
_ATTEMPTS = 50
_ASIDES = 4000  # problems of a source that lend their opening sentences
_DEV_PROBLEMS = 250


class Batches:
    """Batches made of buckets of like length. They depend on the seed alone, so a run resumes."""

    def __init__(self, module: ProblemData) -> None:
        self.module = module

    def __len__(self) -> int:
        return self.module.recipe.steps_per_epoch

    def __iter__(self) -> Iterator[list[Example]]:
        recipe, trainer = self.module.recipe, self.module.trainer
        epoch, rank = (trainer.current_epoch, trainer.global_rank) if trainer else (0, 0)
        seed = f"{recipe.seed}/{epoch}"
        rng, size = random.Random(f"{seed}/{rank}"), recipe.batch_size
        # Devices take their long and short buckets at the same time, so none waits for another.
        order = random.Random(seed)
        for done in range(0, len(self), _POOLED_BATCHES):
            count = min(_POOLED_BATCHES, len(self) - done) * size
            pool = [self.module.draw(rng) for _ in range(count)]
            pool.sort(key=lambda example: len(example.features.pieces))
            buckets = [pool[start : start + BUCKET] for start in range(0, count, BUCKET)]
            order.shuffle(buckets)
            pool = [example for bucket in buckets for example in bucket]
            yield from (pool[start : start + size] for start in range(0, count, size))


class ProblemData(pl.LightningDataModule):
    """A recipe's sources and dev files. `neurosym.training.prepare` makes one."""

    def __init__(
        self,
        recipe: Recipe,
        data: Path,
        vocabulary: Vocabulary,
        tokenizer: WordPieces,
        cache: Path | None = None,
    ) -> None:
        super().__init__()
        self.recipe, self.vocabulary, self.tokenizer = recipe, vocabulary, tokenizer
        self.folder = data
        self.language = language = get_language(recipe.language)
        start = starting_folder(recipe, data)
        self.sources = [open_source(each, data, language, cache, start) for each in recipe.sources]
        self.dev: dict[str, ProblemSource] = {}
        for name in recipe.dev:
            read_problems(data / name, language.code)
            with suppress(NeurosymError):  # With answers alone it has no loss, and is only scored.
                self.dev[name] = ProblemSource(Source(path=name), data, language, cache)
        self.augmenter = Augmenter(language)
        self.fingerprints: set[str] = set()
        for setting, source in zip(recipe.sources, self.sources, strict=True):
            if isinstance(source, ProblemSource):
                if source.unsearched:
                    skipped = f"{source.unsearched:,} row(s) are skipped"
                    log.warning("%s: %s, since %s", setting.path, skipped, NEEDS_START)
                self.fingerprints |= source.fingerprints
                for question, _ in source.derived[:: 1 + len(source.derived) // _ASIDES]:
                    self.augmenter.collect_asides(read_words(question, language))

    def draw(self, rng: random.Random) -> Example:
        weights = [source.weight for source in self.recipe.sources]
        return self.draw_from(rng.choices(self.sources, weights)[0], rng)

    def draw_from(self, source: ProblemSource | StorySource, rng: random.Random) -> Example:
        for _ in range(_ATTEMPTS):
            try:
                worked = source.draw(rng)
                if self.recipe.augment:
                    worked = self.augmenter.vary(worked, rng)
                return make_example(worked, self.vocabulary, self.tokenizer, self.language)
            except NeurosymError as error:
                fault = error
        raise NeurosymError(
            f"a source gave {_ATTEMPTS} faulty problems in a row; the last: {fault}"
        )

    def train_dataloader(self) -> Batches:
        return Batches(self)

    def val_dataloader(self) -> list[DataLoader[Example]]:
        return [self._dev_batches(source) for source in self.dev.values()]

    def _dev_batches(self, source: ProblemSource) -> DataLoader[Example]:
        examples: Any = []
        for worked in map(source.worked, range(min(len(source.derived), _DEV_PROBLEMS))):
            derivations = rearrangements(worked.derivations, random.Random(0))
            with suppress(NeurosymError):
                worked = replace(worked, derivations=derivations)
                examples.append(
                    make_example(worked, self.vocabulary, self.tokenizer, self.language)
                )
        examples.sort(key=lambda example: len(example.features.pieces))
        return DataLoader(examples, self.recipe.batch_size, collate_fn=list)

    def transfer_batch_to_device(
        self, batch: object, device: object, dataloader_idx: int
    ) -> object:
        return batch  # the module makes its own tensors
