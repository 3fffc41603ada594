"""A batch's losses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from neurosym.parsers.neural.frames import FRAMES
from neurosym.parsers.neural.programs import Sort, Vocabulary
from neurosym.training.data.examples import UNLABELLED, Example
from neurosym.training.model.decoder import FrameDecoder, one_hot
from neurosym.training.model.deferred import deferring
from neurosym.training.model.encoder import MASKED, WordEncoder
from neurosym.training.model.walk import Walk, walk_programs

BUCKET = 16
LENGTHS_APART = 4
_SAME_ARITHMETIC = torch.tensor([[a.arithmetic == b.arithmetic for b in FRAMES] for a in FRAMES])


def batch_losses(
    encoder: WordEncoder, decoder: FrameDecoder, vocabulary: Vocabulary, batch: Sequence[Example]
) -> dict[str, Tensor]:
    """Each loss as a mean over the problems, and the share whose every choice is `right`."""
    device = decoder.fixed.device
    batch = sorted(batch, key=lambda example: -max(map(len, example.programs)))

    def padded(rows: Sequence[object], filler: int) -> Tensor:
        tensors = [torch.as_tensor(row) for row in rows]
        return nn.utils.rnn.pad_sequence(tensors, True, filler).to(device)

    words, tag_scores, relevance = _encode(encoder, batch, padded)
    sorts = np.stack([vocabulary.sorts(example.words, words.shape[1]) for example in batch])
    is_number = sorts[:, vocabulary.first_word :] == Sort.NUMBER
    numbers = padded([is_number[i, : len(e.words)].astype(int) for i, e in enumerate(batch)], -1)
    clauses = padded([example.clause_numbers for example in batch], -1)
    # Only the decoder's linear layers are large enough to gain from bf16.
    mixed = torch.is_autocast_enabled(device.type)
    dtype = torch.get_autocast_dtype(device.type) if mixed else torch.float32
    with torch.autocast(device.type, enabled=False), deferring(decoder, dtype):
        words = words.float()
        walk = walk_programs(decoder, batch, words, numbers)
        losses = _program_losses(decoder, walk, words, numbers, clauses, sorts)
    tags = padded([example.tags for example in batch], UNLABELLED)
    losses["spans"] = nn.functional.cross_entropy(tag_scores.float().mT, tags, reduction="sum")
    needed = one_hot(walk.choices, sorts.shape[1]).mul(walk.going[..., None]).amax(1)
    each = nn.functional.binary_cross_entropy_with_logits(
        relevance.float(), needed[:, vocabulary.first_word :], reduction="none"
    )
    losses["relevance"] = (each * (numbers > 0)).sum()
    return {name: loss / len(batch) for name, loss in losses.items()}


def _encode(
    encoder: WordEncoder, batch: Sequence[Example], padded: Callable[[list[Any], int], Tensor]
) -> list[Tensor]:
    """Padding is dear in the encoder and steps are dear in the decoder, so only this is split."""
    order = sorted(range(len(batch)), key=lambda i: len(batch[i].features.pieces))
    longest = max(len(example.words) for example in batch)
    parts = []
    for start in range(0, len(batch), BUCKET):
        features = [batch[i].features for i in order[start : start + BUCKET]]
        # Few lengths make few shapes of product, which a CPU then need not compile again.
        spare = -len(features[-1].pieces) % LENGTHS_APART
        pieces = nn.functional.pad(padded([f.pieces for f in features], 0), (0, spare))
        cues = nn.functional.pad(padded([f.cues for f in features], -1), (0, 0, 0, spare), value=-1)
        cues[..., :2].clamp_(min=0)
        embedded = encoder.embed(pieces)
        outputs = encoder(embedded, cues, padded([f.word_starts for f in features], 0))
        parts.append([_widen(output, longest) for output in outputs])
    return [torch.cat(part)[np.argsort(order)] for part in zip(*parts, strict=True)]


def _widen(rows: Tensor, width: int) -> Tensor:
    return nn.functional.pad(rows, (0, 0) * (rows.ndim - 2) + (0, width - rows.shape[1]))


def _program_losses(
    decoder: FrameDecoder,
    walk: Walk,
    words: Tensor,
    numbers: Tensor,
    clauses: Tensor,
    sorts: np.ndarray,
) -> dict[str, Tensor]:
    """The loss of a choice sums over all that some right program allows there.

    The sense is scored apart from the arithmetic, and only where it is known, which sums over the
    frames that are algebraically the same.
    """
    device, going = words.device, walk.going
    kinds = torch.as_tensor(sorts, device=device)[:, None].long().repeat(1, going.shape[1], 1)
    kinds[..., slice(*decoder.sizes)] = (walk.fresh * walk.sorts[..., None]).cumsum(1).long()
    fits = torch.as_tensor(decoder.vocabulary.fits, device=device)[walk.slots].gather(-1, kinds)
    scores = decoder.score(walk.outs, words, walk.results, walk.used, walk.fresh, walk.flags)
    allowed, possible = scores.masked_fill(~walk.right, MASKED), scores.masked_fill(~fits, MASKED)
    faults = (possible.argmax(-1) != allowed.argmax(-1)) & going

    frames = walk.frames.where(going, UNLABELLED)
    rivals = _SAME_ARITHMETIC.to(device)[frames.clamp(min=0)]
    senses = decoder.frames(walk.outs).masked_fill(~rivals, MASKED)

    inside = clauses[:, None] == clauses.gather(1, walk.anchors.clamp(min=0))[..., None]
    chances = decoder.score_anchors(walk.outs, words, numbers).log_softmax(-1)
    anchors = chances.masked_fill(~inside, MASKED).logsumexp(-1)
    return {
        "choices": ((possible.logsumexp(-1) - allowed.logsumexp(-1)) * going).sum(),
        "senses": nn.functional.cross_entropy(senses.mT, frames, reduction="sum"),
        "anchors": -(anchors * (going & (walk.anchors >= 0))).sum(),
        "right": (~faults.any(1)).sum().float(),
    }
