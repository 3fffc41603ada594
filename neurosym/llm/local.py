"""A Hugging Face chat model run in this process."""

from __future__ import annotations

import hashlib
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

from neurosym.errors import LlmError
from neurosym.llm.chat import Reply, Request, failure

if TYPE_CHECKING:
    from neurosym.llm.generation import Row


class LocalModel:
    """Loads on first use, so a run that the cache answers never imports torch."""

    def __init__(self, name: str) -> None:
        folder = Path(name).expanduser()
        self.name = str(folder.resolve()) if folder.is_dir() else name
        self.identity = f"hf {self.name}"
        if folder.is_dir():
            # A folder may be trained again in place.
            stamps = sorted((f.name, f.stat().st_mtime_ns) for f in folder.glob("*.safetensors"))
            self.identity += " " + hashlib.sha256(repr(stamps).encode()).hexdigest()[:12]
        self._lock = threading.Lock()
        self._loaded: tuple[Any, Any] | LlmError | None = None

    def open_session(self) -> LocalSession:
        return LocalSession(self)

    def load(self) -> tuple[Any, Any]:
        with self._lock:
            if self._loaded is None:
                try:
                    self._loaded = self._read_files()
                except Exception as error:  # The hub, the tokenizer and torch each raise their own.
                    self._loaded = LlmError(f"cannot load {self.name}: {error}")
            if isinstance(self._loaded, LlmError):
                raise LlmError(str(self._loaded))
            return self._loaded

    def _read_files(self) -> tuple[Any, Any]:
        import torch
        from transformers import AutoModelForCausalLM, AutoTokenizer

        tokenizer = AutoTokenizer.from_pretrained(self.name, trust_remote_code=False)
        if not tokenizer.chat_template:
            raise LlmError("it has no chat template; choose an instruction-tuned model")
        # Most CPUs only emulate half precision, slowly.
        device, dtype = ("cuda", "auto") if torch.cuda.is_available() else ("cpu", torch.float32)
        model: Any = AutoModelForCausalLM.from_pretrained(
            self.name, dtype=dtype, use_safetensors=True, trust_remote_code=False
        )
        return model.to(device).eval(), tokenizer


class LocalSession:
    """The calls made since the last `collect` run as one batch."""

    def __init__(self, model: LocalModel) -> None:
        self._model = model
        self._rows: dict[int, Row] = {}
        self._failed: list[tuple[int, Reply]] = []

    def submit(self, ticket: int, request: Request) -> None:
        from neurosym.llm.generation import Row

        try:
            self._rows[ticket] = Row(*self._model.load(), request)
        except Exception as error:  # A chat template may raise anything.
            self._failed.append((ticket, failure(error)))

    def collect(self) -> list[tuple[int, Reply]]:
        from neurosym.llm.generation import generate

        rows, failed = self._rows, self._failed
        self._rows, self._failed = {}, []
        try:
            replies = generate(*self._model.load(), list(rows.values())) if rows else []
        except (RuntimeError, MemoryError, ValueError, IndexError, TypeError) as error:
            replies = [failure(error)] * len(rows)
        return [*failed, *zip(rows, replies, strict=True)]
