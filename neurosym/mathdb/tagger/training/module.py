"""The Lightning module that trains the tagger, and one run of it."""

from __future__ import annotations

import copy
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pytorch_lightning as pl
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import get_linear_schedule_with_warmup

from neurosym.mathdb.tagger.tags import decode_arguments, decode_connective
from neurosym.mathdb.tagger.training.examples import IGNORED, Batches, Example
from neurosym.mathdb.tagger.training.network import ProblemReader, WindowTagger
from neurosym.mathdb.tagger.training.settings import Settings
from neurosym.mathdb.workbook.reader import LabelledProblem
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.training.fit import fit, has_bf16
from neurosym.training.model.pretrained import load_encoder

# Tag losses are means over words, nearly all of them easy, so they need weight beside the sense.
TAG_WEIGHT = 5.0
SENSE_SMOOTHING = 0.1


class TaggerModule(pl.LightningModule):
    def __init__(self, settings: Settings, learning_rate: float) -> None:
        super().__init__()
        self.settings, self.learning_rate = settings, learning_rate
        # On a CPU the encoder's own dropout takes a quarter of the time.
        encoder = load_encoder(settings.encoder, dropout=settings.encoder_dropout)
        _freeze(encoder, settings.frozen_layers)
        bf16 = has_bf16("cpu")
        self.reader = ProblemReader(
            encoder, encoder.config.hidden_size, settings.frozen_layers, settings.dropout, bf16
        )
        self.windows = WindowTagger()
        self.dev_counts: Counter[str] = Counter()
        self.best_f1 = -1.0
        self.best_state: dict[str, Any] = {}

    def forward(self, batch: list[Example]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Scores for clause tags, argument tags, connective tags and senses."""
        states, clauses, votes, _ = self.reader(
            self._pad([example.piece_ids for example in batch]),
            self._pad([example.first_pieces for example in batch]),
            self._pad([example.features for example in batch]),
            self._pad([[1] * len(example.piece_ids) for example in batch]),
        )
        windows, senses = [], []
        for row, example in enumerate(batch):
            for window in example.windows:
                windows.append(states[row, slice(*window.words)])
                first, second = votes[row, slice(*window.words)].chunk(2, dim=-1)
                senses.append(
                    first[slice(*window.arg1)].mean(0) + second[slice(*window.arg2)].mean(0)
                )
        return clauses, *self.windows.tag_many(windows), torch.stack(senses)

    @torch.no_grad()
    def frozen_states(self, example: Example) -> np.ndarray:
        rows = example.piece_ids, example.first_pieces, example.features
        return self.reader(*(self._pad([row]) for row in rows))[-1][0].numpy()

    def training_step(self, batch: list[Example]) -> Tensor:
        clauses, arguments, connectives, senses = self(batch)
        windows = [window for example in batch for window in example.windows]
        clause_tags = self._pad([example.clause_tags for example in batch], IGNORED)
        tag_loss = (
            _tag_loss(clauses.flatten(0, 1), clause_tags.flatten())
            + _tag_loss(arguments, self._join([w.argument_tags() for w in windows]))
            + _tag_loss(connectives, self._join([w.connective_tags() for w in windows]))
        )
        gold = self._join([[window.sense] for window in windows])
        return TAG_WEIGHT * tag_loss + cross_entropy(senses, gold, label_smoothing=SENSE_SMOOTHING)

    def validation_step(self, batch: list[Example]) -> None:
        _, arguments, connectives, _ = self(batch)
        windows = [window for example in batch for window in example.windows]
        sizes = [window.arg2[1] for window in windows]
        scores = zip(arguments.cpu().split(sizes), connectives.cpu().split(sizes), strict=True)
        for window, (argument, connective) in zip(windows, scores, strict=True):
            arg1, arg2 = decode_arguments(argument.numpy())
            pairs = [(arg1, window.arg1), (arg2, window.arg2)]
            marked = [(decode_connective(connective.numpy()), window.connective)]
            for guess, gold in [*pairs, *marked * window.connective_is_known]:
                self.dev_counts["spans"] += (guess is not None) + (gold is not None)
                self.dev_counts["right"] += gold is not None and guess == gold

    def on_validation_epoch_end(self) -> None:
        f1 = 2 * self.dev_counts["right"] / self.dev_counts["spans"]
        self.dev_counts.clear()
        self.log("dev_span_f1", f1, prog_bar=True)
        if f1 >= self.best_f1:
            self.best_f1, self.best_state = f1, copy.deepcopy(self.state_dict())

    def configure_optimizers(self) -> Any:
        encoder = [p for p in self.reader.encoder.parameters() if p.requires_grad]
        heads = [p for name, p in self.named_parameters() if not name.startswith("reader.encoder.")]
        optimizer = torch.optim.AdamW(
            [
                {"params": encoder, "lr": self.learning_rate},
                {"params": heads, "lr": self.settings.head_learning_rate},
            ],
            weight_decay=self.settings.weight_decay,
            fused=True,
        )
        steps = int(self.trainer.estimated_stepping_batches)
        warmup = int(self.settings.warmup * steps)
        schedule = get_linear_schedule_with_warmup(optimizer, warmup, steps)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]

    def transfer_batch_to_device(self, batch: Any, device: Any, dataloader_idx: int) -> Any:
        return batch  # `_pad` and `_join` make the tensors, on the device

    def _pad(self, rows: Sequence[Any], value: int = 0) -> Tensor:
        tensors = [torch.as_tensor(row, device=self.device) for row in rows]
        return pad_sequence(tensors, batch_first=True, padding_value=value)

    def _join(self, rows: Sequence[Any]) -> Tensor:
        return torch.cat([torch.as_tensor(row, device=self.device) for row in rows])


def _tag_loss(scores: Tensor, tags: Tensor) -> Tensor:
    """The mean over the known tags; nothing, rather than NaN, where a batch has none."""
    total = cross_entropy(scores, tags, ignore_index=IGNORED, reduction="sum")
    return total / (tags != IGNORED).sum().clamp(min=1)


def _freeze(encoder: Any, layers: int) -> None:
    """The embeddings, and the lowest `layers` layers."""
    for name, parameter in encoder.named_parameters():
        depth = re.search(r"\.layers?\.(\d+)\.", name)
        parameter.requires_grad_(int(depth[1]) >= layers if depth else "embed" not in name)


def fit_network(
    train: Sequence[LabelledProblem],
    dev: Sequence[LabelledProblem],
    splitter: WordPieces,
    settings: Settings,
    learning_rate: float,
    seed: int,
) -> TaggerModule:
    """Train once. With a dev set, return the network as it was at its best dev span F1."""
    pl.seed_everything(seed, verbose=False)
    module = TaggerModule(settings, learning_rate)
    stopping = pl.callbacks.EarlyStopping("dev_span_f1", mode="max", patience=settings.patience)
    sizes = settings.instances, settings.batch_size
    fit(
        module,
        Batches(train, splitter, *sizes, seed),
        Batches(dev, splitter, *sizes, seed=0, fresh=False) if dev else None,
        callbacks=[stopping] if dev else [],
        max_epochs=settings.epochs,
        devices=1,
        logger=False,
    )
    if module.best_state:
        module.load_state_dict(module.best_state)
    return module.cpu().eval()
