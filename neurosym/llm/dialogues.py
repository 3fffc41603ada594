"""Runs many dialogues with a model at once, and gives their results in order.

A dialogue is a generator: it yields the requests that it wants answered, is sent their replies,
and returns its result. So a method reads as plain steps, and needs to know nothing of threads,
batches or the cache.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, TypeVar

from neurosym.llm.cache import ReplyCache, request_key
from neurosym.llm.chat import Reply, Request
from neurosym.llm.models import find_model
from neurosym.llm.settings import LlmSettings

Result = TypeVar("Result")
Dialogue = Generator[list[Request], list[Reply], Result]

DEFAULT_CONCURRENCY = 4
# How far to read past a slow dialogue, for each call allowed at once.
_LOOKAHEAD = 16


class Llm:
    """A model with its cache. Nothing is loaded or contacted until a reply is needed."""

    def __init__(self, settings: LlmSettings) -> None:
        self.settings = settings
        self.model = find_model(settings)
        self.cache = ReplyCache(settings.cache) if settings.cache else None
        self.concurrency = settings.concurrency or DEFAULT_CONCURRENCY
        self.max_tokens = settings.max_tokens or self.model.max_tokens

    def run(self, dialogues: Iterable[Dialogue[Result]]) -> Iterator[Result]:
        return _Run(self).results(iter(dialogues))


def together(dialogues: list[Dialogue[Result]]) -> Dialogue[list[Result]]:
    """Several dialogues as one, in step."""
    tracks = [_Track(dialogue) for dialogue in dialogues]
    asking = [(track, track.advance(None)) for track in tracks]
    while asking := [(track, requests) for track, requests in asking if requests]:
        replies = iter((yield [request for _, requests in asking for request in requests]))
        asking = [(t, t.advance([next(replies) for _ in requests])) for t, requests in asking]
    return [track.result for track in tracks]


@dataclass
class _Track:
    dialogue: Dialogue[Any]
    replies: list[Any] = field(default_factory=list)
    is_done: bool = False
    result: Any = None

    def advance(self, replies: Any) -> list[Request]:
        try:
            return self.dialogue.send(replies)
        except StopIteration as stop:
            self.is_done, self.result = True, stop.value
            return []


class _Run:
    def __init__(self, llm: Llm) -> None:
        self.llm = llm
        self.session = llm.model.open_session()
        self.tickets = count()
        self.queued: deque[tuple[str, Request]] = deque()
        self.sent: dict[int, str] = {}
        # Equal requests share one call, so a rerun from the cache gives the same results.
        self.waiting: dict[str, list[tuple[_Track, int]]] = {}

    def results(self, dialogues: Iterator[Dialogue[Result]]) -> Iterator[Result]:
        window: deque[_Track] = deque()
        limit = self.llm.concurrency
        fault: Exception | None = None
        while True:
            while self.queued and len(self.sent) < limit:
                key, request = self.queued.popleft()
                self.sent[ticket := next(self.tickets)] = key
                self.session.submit(ticket, request)
            has_room = len(self.sent) < limit and len(window) < limit * _LOOKAHEAD
            if window and window[0].is_done:
                yield window.popleft().result
            elif has_room and not fault:
                try:
                    window.append(_Track(next(dialogues)))
                except Exception as error:  # The end, or bad input: earlier results come first.
                    fault = error
                else:
                    self.advance(window[-1], None)
            elif window:
                for ticket, reply in self.session.collect():
                    self.deliver(self.sent.pop(ticket), reply)
            elif fault and not isinstance(fault, StopIteration):
                raise fault
            else:
                return

    def advance(self, track: _Track, replies: list[Reply] | None) -> None:
        while requests := track.advance(replies):
            track.replies = [self.ask(request, track, at) for at, request in enumerate(requests)]
            if None in track.replies:
                return
            replies = track.replies

    def ask(self, request: Request, track: _Track, place: int) -> Reply | None:
        """The cached reply; or None, with the call queued."""
        request = replace(request, max_tokens=request.max_tokens or self.llm.max_tokens)
        key = request_key(self.llm.model.identity, request)
        if self.llm.cache and (reply := self.llm.cache.get(key)):
            return reply
        if key not in self.waiting:
            self.queued.append((key, request))
        self.waiting.setdefault(key, []).append((track, place))
        return None

    def deliver(self, key: str, reply: Reply) -> None:
        if self.llm.cache and reply.finish != "error":
            self.llm.cache.put(key, reply)
        for track, place in self.waiting.pop(key):
            track.replies[place] = reply
            if None not in track.replies:
                self.advance(track, track.replies)
