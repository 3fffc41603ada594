"""What is sent to a language model and what comes back, whichever kind it is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from neurosym.errors import NeurosymError

Message = dict[str, str]

THINK, END_THINK = "<think>", "</think>"


@dataclass(frozen=True)
class Request:
    """`grammar` is in GBNF."""

    messages: tuple[Message, ...]
    max_tokens: int | None = None
    temperature: float = 0.0
    seed: int = 0
    stop: tuple[str, ...] = ()
    grammar: str | None = None


@dataclass(frozen=True)
class Reply:
    """`finish` is "stop", "length", "repetition", "refusal", or "error" with the cause as `text`.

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
    """`identity` tells models apart in the cache. `max_tokens` is the default for this kind."""

    identity: str
    open_session: Callable[[], Session]
    max_tokens: int


def without_thinking(reply: str) -> str:
    """The reply less the scratch work that reasoning models put before it."""
    return reply.rpartition(END_THINK)[2].partition(THINK)[0]


def is_thinking(reply: str) -> bool:
    return THINK in reply.rpartition(END_THINK)[2]


def cut_at_stop(text: str, stop: tuple[str, ...]) -> str:
    """Stop strings count only once the thinking is over and the reply proper has begun."""
    if is_thinking(text):
        return text
    start = len(text) - len(without_thinking(text).lstrip())
    places = (text.find(string, start) for string in stop)
    return text[: min((place for place in places if place >= 0), default=None)]


def failure(error: BaseException) -> Reply:
    cause = str(error) if isinstance(error, NeurosymError) else f"{type(error).__name__}: {error}"
    return Reply(" ".join(cause.split())[:400], "error")
