"""A Hugging Face chat model run in this process."""

from __future__ import annotations

import hashlib
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from neurosym.errors import LlmError
from neurosym.llm.chat import Message, Reply, Request, cut_at_stop, failure

if TYPE_CHECKING:
    from neurosym.llm.decoding import Decoder, Row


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
        self._loaded: tuple[Decoder, Any] | LlmError | None = None

    def open_session(self) -> LocalSession:
        return LocalSession(self)

    def load(self) -> tuple[Decoder, Any]:
        with self._lock:
            if self._loaded is None:
                try:
                    self._loaded = self._read_files()
                except Exception as error:  # The hub, the tokenizer and torch each raise their own.
                    self._loaded = LlmError(f"cannot load {self.name}: {error}")
            if isinstance(self._loaded, LlmError):
                raise LlmError(str(self._loaded))
            return self._loaded

    def _read_files(self) -> tuple[Decoder, Any]:
        from transformers import AutoTokenizer

        from neurosym.llm.decoding import load_decoder

        tokenizer = AutoTokenizer.from_pretrained(self.name, trust_remote_code=False)
        if not tokenizer.chat_template:
            raise LlmError("it has no chat template; choose an instruction-tuned model")
        return load_decoder(self.name, tokenizer.eos_token_id), tokenizer


@dataclass
class _Call:
    request: Request
    row: Row
    prompt_tokens: int
    seconds: float = 0.0


class LocalSession:
    """One batch, which a call joins when it is made and leaves when it is done."""

    def __init__(self, model: LocalModel) -> None:
        self._model = model
        self._calls: dict[int, _Call] = {}
        self._done: list[tuple[int, Reply]] = []

    def submit(self, ticket: int, request: Request) -> None:
        try:
            decoder, tokenizer = self._model.load()
            prompt = _tokens(tokenizer, request.messages)
            blank = {"role": "user", "content": ""}
            opening = _tokens(tokenizer, (*request.messages[: request.shared], blank))
            pairs = enumerate(zip(prompt[:-1], opening, strict=False))
            shared = next((place for place, (one, other) in pairs if one != other), 0)
            self._calls[ticket] = _Call(
                request, decoder.start(prompt, shared, request), len(prompt)
            )
        except Exception as error:  # A chat template may raise anything.
            self._done.append((ticket, failure(error)))

    def collect(self) -> list[tuple[int, Reply]]:
        while not self._done:
            try:
                self._step()
            except (RuntimeError, MemoryError, ValueError, IndexError, TypeError) as error:
                self._done += [(ticket, failure(error)) for ticket in self._calls]
                self._calls.clear()
        done, self._done = self._done, []
        return done

    def _step(self) -> None:
        decoder, tokenizer = self._model.load()
        calls = list(self._calls.items())
        # A step's time is shared among its calls by their tokens, so the times add up.
        work = [len(call.row.unread) for _, call in calls]
        started = time.perf_counter()
        decoder.step([call.row for _, call in calls])
        per_token = (time.perf_counter() - started) / sum(work)
        for (ticket, call), tokens in zip(calls, work, strict=True):
            call.seconds += per_token * tokens
            written = call.row.written
            text = tokenizer.decode(written, skip_special_tokens=True)
            kept = cut_at_stop(text, call.request.stop)
            has_stopped = written[-1] in decoder.end_tokens or kept != text
            if has_stopped or len(written) >= call.row.max_tokens:
                finish = "stop" if has_stopped else "length"
                reply = Reply(kept, finish, call.prompt_tokens, len(written), call.seconds)
                self._done.append((ticket, reply))
                del self._calls[ticket]


def _tokens(tokenizer: Any, messages: tuple[Message, ...]) -> list[int]:
    text = tokenizer.apply_chat_template(list(messages), add_generation_prompt=True, tokenize=False)
    return tokenizer(text, add_special_tokens=False)["input_ids"]
