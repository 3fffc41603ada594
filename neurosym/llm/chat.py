"""What is sent to a language model and what comes back, whichever kind it is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from neurosym.errors import NeurosymError

Message = dict[str, str]


@dataclass(frozen=True)
class Request:
    """The first `shared` messages are the same for many problems. `grammar` is in GBNF."""

    messages: tuple[Message, ...]
    max_tokens: int | None = None
    temperature: float = 0.0
    seed: int = 0
    stop: tuple[str, ...] = ()
    grammar: str | None = None
    shared: int = 0


@dataclass(frozen=True)
class Reply:
    """`finish` is "stop", "length" (cut off), "refusal", or "error" with the cause as `text`.

    Token counts are None where the model reports none.
    """

    text: str
    finish: str = "stop"
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    seconds: float | None = None


class Session(Protocol):
    """Calls in progress. `collect` waits until at least one is done."""

    def submit(self, ticket: int, request: Request) -> None: ...

    def collect(self) -> list[tuple[int, Reply]]: ...


@dataclass(frozen=True)
class Model:
    """`identity` tells models apart in the cache. The numbers are defaults for this kind."""

    identity: str
    open_session: Callable[[], Session]
    concurrency: int
    max_tokens: int


def cut_at_stop(text: str, stop: tuple[str, ...]) -> str:
    for string in stop:
        text = text.partition(string)[0]
    return text


def failure(error: BaseException) -> Reply:
    cause = str(error) if isinstance(error, NeurosymError) else f"{type(error).__name__}: {error}"
    return Reply(" ".join(cause.split())[:400], "error")
