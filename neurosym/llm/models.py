"""Turns settings into a model, without loading or contacting it."""

from __future__ import annotations

import os
import re
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

from neurosym.errors import LlmError
from neurosym.llm.chat import Model, Reply, Request, failure, is_thinking
from neurosym.llm.endpoint import Endpoint
from neurosym.llm.local import LocalModel
from neurosym.llm.settings import LlmSettings, require_extra

_LOOKS_LIKE_A_KEY = re.compile(r"\bsk-[\w*-]{6,}")
_SHORTEST_SECRET = 8  # Local servers are given words such as "ollama" as a key.


def find_model(settings: LlmSettings) -> Model:
    kind, name = settings.locate()
    if callable(settings.llm):
        call = partial(_call_function, settings.llm)
        return Model(f"function {name}", partial(ThreadSession, call), max_tokens=2048)
    if kind == "endpoint":
        endpoint = Endpoint(name, settings)
        return Model(endpoint.identity, partial(ThreadSession, endpoint.ask), max_tokens=2048)
    require_extra("llm", f"Running {name} in process", "torch", "transformers")
    local = LocalModel(name)
    return Model(local.identity, local.open_session, max_tokens=512)


class ThreadSession:
    """A thread for each call. They are daemons, so an interrupt need not wait for a server."""

    def __init__(self, call: Callable[[Request], Reply]) -> None:
        self._call = call
        self._done: SimpleQueue[tuple[int, Reply | BaseException]] = SimpleQueue()

    def submit(self, ticket: int, request: Request) -> None:
        threading.Thread(target=self._run, args=(ticket, request), daemon=True).start()

    def collect(self) -> list[tuple[int, Reply]]:
        ticket, outcome = self._done.get()
        if isinstance(outcome, BaseException):
            raise outcome
        return [(ticket, outcome)]

    def _run(self, ticket: int, request: Request) -> None:
        started = time.perf_counter()
        try:
            reply = self._call(request)
            reply = replace(reply, text=_without_keys(reply.text))
        except Exception as error:  # Whatever fails, the parser's result is still worth having.
            kind = "" if isinstance(error, LlmError) else f"{type(error).__name__}: "
            reply = failure(LlmError(kind + _without_keys(str(error))))
        except BaseException as interrupt:
            self._done.put((ticket, interrupt))
            return
        self._done.put((ticket, replace(reply, seconds=time.perf_counter() - started)))


def _without_keys(text: str) -> str:
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if len(key) >= _SHORTEST_SECRET:
        text = text.replace(key, "[key]")
    return _LOOKS_LIKE_A_KEY.sub("[key]", text)


def _call_function(function: Callable[..., str], request: Request) -> Reply:
    text = function(
        [dict(message) for message in request.messages],
        max_tokens=request.max_tokens,
        temperature=request.temperature,
        seed=request.seed,
        stop=list(request.stop),
    )
    if not isinstance(text, str):
        raise LlmError(f"the function returned {type(text).__name__}, where text was expected")
    if request.stop and is_thinking(text):  # A stop string may have fired in the thinking.
        return _call_function(function, replace(request, stop=()))
    return Reply(text)
