"""A pretrained encoder, given cues about matching words, with the span head on top."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface

from neurosym.parsers.neural.features import MENTION_KINDS, SPAN_TAGS, STANDINGS

# Attention biases must reach whole units, far more than other weights move in a short run.
_BIAS_GAIN = 10.0
MASKED = -1e4
ATTENTION = "neurosym_biased"


class WordEncoder(nn.Module):
    """`bert` is an encoder of transformers. Its word embeddings are frozen."""

    def __init__(self, bert: Any, width: int, matching: bool = True) -> None:
        super().__init__()
        config = bert.config
        self.bert = bert.requires_grad_(True)
        size = bert.get_input_embeddings().requires_grad_(False).embedding_dim
        self.matching = matching
        self.kinds = nn.Parameter(torch.zeros(len(MENTION_KINDS), size))
        self.standings = nn.Parameter(torch.zeros(len(STANDINGS), size))
        self.pair_bias: Tensor | None = None  # Some architectures' attention cannot be replaced.
        if bert.is_backend_compatible():
            bert.set_attn_implementation(ATTENTION)
            shape = config.num_hidden_layers, config.num_attention_heads, 2
            self.pair_bias = nn.Parameter(torch.zeros(shape))
        self.project = nn.Sequential(nn.Linear(config.hidden_size, width), nn.LayerNorm(width))
        self.tags = nn.Linear(width, len(SPAN_TAGS))
        self.relevance = nn.Linear(width, 1)
        embeddings = getattr(bert, "embeddings", None)
        if embeddings is not None:
            embeddings.register_forward_hook(lambda _, __, states: _as_autocast(states))
        # RoBERTa counts positions from past its padding's.
        skipped = getattr(embeddings, "padding_idx", None)
        self.first_position = 0 if skipped is None else skipped + 1

    def embed(self, pieces: Tensor) -> Tensor:
        return self.bert.get_input_embeddings()(pieces)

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
        config = self.bert.config
        positions = torch.arange(embedded.shape[1], device=embedded.device) + self.first_position
        inputs: dict[str, Any] = {
            "inputs_embeds": embedded,
            "position_ids": positions[None].clamp(max=config.max_position_embeddings - 1),
        }
        if hasattr(config, "type_vocab_size"):
            inputs["token_type_ids"] = torch.zeros_like(kinds)
        if self.pair_bias is None:
            inputs["attention_mask"] = (stems >= 0).long()
        else:
            inputs["biases"] = _biases(
                self.pair_bias * (_BIAS_GAIN * self.matching), sentences, stems
            )
        states = self.bert(**inputs).last_hidden_state
        rows = word_starts[..., None].expand(-1, -1, states.shape[-1])
        words = self.project(states.gather(1, rows))
        return words, self.tags(words), self.relevance(words)[..., 0]


def _as_autocast(values: Tensor) -> Tensor:
    """Left as floats, these would be cast anew for every product that reads them."""
    device = values.device.type
    mixed = torch.is_autocast_enabled(device)
    return values.to(torch.get_autocast_dtype(device)) if mixed else values


def _biases(gains: Tensor, sentences: Tensor, stems: Tensor) -> Iterator[Tensor]:
    """What each layer in turn adds to its attention scores."""
    same_stem = _pairs_equal(stems) & (stems > 0)[:, None]
    padding = (stems < 0)[:, None].expand_as(same_stem)
    pairs = torch.stack([same_stem, _pairs_equal(sentences), padding], 1).flatten(2)
    pairs = _as_autocast(pairs.float())
    gains = nn.functional.pad(gains, (0, 1), value=MASKED)
    for depth in range(len(gains)):
        bias = torch.bmm(gains[depth].expand(pairs.shape[0], -1, -1), pairs)
        yield bias.unflatten(-1, same_stem.shape[1:])


def _pairs_equal(values: Tensor) -> Tensor:
    return values[:, :, None] == values[:, None, :]


def _biased_attention(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor | None,
    *,
    biases: Iterator[Tensor],
    scaling: float | None = None,
    sliding_window: int | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    if getattr(module, "is_causal", False):
        raise ValueError("its attention looks only backwards")
    scores = (query * (scaling or query.shape[-1] ** -0.5)) @ key.mT + next(biases)
    if sliding_window:
        places = torch.arange(query.shape[2], device=query.device)
        scores = scores.masked_fill((places[:, None] - places).abs() >= sliding_window, MASKED)
    return (scores.softmax(-1) @ value).transpose(1, 2).contiguous(), None


AttentionInterface.register(ATTENTION, _biased_attention)
