"""Leads the decoder through a batch's programs, and gives the losses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from neurosym.parsers.neural.frames import FRAMES
from neurosym.parsers.neural.network import STATE_PARTS
from neurosym.parsers.neural.programs import MAX_RESULTS, STEP_START, Sort, Vocabulary
from neurosym.training.data.examples import UNLABELLED, Example, Move
from neurosym.training.model.decoder import FrameDecoder
from neurosym.training.model.encoder import MASKED, WordEncoder

BUCKET = 16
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
    walk = _Walk(vocabulary, batch, sorts)
    clauses = padded([example.clause_numbers for example in batch], -1)
    # On a CPU each new shape of bf16 product is compiled afresh, and the decoder has very many.
    with torch.autocast(device.type, enabled=False):
        losses = walk.run(decoder, words.float(), numbers, clauses)
    tags = padded([example.tags for example in batch], UNLABELLED)
    losses["spans"] = nn.functional.cross_entropy(tag_scores.float().mT, tags, reduction="sum")
    needed = torch.as_tensor(walk.needed[:, vocabulary.first_word :], device=device)
    losses["relevance"] = nn.functional.binary_cross_entropy_with_logits(
        relevance[numbers > 0].float(), needed[numbers > 0], reduction="sum"
    )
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
        cues = padded([f.cues for f in features], -1)
        cues[..., :2].clamp_(min=0)
        embedded = encoder.embed(padded([f.pieces for f in features], 0))
        outputs = encoder(embedded, cues, padded([f.word_starts for f in features], 0))
        parts.append([_widen(output, longest) for output in outputs])
    return [torch.cat(part)[np.argsort(order)] for part in zip(*parts, strict=True)]


def _widen(rows: Tensor, width: int) -> Tensor:
    return nn.functional.pad(rows, (0, 0) * (rows.ndim - 2) + (0, width - rows.shape[1]))


class _Walk:
    """The loss of a choice sums over all that some right program allows there.

    The walk then follows the allowed choice that the decoder likes best, so the decoder settles on
    an order of its own. The sense is scored apart from the arithmetic, and only where it is known,
    which sums over the frames that are algebraically the same.
    """

    def __init__(self, vocabulary: Vocabulary, batch: Sequence[Example], sorts: np.ndarray) -> None:
        self.vocabulary, self.sorts = vocabulary, sorts
        self.alive = [example.programs for example in batch]
        self.needed = np.zeros(sorts.shape, np.float32)

    def run(
        self, decoder: FrameDecoder, words: Tensor, numbers: Tensor, clauses: Tensor
    ) -> dict[str, Tensor]:
        size, width, device = len(words), decoder.width, words.device
        moves = np.tile([-1, STEP_START, -1], (size, 1))
        shapes = [(STATE_PARTS * width,), (MAX_RESULTS, width), (self.sorts.shape[1],)]
        fixed = [words, decoder.keys(words), numbers]
        carried = [torch.zeros(size, 1, *shape, device=device) for shape in shapes]
        losses = {name: torch.zeros((), device=device) for name in ("choices", "senses", "anchors")}
        faultless = torch.ones(size, device=device)
        time = 0
        while active := [i for i, found in enumerate(self.alive) if len(found[0]) > time]:
            # The longest programs come first, so finished ones can be cut off the end.
            if active[-1] + 1 < size:
                size = active[-1] + 1
                fixed, carried = [t[:size] for t in fixed], [t[:size] for t in carried]
            scores, frames, anchors, *carried = decoder(
                *fixed, torch.tensor(moves[:size, None], device=device), *carried
            )
            fits = self.vocabulary.fits[moves[active, 1:2], self.sorts[active]]
            right = np.zeros_like(fits)
            for row, i in enumerate(active):
                right[row, [c for program in self.alive[i] for c in program[time].choices]] = True
            scores = scores[active, 0].float()
            allowed = scores.masked_fill(torch.as_tensor(~right, device=device), MASKED)
            possible = scores.masked_fill(torch.as_tensor(~fits, device=device), MASKED)
            losses["choices"] += (possible.logsumexp(-1) - allowed.logsumexp(-1)).sum()
            faultless[active] *= (possible.argmax(-1) == allowed.argmax(-1)).float()
            taken = {
                i: self._take(i, time, choice, moves)
                for i, choice in zip(active, allowed.argmax(-1).tolist(), strict=True)
            }
            if rows := [i for i, move in taken.items() if move.frame != UNLABELLED]:
                losses["senses"] += _sense_loss(frames[rows, 0], [taken[i].frame for i in rows])
            if rows := [i for i, move in taken.items() if move.anchor is not None]:
                inside = clauses[rows] == clauses[rows, [taken[i].anchor for i in rows]][:, None]
                chances = anchors[rows, 0].float().log_softmax(-1)
                losses["anchors"] -= chances.masked_fill(~inside, MASKED).logsumexp(-1).sum()
            time += 1
        return {**losses, "right": faultless.sum()}

    def _take(self, row: int, time: int, choice: int, moves: np.ndarray) -> Move:
        self.alive[row] = [
            program for program in self.alive[row] if choice in program[time].choices
        ]
        move = self.alive[row][0][time]
        made = move.after.results - 1 if move.after.made else -1
        moves[row] = choice, move.after.slot, made
        if move.after.made:
            self.sorts[row, self.vocabulary.first_result + made] = move.after.made
        self.needed[row, choice] = 1
        return move


def _sense_loss(scores: Tensor, frames: list[int]) -> Tensor:
    rivals = _SAME_ARITHMETIC[frames].to(scores.device)
    gold = torch.tensor(frames, device=scores.device)
    return nn.functional.cross_entropy(
        scores.float().masked_fill(~rivals, MASKED), gold, reduction="sum"
    )
