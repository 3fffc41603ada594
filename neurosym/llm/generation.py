"""Writes a batch of replies with transformers' `generate`."""

from __future__ import annotations

import time
from typing import Any

import torch
from transformers import GenerationConfig, LogitsProcessorList, StoppingCriteriaList

from neurosym.errors import LlmError
from neurosym.llm.chat import THINK, Reply, Request, cut_at_stop


class Row:
    """One reply being written. Each has its own limit, temperature and seed."""

    def __init__(self, model: Any, tokenizer: Any, request: Request) -> None:
        text = tokenizer.apply_chat_template(
            list(request.messages), add_generation_prompt=True, tokenize=False
        )
        self.prompt: list[int] = tokenizer(text, add_special_tokens=False)["input_ids"]
        context = getattr(model.config, "max_position_embeddings", None) or 10**9
        if len(self.prompt) >= context:
            raise LlmError(
                f"the prompt has {len(self.prompt):,} tokens and the model reads {context:,}; "
                "use fewer shots"
            )
        self.request = request
        self.max_tokens = min(request.max_tokens or context, context - len(self.prompt))
        self.generator = torch.Generator().manual_seed(request.seed % 2**63)
        # Some chat templates open the thinking themselves.
        self.opening = THINK if text.rstrip().endswith(THINK) else ""
        self.text, self.written, self.finish = "", 0, ""


def generate(model: Any, tokenizer: Any, rows: list[Row]) -> list[Reply]:
    ends = model.generation_config.eos_token_id
    ends = {tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {None}
    width, padding = max(len(row.prompt) for row in rows), min(ends, default=0)

    def sample(tokens: Any, scores: Any) -> Any:
        for row, own in zip(rows, scores, strict=True):
            if row.request.temperature:
                chances = torch.softmax(own.float().cpu() / row.request.temperature, dim=-1)
                own[int(torch.multinomial(chances, 1, generator=row.generator))] = torch.inf
        return scores

    def are_done(tokens: Any, scores: Any, **more: Any) -> Any:
        for row, written in zip(rows, tokens[:, width:].tolist(), strict=True):
            if not row.finish:
                text = row.opening + tokenizer.decode(written, skip_special_tokens=True)
                row.text, row.written = cut_at_stop(text, row.request.stop), len(written)
                if written[-1] in ends or row.text != text:
                    row.finish = "stop"
                elif len(written) >= row.max_tokens:
                    row.finish = "length"
        return torch.tensor([bool(row.finish) for row in rows], device=tokens.device)

    gaps = [(row, width - len(row.prompt)) for row in rows]
    # The model's own defaults, such as a penalty on repeats, would make decoding other than greedy.
    model.generation_config = GenerationConfig(eos_token_id=sorted(ends), pad_token_id=padding)
    started = time.perf_counter()
    model.generate(
        torch.tensor([[padding] * gap + row.prompt for row, gap in gaps], device=model.device),
        attention_mask=torch.tensor(
            [[0] * gap + [1] * len(row.prompt) for row, gap in gaps], device=model.device
        ),
        max_new_tokens=max(row.max_tokens for row in rows),
        logits_processor=LogitsProcessorList([sample]),
        stopping_criteria=StoppingCriteriaList([are_done]),
    )
    seconds = (time.perf_counter() - started) / len(rows)
    return [Reply(row.text, row.finish, len(row.prompt), row.written, seconds) for row in rows]
