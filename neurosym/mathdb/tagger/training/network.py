"""The tagger's layers. The encoder reads a problem once, and each window reuses its states."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, pad_packed_sequence

from neurosym.ir.schemas import Sense
from neurosym.mathdb.tagger.tags import ARGUMENT_TAGS, SPAN_TAGS
from neurosym.mathdb.tagger.words import WORD_FEATURES

WIDTH = 128


class ProblemReader(nn.Module):
    """For each word: a state, its clause tag, and its vote on the sense as Arg-1 and as Arg-2.

    Last comes its state after the frozen layers, which is no better on training text than on new.
    """

    def __init__(
        self, encoder: nn.Module, hidden_size: int, frozen_layers: int, dropout: float, bf16: bool
    ) -> None:
        super().__init__()
        self.encoder, self.frozen_layers, self.bf16 = encoder, frozen_layers, bf16
        self.dropout = nn.Dropout(dropout)
        self.narrow = nn.Linear(hidden_size, WIDTH)
        self.surface = nn.Linear(WORD_FEATURES, WIDTH)
        self.clauses = nn.Linear(WIDTH, len(SPAN_TAGS))
        self.votes = nn.Linear(hidden_size, 2 * len(Sense))

    def forward(
        self, piece_ids: Tensor, first_pieces: Tensor, features: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        if mask is not None:  # The CPU's matrix kernels are built anew for each length they meet.
            spare = (0, -piece_ids.shape[1] % 8)
            piece_ids, mask = nn.functional.pad(piece_ids, spare), nn.functional.pad(mask, spare)
        with torch.autocast("cpu", torch.bfloat16, self.training and self.bf16):
            read = self.encoder(input_ids=piece_ids, attention_mask=mask, output_hidden_states=True)
        layers = read[0], read.hidden_states[: self.frozen_layers + 1][-1]
        firsts = first_pieces.unsqueeze(-1).expand(-1, -1, read[0].shape[-1])
        words, frozen = (layer.float().gather(1, firsts) for layer in layers)
        words = self.dropout(words)
        states = nn.functional.gelu(self.narrow(words) + 3 * self.surface(features))
        return states, self.clauses(states), self.votes(words), frozen


class WindowTagger(nn.Module):
    """Tags the words of one relation's window: Arg-1 and Arg-2, and the connective."""

    def __init__(self) -> None:
        super().__init__()
        self.context = nn.GRU(WIDTH, WIDTH // 2, bidirectional=True, batch_first=True)
        self.arguments = nn.Linear(2 * WIDTH, len(ARGUMENT_TAGS))
        self.connective = nn.Sequential(
            nn.Linear(2 * WIDTH, WIDTH), nn.GELU(), nn.Linear(WIDTH, len(SPAN_TAGS))
        )

    def forward(self, window: Tensor) -> tuple[Tensor, Tensor]:
        return self._tag(window, self.context(window)[0])

    def tag_many(self, windows: list[Tensor]) -> tuple[Tensor, Tensor]:
        """The scores of windows of any lengths, end to end."""
        packed = self.context(pack_sequence(windows, enforce_sorted=False))[0]
        padded, lengths = pad_packed_sequence(packed, batch_first=True)
        context = padded[torch.arange(padded.shape[1]) < lengths.unsqueeze(1)]
        return self._tag(torch.cat(windows), context)

    def _tag(self, states: Tensor, context: Tensor) -> tuple[Tensor, Tensor]:
        both = torch.cat([states, context], dim=-1)
        return self.arguments(both), self.connective(both)
