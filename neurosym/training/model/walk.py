"""Leads the decoder through a batch's programs, with no transfer to the host on the way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from neurosym.parsers.neural.network import STATE_PARTS
from neurosym.parsers.neural.programs import MAX_RESULTS, STEP_START
from neurosym.training.data.examples import UNLABELLED, Example, Move
from neurosym.training.model.decoder import FrameDecoder, heads, one_hot, word_flags
from neurosym.training.model.deferred import Factor, Table
from neurosym.training.model.encoder import MASKED

_ENDED = (-1, STEP_START, -1, 0, UNLABELLED, -1)


class Walk(NamedTuple):
    """What the decoder saw and did, by problem and then by time. `results` is by problem alone."""

    results: Tensor
    outs: Tensor
    used: Tensor
    flags: Tensor
    slots: Tensor
    fresh: Tensor
    sorts: Tensor
    """The sort of the `fresh` result."""
    right: Tensor
    """The choices that some right program allows."""
    going: Tensor
    choices: Tensor
    frames: Tensor
    anchors: Tensor


def walk_programs(
    decoder: FrameDecoder, batch: Sequence[Example], words: Tensor, numbers: Tensor
) -> Walk:
    """Follows the allowed choice that the decoder likes best, so it settles on an order of its own.

    The longest programs come first in the batch, so that finished ones can be cut off the end.
    """
    (size, length, width), device = words.shape, words.device
    first_result, first_word = decoder.sizes
    programs, alike = (
        torch.as_tensor(array, device=device) for array in _tabulate(batch, first_word + length)
    )
    lengths = [max(map(len, example.programs)) for example in batch]
    alive = programs[:, :, 0, 0] >= 0

    # Each problem has a row for every choice. A last row stays empty, and another takes waste.
    blank = words.new_zeros(size, MAX_RESULTS, width)
    shared = [decoder.fixed, decoder.slots, words.new_zeros(2, width)]
    table = Table(torch.cat([torch.cat([blank, words], 1).flatten(0, 1), *shared]))
    owned = size * (MAX_RESULTS + length)
    starts = torch.arange(0, owned, MAX_RESULTS + length, device=device)
    results = table.rows[:owned].view(size, -1, width)[:, :MAX_RESULTS]
    empty, waste = len(table.rows) - 2, len(table.rows) - 1
    times_keys = Factor(heads(decoder.keys(words)).contiguous().mT)
    times_words = Factor(heads(words).contiguous())

    state = [words.new_zeros(size, 1, width)] * STATE_PARTS
    used = words.new_zeros(size, 1, first_word + length)
    ended = torch.tensor(_ENDED, device=device)
    move = ended.expand(size, -1)
    choice, record = move[:, 0], []
    for time in range(lengths[0]):
        n = sum(most > time for most in lengths)
        if n < len(choice):
            state, used, alive = [part[:n] for part in state], used[:n], alive[:n]
            choice, move = choice[:n], move[:n]
        _, slot, made, sort, _, _ = move.unbind(-1)
        place = torch.where(choice < first_result, owned, starts[:n] - first_result) + choice
        chosen = table.read(place if time else torch.full_like(place, empty))[:, None]
        placed = chosen + table.read(owned + first_result + slot)[:, None]
        picked = one_hot(choice[:, None], used.shape[-1])
        used = torch.maximum(used, picked)
        flags = word_flags(numbers[:n], picked[..., first_word:], used[..., first_word:])
        out, result, state = decoder.step(
            placed, chosen, state, flags, numbers[:n], times_keys, times_words
        )
        table.write(torch.where(made < 0, waste, starts[:n] + made), result[:, 0])

        fresh = one_hot(made[:, None], MAX_RESULTS)
        wanted = programs[:n, :, time, 0].where(alive, -1)
        right = (alike[:n, None] == wanted[..., None]).any(1)
        with torch.no_grad():
            scores = decoder.score(out, words[:n], results[:n], used, fresh, flags)[:, 0]
        choice = scores.masked_fill(~right, MASKED).argmax(-1)
        alive = wanted == alike[:n].gather(1, choice[:, None])
        move = programs[:n, :, time][torch.arange(n, device=device), alive.byte().argmax(1)]
        going = alive.any(1)
        move = move.where(going[:, None], ended)
        seen = out[:, 0], used[:, 0], flags[:, 0], slot, fresh[:, 0], sort
        record.append((*seen, right, going, choice, move[:, 4], move[:, 5]))
    places = starts[:, None] + torch.arange(MAX_RESULTS, device=device)
    return Walk(
        table.read(places.flatten()).view(size, MAX_RESULTS, width),
        *(_by_time(column, size) for column in zip(*record, strict=True)),
    )


def _by_time(column: Sequence[Tensor], size: int) -> Tensor:
    pads = (0, 0) * (column[0].ndim - 1)
    return torch.stack([nn.functional.pad(t, (*pads, 0, size - len(t))) for t in column], 1)


def _tabulate(batch: Sequence[Example], choices: int) -> tuple[np.ndarray, np.ndarray]:
    """Moves by problem, program and time; and for each choice, the first that means the same."""
    most = max(len(example.programs) for example in batch)
    programs = np.tile(_ENDED, (len(batch), most, max(map(len, batch[0].programs)), 1))
    alike = np.tile(np.arange(choices), (len(batch), 1))
    for i, example in enumerate(batch):
        for j, program in enumerate(example.programs):
            programs[i, j, : len(program)] = [_row(move) for move in program]
            for move in program:
                if len(move.choices) > 1:
                    alike[i, list(move.choices)] = move.choices[0]
    return programs, alike


def _row(move: Move) -> tuple[int, ...]:
    after, anchor = move.after, -1 if move.anchor is None else move.anchor
    made = after.results - 1 if after.made else -1
    return move.choices[0], after.slot, made, after.made, move.frame, anchor
