"""What can be compared: the parser, a way of asking a model, or the one backed by the other."""

from __future__ import annotations

from dataclasses import dataclass

from neurosym.errors import NeurosymError, UnknownMethodError
from neurosym.llm.methods import Method

REPLAY = "replay"


@dataclass(frozen=True)
class System:
    """`asks` is a method, REPLAY for recorded replies, or None for the parser alone."""

    name: str
    parses_first: bool
    asks: Method | str | None

    @staticmethod
    def named(written: str, fallback: str) -> System:
        """`fallback` is the method that the system of that name falls back on."""
        name = f"parser+{fallback}" if written == "fallback" else written
        if name == "parser":
            return System(written, True, None)
        asked = name.removeprefix("parser+")
        try:
            return System(written, asked != name, asked if asked == REPLAY else Method.named(asked))
        except UnknownMethodError as error:
            raise NeurosymError(f"{error}, parser, replay, fallback or parser+METHOD") from None

    @property
    def method(self) -> Method | None:
        return self.asks if isinstance(self.asks, Method) else None

    @property
    def needs_gold_labels(self) -> bool:
        return self.method is not None and self.method.gold_labels

    @property
    def needs_parser(self) -> bool:
        predicts_labels = self.method is not None and self.method.needs_labels
        return self.parses_first or (predicts_labels and not self.needs_gold_labels)
