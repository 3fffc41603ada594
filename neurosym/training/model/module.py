"""The LightningModule that trains the parser."""

from __future__ import annotations

import math
import random
import time
from typing import Any

import pytorch_lightning as pl
import torch
from torch import Tensor, nn

from neurosym.parsers.neural.programs import Vocabulary
from neurosym.training.config import Recipe
from neurosym.training.data.examples import Example
from neurosym.training.model.decoder import FrameDecoder
from neurosym.training.model.encoder import WordEncoder
from neurosym.training.model.losses import batch_losses
from neurosym.training.model.soap import Soap

LOSS_WEIGHTS = {"choices": 1.0, "senses": 0.3, "anchors": 0.1, "spans": 0.1, "relevance": 0.5}
GRADIENT_CLIP = 5.0
_FINAL_RATE = 0.02


class ParserModule(pl.LightningModule):
    """The parser's encoder and decoder. `neurosym.training.prepare` makes one."""

    def __init__(self, bert: Any, vocabulary: Vocabulary, recipe: Recipe) -> None:
        super().__init__()
        self.vocabulary, self.recipe = vocabulary, recipe
        self.encoder = WordEncoder(bert, recipe.width, recipe.matching)
        self.decoder = FrameDecoder(vocabulary, recipe.width)
        for layer in bert.modules():
            if isinstance(layer, nn.Dropout):
                layer.p = recipe.dropout
        self.seconds = self._began = 0.0

    def on_train_start(self) -> None:
        self._began = time.monotonic() - self.seconds
        self._check_time()

    def on_train_epoch_start(self) -> None:
        if self.recipe.dropout:  # A resumed run must drop the same units.
            seed = f"{self.recipe.seed}/{self.current_epoch}/{self.global_rank}"
            torch.manual_seed(random.Random(seed).getrandbits(32))

    def on_before_optimizer_step(self, *_: Any) -> None:
        self._check_time()

    def _check_time(self) -> None:
        self.seconds = time.monotonic() - self._began
        if self.recipe.minutes:
            # All processes must take the same rate, and stop together.
            seconds = torch.tensor(self.seconds, device=self.device)
            self.seconds = float(self.trainer.strategy.reduce(seconds))
            self.trainer.should_stop |= self.seconds >= 60 * self.recipe.minutes

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint["seconds"] = self.seconds

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        self.seconds = checkpoint.get("seconds", 0.0)

    def forward(self, batch: list[Example]) -> dict[str, Tensor]:
        """Each loss, their weighted `total`, and the share of problems that are `right`."""
        losses = batch_losses(self.encoder, self.decoder, self.vocabulary, batch)
        total = torch.stack([weight * losses[name] for name, weight in LOSS_WEIGHTS.items()]).sum()
        return {**losses, "total": total}

    def training_step(self, batch: list[Example], batch_index: int) -> Tensor:
        losses = self(batch)
        for name, loss in losses.items():
            shown = name in ("choices", "right")
            self.log(name, loss, shown, on_step=False, on_epoch=True, batch_size=len(batch))
        return losses["total"]

    def validation_step(
        self, batch: list[Example], batch_index: int, dataloader_idx: int = 0
    ) -> None:
        losses = self(batch)
        data: Any = self.trainer.datamodule  # type: ignore[attr-defined]
        scores = {f"{list(data.dev)[dataloader_idx]}:{k}": losses[k] for k in ("choices", "right")}
        self.log_dict(scores, batch_size=len(batch), add_dataloader_idx=False, sync_dist=True)

    def configure_gradient_clipping(
        self,
        optimizer: Any,
        gradient_clip_val: float | None = None,
        gradient_clip_algorithm: str | None = None,
    ) -> None:
        if gradient_clip_val is None:
            nn.utils.clip_grad_norm_(self.parameters(), GRADIENT_CLIP)
        else:
            self.clip_gradients(optimizer, gradient_clip_val, gradient_clip_algorithm)

    def configure_optimizers(self) -> Any:
        optimizer = self.make_optimiser(bf16=self.trainer.precision == "bf16-mixed")
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: self._rate(step))
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": schedule, "interval": "step"}}

    def make_optimiser(self, bf16: bool) -> torch.optim.Optimizer:
        pretrained = set(self.encoder.bert.parameters())
        # Tables are looked up by row, and have no dense gradient to rotate.
        matrices = {part.weight for part in self.modules() if isinstance(part, nn.Linear)}
        groups = [
            {
                "params": [
                    p
                    for p in self.parameters()
                    if p.requires_grad and (p in pretrained, p in matrices) == (old, dense)
                ],
                "lr": self.recipe.encoder_rate if old else self.recipe.decoder_rate,
                "rotate": dense and self.recipe.optimiser == "soap",
                "weight_decay": 0.01 * dense,
            }
            for old in (True, False)
            for dense in (True, False)
        ]
        return Soap(groups, bf16)

    def _rate(self, step: int) -> float:
        """A linear warm-up, a plateau, and a linear decay."""
        trainer, recipe = self.trainer, self.recipe
        steps = math.ceil(recipe.steps_per_epoch / trainer.accumulate_grad_batches)
        limits = [n for n in (trainer.max_steps, (trainer.max_epochs or 0) * steps) if n > 0]
        done, total = float(step), float(min(limits, default=recipe.epochs * steps))
        if self.recipe.minutes:
            done, total = self.seconds, 60 * self.recipe.minutes
        rising = (done + 1) / max(self.recipe.warmup * total, 1)
        falling = (total - done) / max(self.recipe.decay * total, 1)
        return min(rising, 1.0, max(falling, _FINAL_RATE))
