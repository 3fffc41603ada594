"""The frame decoder: scores the next choice of a program, one choice at a time."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from neurosym.parsers.neural.frames import FRAMES
from neurosym.parsers.neural.programs import MAX_RESULTS, Vocabulary
from neurosym.training.model.encoder import MASKED

HEADS = 8
_FLAGS = 5


class FrameDecoder(nn.Module):
    """Tensors run over problems, then over each problem's candidate programs."""

    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        super().__init__()
        self.width = width
        self.sizes = (vocabulary.first_result, vocabulary.first_word)
        self.fixed = nn.Parameter(torch.randn(vocabulary.first_result, width) * 0.7)
        self.slots = nn.Parameter(torch.randn(len(vocabulary.fits), width) * 0.5)
        self.keys = nn.Linear(width, width)
        self.from_input = nn.Linear(2 * width, 3 * width)
        self.from_state = nn.Linear(width, 3 * width)
        self.look = nn.Linear(width, width + HEADS * _FLAGS)
        self.mix = nn.Linear(6 * width, 2 * width)
        self.unmix = nn.Linear(2 * width, width)
        self.norm = nn.LayerNorm(width)
        self.result = nn.Linear(width, width)
        self.result_norm = nn.LayerNorm(width)
        self.point = nn.Linear(width, width + _FLAGS + 2)
        self.frames = nn.Linear(width, len(FRAMES))
        self.anchor = nn.Linear(width, width)

    def forward(
        self,
        words: Tensor,
        keys: Tensor,
        numbers: Tensor,
        moves: Tensor,
        state: Tensor,
        results: Tensor,
        used: Tensor,
    ) -> tuple[Tensor, ...]:
        """Scores of choices, frames and anchors, then the new `state`, `results` and `used`.

        `numbers` is 1 for a number, 0 for another word and -1 for padding. `moves` holds the last
        choice, the slot to fill now, and the result that the last choice made (-1 for none).
        """
        choice, slot, made = moves.unbind(-1)
        first_result, first_word = self.sizes
        picked = _one_hot(choice, used.shape[-1])
        used = torch.maximum(used, picked)
        chosen = (
            picked[..., :first_result] @ self.fixed
            + (picked[..., None, first_result:first_word] @ results)[..., 0, :]
            + picked[..., first_word:] @ words
        )
        hidden, context, previous, earlier = state.split(self.width, -1)
        hidden = self._recur(chosen + nn.functional.embedding(slot, self.slots), context, hidden)
        flags = _word_flags(numbers, picked[..., first_word:], used[..., first_word:])
        context = self._attend(hidden, words, keys, flags, numbers)
        seen = [hidden, context, chosen, previous, earlier, chosen * previous]
        mixed = self.unmix(nn.functional.gelu(self.mix(torch.cat(seen, -1))))
        out = self.norm(hidden + context + mixed)

        fresh = _one_hot(made, MAX_RESULTS)
        result = self.result_norm(self.result(out) + 0.5 * (previous + earlier))
        results = results + fresh[..., None] * result[..., None, :]

        query, gains = self.point(out).split([self.width, _FLAGS + 2], -1)
        query = query * self.width**-0.5
        scores = [
            query @ self.fixed.T,
            (results @ query[..., None])[..., 0]
            + gains[..., -2:-1] * used[..., first_result:first_word]
            + gains[..., -1:] * fresh,
            query @ words.mT + (gains[..., None, :_FLAGS] @ flags)[..., 0, :],
        ]
        anchors = self.anchor(out) @ words.mT * self.width**-0.5
        anchors = anchors + (numbers < 0)[:, None].float() * MASKED
        state = torch.cat([hidden, context, chosen, previous], -1)
        return torch.cat(scores, -1), self.frames(out), anchors, state, results, used

    def _recur(self, chosen: Tensor, context: Tensor, hidden: Tensor) -> Tensor:
        """A GRU cell, written out because `nn.GRUCell` takes no axis of candidates."""
        gates, new = self.from_input(torch.cat([chosen, context], -1)).split(2 * self.width, -1)
        old_gates, old = self.from_state(hidden).split(2 * self.width, -1)
        reset, keep = (gates + old_gates).sigmoid().split(self.width, -1)
        return keep * hidden + (1 - keep) * (new + reset * old).tanh()

    def _attend(
        self, hidden: Tensor, words: Tensor, keys: Tensor, flags: Tensor, numbers: Tensor
    ) -> Tensor:
        query, gains = self.look(hidden).split([self.width, HEADS * _FLAGS], -1)
        scores = _heads(query) @ _heads(keys).mT * (self.width // HEADS) ** -0.5
        scores = scores + (gains.unflatten(-1, (HEADS, _FLAGS)) @ flags).transpose(1, 2) * 3
        scores = scores + (numbers < 0)[:, None, None].float() * MASKED
        return (scores.softmax(-1) @ _heads(words)).transpose(1, 2).flatten(2)


def _heads(vectors: Tensor) -> Tensor:
    return vectors.unflatten(-1, (HEADS, -1)).transpose(1, 2)


def _one_hot(indexes: Tensor, size: int) -> Tensor:
    return (indexes[..., None] == torch.arange(size, device=indexes.device)).float()


def _word_flags(numbers: Tensor, picked: Tensor, used: Tensor) -> Tensor:
    """What the program so far makes of each word. Placeholders alone look too alike to count."""
    is_number = (numbers > 0)[:, None].float()
    unused = is_number * (1 - used)
    later = picked.cumsum(-1) - picked
    return torch.stack([used, unused, _first(unused), later, _first(is_number * later)], -2)


def _first(flags: Tensor) -> Tensor:
    return flags * (flags.cumsum(-1) < 1.5).float()
