"""Builds a parser on a pretrained encoder, and trains or resumes it with Lightning."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import Any, Literal

import pytorch_lightning as pl
import torch
from pytorch_lightning.callbacks import TQDMProgressBar
from pytorch_lightning.loggers import CSVLogger
from pytorch_lightning.strategies import DDPStrategy
from transformers import AutoModel, AutoTokenizer

from neurosym.errors import NeurosymError
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.programs import Vocabulary
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.training.checkpoints import SafeCheckpoints
from neurosym.training.config import Recipe
from neurosym.training.data.module import ProblemData
from neurosym.training.model.module import ParserModule
from neurosym.training.model.pruning import keep_layers, prune_vocabulary
from neurosym.training.output import CHECKPOINT, LOGS


class _SaveEachEpoch(pl.callbacks.Checkpoint):
    def __init__(self, path: Path) -> None:
        self.path = path

    def on_train_epoch_end(self, trainer: pl.Trainer, module: pl.LightningModule) -> None:
        trainer.save_checkpoint(self.path)


def new_parser(recipe: Recipe) -> tuple[ParserModule, WordPieces]:
    try:
        bert = AutoModel.from_pretrained(
            recipe.encoder,
            add_pooling_layer=False,
            attn_implementation="eager",
            use_safetensors=True,
            # Nearly every example is fresh, so dropout would cost time and guard against little.
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        tokenizer: Any = AutoTokenizer.from_pretrained(recipe.encoder)
    except (OSError, TypeError, ValueError) as error:
        raise NeurosymError(f"cannot load {recipe.encoder} as a BERT encoder: {error}") from None
    definition = tokenizer.backend_tokenizer.to_str()
    if recipe.layers:
        keep_layers(bert, recipe.layers)
    if recipe.prune_vocabulary:
        definition = prune_vocabulary(bert, definition, get_language(recipe.language))
    return ParserModule(bert, Vocabulary(), recipe), WordPieces(definition)


def best_precision(accelerator: str) -> Literal["bf16-mixed", "32-true"]:
    """bf16 only where the hardware has it: emulated, it is far slower than floats."""
    if accelerator != "cpu" and torch.cuda.is_available():
        fast = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        fast = not torch.backends.mps.is_available() and torch.cpu._is_avx512_bf16_supported()
    return "bf16-mixed" if fast else "32-true"


def fit(module: ParserModule, data: ProblemData, output: Path) -> pl.Trainer:
    """Trains, going on from the checkpoint in `output` if there is one."""
    recipe, checkpoint = module.recipe, output / CHECKPOINT
    several = recipe.devices * recipe.nodes > 1
    wants_cuda = recipe.accelerator in ("gpu", "cuda") and not torch.backends.mps.is_available()
    if wants_cuda and torch.cuda.device_count() < recipe.devices:
        raise NeurosymError(
            f"the recipe asks for {recipe.devices} GPU(s), and torch finds"
            f' {torch.cuda.device_count()}: set accelerator = "auto"'
        )
    # Saturated gates give denormal gradients, which a CPU handles very slowly.
    torch.set_flush_denormal(True)
    trainer = pl.Trainer(
        accelerator=recipe.accelerator,
        devices=recipe.devices,
        num_nodes=recipe.nodes,
        strategy=DDPStrategy(gradient_as_bucket_view=True) if several else "auto",
        precision=best_precision(recipe.accelerator),
        max_epochs=-1 if recipe.minutes else recipe.epochs,
        gradient_clip_val=5.0,
        reload_dataloaders_every_n_epochs=1,
        use_distributed_sampler=False,
        check_val_every_n_epoch=recipe.dev_every,
        limit_val_batches=None if data.dev else 0,
        num_sanity_val_steps=0,
        callbacks=[_SaveEachEpoch(checkpoint), TQDMProgressBar(refresh_rate=10, leave=True)],
        plugins=[SafeCheckpoints()],
        logger=CSVLogger(output, name=LOGS, flush_logs_every_n_steps=1),
        log_every_n_steps=1,
        enable_model_summary=False,
        default_root_dir=output,
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*does not have many workers.*")
        warnings.filterwarnings("ignore", ".*LeafSpec.*")
        module.train()
        trainer.fit(module, data, ckpt_path=checkpoint if checkpoint.exists() else None)
    return trainer
