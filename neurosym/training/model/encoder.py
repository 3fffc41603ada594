"""A pretrained encoder, given cues about matching words, with the span head on top."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn

from neurosym.parsers.neural.features import MENTION_KINDS, SPAN_TAGS, STANDINGS

# Attention biases must reach whole units, far more than other weights move in a short run.
_BIAS_GAIN = 10.0
MASKED = -1e4


class WordEncoder(nn.Module):
    """`bert` is a BERT-like model of transformers. Its word embeddings are frozen."""

    def __init__(self, bert: Any, width: int, matching: bool = True) -> None:
        super().__init__()
        config = bert.config
        self.bert = bert.requires_grad_(True)
        bert.embeddings.word_embeddings.requires_grad_(False)
        self.matching = matching
        self.kinds = nn.Parameter(torch.zeros(len(MENTION_KINDS), config.hidden_size))
        self.standings = nn.Parameter(torch.zeros(len(STANDINGS), config.hidden_size))
        self.pair_bias = nn.Parameter(
            torch.zeros(config.num_hidden_layers, config.num_attention_heads, 2)
        )
        self.project = nn.Sequential(nn.Linear(config.hidden_size, width), nn.LayerNorm(width))
        self.tags = nn.Linear(width, len(SPAN_TAGS))
        self.relevance = nn.Linear(width, 1)

    def embed(self, pieces: Tensor) -> Tensor:
        return self.bert.embeddings.word_embeddings(pieces)

    def forward(
        self, embedded: Tensor, cues: Tensor, word_starts: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Each word's state, span tag scores, and score for being needed.

        Padding has a negative stem.
        """
        kinds, standings, sentences, stems = cues.unbind(-1)
        embedded = embedded + nn.functional.embedding(kinds, self.kinds)
        embedded = embedded + nn.functional.embedding(standings * self.matching, self.standings)
        # Pieces past the last position share it, so that no text is cut.
        positions = torch.arange(embedded.shape[1], device=embedded.device)[None]
        states = self.bert.embeddings(
            inputs_embeds=embedded,
            token_type_ids=torch.zeros_like(kinds),
            position_ids=positions.clamp(max=self.bert.config.max_position_embeddings - 1),
        )
        same_sentence = _pairs_equal(sentences)
        same_stem = _pairs_equal(stems) & (stems > 0)[:, None]
        padding = (stems < 0)[:, None].expand_as(same_stem)
        pairs = torch.stack([same_stem, same_sentence, padding], 1).flatten(2).float()
        gains = self.pair_bias * (_BIAS_GAIN * self.matching)
        gains = nn.functional.pad(gains, (0, 1), value=MASKED)
        for depth, layer in enumerate(self.bert.encoder.layer):
            bias = torch.bmm(gains[depth].expand(pairs.shape[0], -1, -1), pairs)
            states = layer(states, attention_mask=bias.unflatten(-1, same_stem.shape[1:]))
        rows = word_starts[..., None].expand(-1, -1, states.shape[-1])
        words = self.project(states.gather(1, rows))
        return words, self.tags(words), self.relevance(words)[..., 0]


def _pairs_equal(values: Tensor) -> Tensor:
    return values[:, :, None] == values[:, None, :]
