"""The one Lightning loop, which trains a parser or a tagger."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pytorch_lightning as pl
import torch
from pytorch_lightning.callbacks import TQDMProgressBar

from neurosym.training.checkpoints import SafeCheckpoints

_NEEDLESS = ".*(many workers|no `val_dataloader`|LeafSpec|in eval mode|sync_dist=True).*"


class _SaveEachEpoch(pl.callbacks.Checkpoint):
    def __init__(self, path: Path) -> None:
        self.path = path

    def on_train_epoch_end(self, trainer: pl.Trainer, module: pl.LightningModule) -> None:
        trainer.save_checkpoint(self.path)


def has_bf16(accelerator: str) -> bool:
    """Whether the hardware has it: emulated, it is far slower than floats."""
    if accelerator != "cpu" and torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return not torch.backends.mps.is_available() and torch.cpu._is_avx512_bf16_supported()


def fit(
    module: pl.LightningModule,
    data: Any,
    dev: Any = None,
    *,
    checkpoint: Path | None = None,
    callbacks: Sequence[pl.Callback] = (),
    **options: Any,
) -> pl.Trainer:
    """Goes on from `checkpoint` if it exists, and saves it after each epoch."""
    # Saturated gates give denormal gradients, which a CPU handles very slowly.
    torch.set_flush_denormal(True)
    saving = [_SaveEachEpoch(checkpoint)] if checkpoint else []
    trainer = pl.Trainer(
        callbacks=[*callbacks, *saving, TQDMProgressBar(refresh_rate=10, leave=True)],
        plugins=[SafeCheckpoints()],
        enable_checkpointing=bool(saving),
        enable_model_summary=False,
        num_sanity_val_steps=0,
        **options,
    )
    resumed = checkpoint if checkpoint and checkpoint.exists() else None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", _NEEDLESS)
        trainer.fit(module, data, dev, ckpt_path=resumed)
    return trainer
