"""Writes the next token of many replies at once."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import lru_cache
from inspect import signature
from typing import Any

import torch
from transformers import AutoModelForCausalLM

from neurosym.errors import LlmError
from neurosym.llm.chat import Request
from neurosym.llm.shared_attention import Memory, Packing, can_share, use_shared_attention

_OPENINGS_KEPT = 4
_TOKENS_A_PASS = 1024
_USUAL_ROWS = 32


@dataclass
class Row:
    """One reply being written. `unread` are the tokens that the model has yet to see."""

    unread: list[int]
    max_tokens: int
    temperature: float
    generator: torch.Generator
    memory: Any = None
    written: list[int] = field(default_factory=list)

    def choose(self, logits: torch.Tensor) -> None:
        if self.temperature:
            chances = torch.softmax(logits.float().cpu() / self.temperature, dim=-1)
            token = int(torch.multinomial(chances, 1, generator=self.generator))
        else:
            token = int(logits.argmax())
        self.written.append(token)
        self.unread = [token]


class Decoder(ABC):
    def __init__(self, model: Any, end_token: int | None) -> None:
        self.model = model
        ends = model.generation_config.eos_token_id
        self.end_tokens = {end_token, *(ends if isinstance(ends, list) else [ends])}

    def start(self, prompt: list[int], shared: int, request: Request) -> Row:
        """The first `shared` tokens of the prompt open other prompts too."""
        context = getattr(self.model.config, "max_position_embeddings", None) or 10**9
        if len(prompt) >= context:
            raise LlmError(
                f"the prompt has {len(prompt):,} tokens and the model reads {context:,}; "
                "use fewer shots"
            )
        max_tokens = min(request.max_tokens or context, context - len(prompt))
        generator = torch.Generator().manual_seed(request.seed % 2**63)
        return Row(prompt, max_tokens, request.temperature, generator)

    @abstractmethod
    def step(self, rows: list[Row]) -> None:
        """Add a token to each row."""


class PlainDecoder(Decoder):
    """For any model and device: each row has its own cache, and its own pass."""

    @torch.inference_mode()
    def step(self, rows: list[Row]) -> None:
        # transformers renamed this argument within version 5.
        name = "cache" if "cache" in signature(self.model.forward).parameters else "past_key_values"
        for row in rows:
            tokens = torch.tensor([row.unread], device=self.model.device)
            output = self.model(tokens, use_cache=True, **{name: row.memory})
            row.memory = getattr(output, name)
            row.choose(output.logits[0, -1])


class PackedDecoder(Decoder):
    """All rows' unread tokens go through the model as one unpadded sequence."""

    def __init__(self, model: Any, end_token: int | None) -> None:
        super().__init__(model, end_token)
        use_shared_attention(model)
        if model.dtype == torch.bfloat16 and hasattr(torch.ops.mkldnn, "_reorder_linear_weight"):
            _lay_out_weights(model)
        self._opening = lru_cache(_OPENINGS_KEPT)(self._read_opening)

    def start(self, prompt: list[int], shared: int, request: Request) -> Row:
        row = super().start(prompt, shared, request)
        row.memory = Memory(self._opening(tuple(prompt[:shared])) if shared else None)
        row.unread = prompt[shared:]
        return row

    def step(self, rows: list[Row]) -> None:
        passes: list[list[Row]] = [[]]
        for row in rows:
            if sum(len(other.unread) for other in passes[-1]) >= _TOKENS_A_PASS:
                passes.append([])
            passes[-1].append(row)
        for some in passes:
            logits = self._read([row.memory for row in some], [row.unread for row in some])
            for row, scores in zip(some, logits, strict=True):
                row.choose(scores)

    def _read_opening(self, tokens: tuple[int, ...]) -> Memory:
        memory = Memory(None)
        self._read([memory], [list(tokens)])
        return memory

    @torch.inference_mode()
    def _read(self, memories: list[Memory], pieces: list[list[int]]) -> torch.Tensor:
        packing = Packing(memories, [len(piece) for piece in pieces])
        logits = self.model(
            torch.tensor([[token for piece in pieces for token in piece]]),
            position_ids=packing.positions[None],
            use_cache=False,
            logits_to_keep=packing.last_places,
            packing=packing,
        ).logits[0]
        packing.finish()
        return logits


class _LaidOutLinear(torch.nn.Module):
    """Keeps its weights in oneDNN's layout; `Linear` converts them again for every token."""

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        self.laid_out = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), _USUAL_ROWS)
        self.bias = linear.bias

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(rows, self.laid_out, self.bias, "none", [], "")


def _lay_out_weights(module: torch.nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, torch.nn.Linear):
            setattr(module, name, _LaidOutLinear(child))
        else:
            _lay_out_weights(child)


def load_decoder(name: str, end_token: int | None) -> Decoder:
    device = "cuda" if torch.cuda.is_available() else "cpu"
    dtype = "auto" if device == "cuda" else torch.bfloat16 if _has_bf16() else torch.float32
    model: Any = AutoModelForCausalLM.from_pretrained(
        name, dtype=dtype, use_safetensors=True, trust_remote_code=False
    )
    model = model.to(device).eval()
    return (PackedDecoder if can_share(model) else PlainDecoder)(model, end_token)


def _has_bf16() -> bool:
    """Without the instructions, bf16 is emulated and slower than float32."""
    return getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
