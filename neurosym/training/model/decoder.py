"""The frame decoder: scores the next choice of a program, one choice at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from neurosym.parsers.neural.frames import FRAMES
from neurosym.parsers.neural.programs import MAX_RESULTS, WHICH_ARITHMETIC, Vocabulary
from neurosym.training.model.deferred import StepLinear
from neurosym.training.model.encoder import MASKED

HEADS = 8
_FLAGS = 5


class FrameDecoder(nn.Module):
    """Tensors run over problems, then over each problem's candidate programs."""

    def __init__(self, vocabulary: Vocabulary, width: int) -> None:
        super().__init__()
        self.vocabulary, self.width = vocabulary, width
        self.sizes = (vocabulary.first_result, vocabulary.first_word)
        self.fixed = nn.Parameter(torch.randn(vocabulary.first_result, width) * 0.7)
        self.slots = nn.Parameter(torch.randn(len(vocabulary.fits), width) * 0.5)
        self.keys = StepLinear(width, width)
        self.from_input = StepLinear(2 * width, 3 * width)
        self.from_state = StepLinear(width, 3 * width)
        self.look = StepLinear(width, width + HEADS * _FLAGS)
        self.mix = StepLinear(6 * width, 2 * width)
        self.unmix = StepLinear(2 * width, width)
        self.norm = nn.LayerNorm(width)
        self.result = StepLinear(width, width)
        self.result_norm = nn.LayerNorm(width)
        self.point = StepLinear(width, width + _FLAGS + 2)
        self.frames = StepLinear(width, len(FRAMES))
        self.anchor = StepLinear(width, width)

    @torch.no_grad()
    def learn_from(self, other: FrameDecoder) -> None:
        """Takes the weights of a decoder whose vocabulary is part of this one's."""
        mine, theirs = self.vocabulary, other.vocabulary
        tables = {"fixed": self.fixed.clone(), "slots": self.slots.clone()}
        # A new action starts as a fainter `ask`, which leaves the likeliest programs as they are.
        for action in mine.actions:
            model = action if action in theirs.index else "ask"
            scale = 1.0 if model == action else 0.5
            tables["fixed"][mine.index[action]] = other.fixed[theirs.index[model]] * scale
            tables["slots"][mine.slots_of(action)] = other.slots[theirs.slots_of(model)]
        for constant, row in theirs.constant_index.items():
            tables["fixed"][mine.constant_index[constant]] = other.fixed[row]
        tables["slots"][: WHICH_ARITHMETIC + 1] = other.slots[: WHICH_ARITHMETIC + 1]
        self.load_state_dict(other.state_dict() | tables)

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
        picked = one_hot(choice, used.shape[-1])
        used = torch.maximum(used, picked)
        chosen = (
            picked[..., :first_result] @ self.fixed
            + (picked[..., None, first_result:first_word] @ results)[..., 0, :]
            + picked[..., first_word:] @ words
        )
        flags = word_flags(numbers, picked[..., first_word:], used[..., first_word:])
        out, result, parts = self.step(
            chosen + nn.functional.embedding(slot, self.slots),
            chosen,
            state.split(self.width, -1),
            flags,
            numbers,
            lambda query: query @ heads(keys).mT,
            lambda weights: weights @ heads(words),
        )
        fresh = one_hot(made, MAX_RESULTS)
        results = results + fresh[..., None] * result[..., None, :]
        scores = self.score(out, words, results, used, fresh, flags)
        anchors = self.score_anchors(out, words, numbers)
        return scores, self.frames(out), anchors, torch.cat(parts, -1), results, used

    def step(
        self,
        placed: Tensor,
        chosen: Tensor,
        state: Sequence[Tensor],
        flags: Tensor,
        numbers: Tensor,
        times_keys: Callable[[Tensor], Tensor],
        times_words: Callable[[Tensor], Tensor],
    ) -> tuple[Tensor, Tensor, list[Tensor]]:
        """The output, what a result made here is pointed at by, and the new state.

        `placed` is the last choice plus the slot to fill now.
        """
        hidden, context, previous, earlier = state
        hidden = self._recur(placed, context, hidden)
        query, gains = self.look(hidden).split([self.width, HEADS * _FLAGS], -1)
        scores = times_keys(heads(query)) * (self.width // HEADS) ** -0.5
        scores = scores + (gains.unflatten(-1, (HEADS, _FLAGS)) @ flags).transpose(1, 2) * 3
        scores = scores + (numbers < 0)[:, None, None].float() * MASKED
        context = times_words(scores.softmax(-1)).transpose(1, 2).flatten(2)
        seen = [hidden, context, chosen, previous, earlier, chosen * previous]
        mixed = self.unmix(nn.functional.gelu(self.mix(torch.cat(seen, -1))))
        out = self.norm(hidden + context + mixed)
        result = self.result_norm(self.result(out) + 0.5 * (previous + earlier))
        return out, result, [hidden, context, chosen, previous]

    def score(
        self,
        out: Tensor,
        words: Tensor,
        results: Tensor,
        used: Tensor,
        fresh: Tensor,
        flags: Tensor,
    ) -> Tensor:
        """`results` may lack the axis of candidates, where they all share them."""
        query, gains = self.point(out).split([self.width, _FLAGS + 2], -1)
        query = query * self.width**-0.5
        scores = [
            query @ self.fixed.T,
            (query @ results.mT if results.ndim == 3 else (results @ query[..., None])[..., 0])
            + gains[..., -2:-1] * used[..., slice(*self.sizes)]
            + gains[..., -1:] * fresh,
            query @ words.mT + (gains[..., None, :_FLAGS] @ flags)[..., 0, :],
        ]
        return torch.cat(scores, -1)

    def score_anchors(self, out: Tensor, words: Tensor, numbers: Tensor) -> Tensor:
        anchors = self.anchor(out) @ words.mT * self.width**-0.5
        return anchors + (numbers < 0)[:, None].float() * MASKED

    def _recur(self, chosen: Tensor, context: Tensor, hidden: Tensor) -> Tensor:
        """A GRU cell, written out because `nn.GRUCell` takes no axis of candidates."""
        sizes = [2 * self.width, self.width]  # Both are named, as older exporters need.
        gates, new = self.from_input(torch.cat([chosen, context], -1)).split(sizes, -1)
        old_gates, old = self.from_state(hidden).split(sizes, -1)
        reset, keep = (gates + old_gates).sigmoid().split(self.width, -1)
        return keep * hidden + (1 - keep) * (new + reset * old).tanh()


def heads(vectors: Tensor) -> Tensor:
    return vectors.unflatten(-1, (HEADS, -1)).transpose(1, 2)


def one_hot(indexes: Tensor, size: int) -> Tensor:
    return (indexes[..., None] == torch.arange(size, device=indexes.device)).float()


def word_flags(numbers: Tensor, picked: Tensor, used: Tensor) -> Tensor:
    """What the program so far makes of each word. Placeholders alone look too alike to count."""
    is_number = (numbers > 0)[:, None].float()
    unused = is_number * (1 - used)
    later = picked.cumsum(-1) - picked
    return torch.stack([used, unused, _first(unused), later, _first(is_number * later)], -2)


def _first(flags: Tensor) -> Tensor:
    return flags * (flags.cumsum(-1) < 1.5).float()
