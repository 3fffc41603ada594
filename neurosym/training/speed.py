"""Times training against the bare encoder; docs/speed.md has the method."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import nn
from transformers import AutoModel

from neurosym.evaluation.benchmark.timing import Figure, Ratio
from neurosym.training.data.examples import Example
from neurosym.training.fit import has_bf16
from neurosym.training.model.losses import BUCKET, LENGTHS_APART
from neurosym.training.model.module import GRADIENT_CLIP
from neurosym.training.run import prepare


def time_training(recipe: Mapping[str, Any], steps: int) -> Ratio:
    """In CPU time on one thread, taking turns by batch. A first batch warms both, untimed."""
    module, problems = prepare({**recipe, "steps_per_epoch": 1 + steps})
    config = module.encoder.bert.config
    bare = AutoModel.from_config(type(config)(**config.to_dict()), attn_implementation="eager")
    bare.get_input_embeddings().requires_grad_(False)
    bf16, threads = has_bf16("cpu"), torch.get_num_threads()
    optimiser = module.make_optimiser(bf16)

    def train(batch: list[Example]) -> None:
        optimiser.zero_grad()
        with torch.autocast("cpu", enabled=bf16):
            loss = module(batch)["total"]
        loss.backward()
        nn.utils.clip_grad_norm_(module.parameters(), GRADIENT_CLIP)
        optimiser.step()

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    try:
        started = time.process_time()
        batches = list(problems.train_dataloader())
        ours, theirs = (time.process_time() - started) * steps / len(batches), 0.0
        for timed, batch in enumerate(batches):
            started = time.process_time()
            train(batch)
            between = time.process_time()
            _bare_pass(bare, batch, bf16)
            if timed:
                ours, theirs = ours + between - started, theirs + time.process_time() - between
    finally:
        torch.set_num_threads(threads)
    examples = steps * module.recipe.batch_size
    return Ratio(
        "Training against the bare encoder",
        Figure("whole training steps, 1 thread", examples / ours, "examples/s"),
        Figure("the encoder's forward and backward pass alone", examples / theirs, "examples/s"),
        at_least=0.7,
    )


def _bare_pass(encoder: Any, batch: Sequence[Example], bf16: bool) -> None:
    rows = sorted((torch.as_tensor(example.features.pieces) for example in batch), key=len)
    encoder.zero_grad()
    losses = []
    with torch.autocast("cpu", enabled=bf16):
        for start in range(0, len(rows), BUCKET):
            pieces = nn.utils.rnn.pad_sequence(rows[start : start + BUCKET], True, -1)
            pieces = nn.functional.pad(pieces, (0, -pieces.shape[1] % LENGTHS_APART), value=-1)
            states = encoder(pieces.clamp(min=0), attention_mask=pieces >= 0).last_hidden_state
            losses.append(states.float().square().mean())
    torch.stack(losses).sum().backward()
