"""Attention for a batch whose prompts share an opening, which is computed and stored only once.

A few-shot opening is several times longer than a problem and its reply. Copied for each of 32 rows
of a 1.7B model it would fill gigabytes, all read again for every token. Here each row attends to
the one opening and to its own tokens separately, and the two softmaxes are merged exactly by their
sums.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import accumulate
from typing import Any

import torch
from transformers import AttentionInterface

_NAME = "neurosym_shared_opening"
_PLAIN_ATTENTION_MODELS = ("llama", "mistral", "qwen2", "qwen3")
_SPARE_PLACES = 48
# The kernel behind `scaled_dot_product_attention`, called directly because it also gives the sums.
_KERNEL = "_scaled_dot_product_flash_attention_for_cpu"


def can_share(model: Any) -> bool:
    return (
        model.device.type == "cpu"
        and model.config.model_type in _PLAIN_ATTENTION_MODELS
        and not getattr(model.config, "sliding_window", None)
        and hasattr(torch.ops.aten, _KERNEL)
    )


def use_shared_attention(model: Any) -> None:
    AttentionInterface.register(_NAME, _attention)
    model.set_attn_implementation(_NAME)


class Memory:
    """The keys and values of the tokens that a row has read after its `opening`."""

    def __init__(self, opening: Memory | None) -> None:
        self.opening = opening
        self.length = 0
        self._layers: dict[int, torch.Tensor] = {}

    def read(self, layer: int) -> torch.Tensor:
        return self._layers[layer][:, :, :, : self.length]

    def extended(self, layer: int, new: torch.Tensor) -> torch.Tensor:
        """Store `new`, shaped (key or value, 1, head, token, width), and give all so far."""
        end = self.length + new.shape[3]
        store = self._layers.get(layer)
        if store is None or store.shape[3] < end:
            larger = new.new_empty((*new.shape[:3], end + _SPARE_PLACES, new.shape[4]))
            if store is not None:
                larger[:, :, :, : self.length] = self.read(layer)
            store = self._layers[layer] = larger
        store[:, :, :, self.length : end] = new
        return store[:, :, :, :end]


class Packing:
    """Where each row's tokens lie in one pass. A row reads its whole prompt, or else one token."""

    def __init__(self, memories: list[Memory], sizes: list[int]) -> None:
        ends = list(accumulate(sizes))
        self.rows = [
            (m, end - size, end) for m, size, end in zip(memories, sizes, ends, strict=True)
        ]
        positions: list[int] = []
        sharing: defaultdict[Memory, list[int]] = defaultdict(list)
        for memory, start, end in self.rows:
            first = memory.length + (memory.opening.length if memory.opening else 0)
            positions += range(first, first + end - start)
            if memory.opening:
                sharing[memory.opening] += range(start, end)
        self.positions = torch.tensor(positions)
        self.last_places = torch.tensor(ends) - 1
        self.sharing = {opening: torch.tensor(places) for opening, places in sharing.items()}

    def finish(self) -> None:
        for memory, start, end in self.rows:
            memory.length += end - start


def _attention(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: Any,
    *,
    packing: Packing,
    scaling: float,
    **unused: Any,
) -> tuple[torch.Tensor, None]:
    # In float32 whatever the weights: for a single query the bf16 kernel is five times slower.
    layer, query, new = module.layer_idx, query.float(), torch.stack([key, value]).float()
    own = [
        _attend(query[:, :, a:b], memory.extended(layer, new[:, :, :, a:b]), scaling, b - a > 1)
        for memory, a, b in packing.rows
    ]
    mixed, log_sums = (torch.cat(parts, dim=2) for parts in zip(*own, strict=True))
    for opening, places in packing.sharing.items():
        earlier, earlier_log_sums = _attend(
            query[:, :, places], opening.read(layer), scaling, False
        )
        share = torch.sigmoid(earlier_log_sums - log_sums[:, :, places])[..., None]
        mixed[:, :, places] = torch.lerp(mixed[:, :, places], earlier, share)
    return mixed.transpose(1, 2).contiguous().to(key.dtype), None


def _attend(
    query: torch.Tensor, stored: torch.Tensor, scale: float, is_causal: bool
) -> tuple[torch.Tensor, torch.Tensor]:
    if (group := query.shape[1] // stored.shape[2]) > 1:
        stored = stored.repeat_interleave(group, dim=2)
    kernel = getattr(torch.ops.aten, _KERNEL)
    return kernel(query, stored[0], stored[1], is_causal=is_causal, scale=scale)
