"""One way to split words into the encoder's pieces, for tokenizers 0.x and 1.x alike."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import Any

from tokenizers import Tokenizer

_UNPADDED = '"truncation":null,"padding":null'


def unpadded(definition: str) -> str:
    """Rewriting takes a twentieth of the cold start, so a model is exported with it done."""
    if _UNPADDED in definition[:100]:
        return definition
    settings = {**json.loads(definition), "padding": None, "truncation": None}
    return json.dumps(settings, ensure_ascii=False, separators=(",", ":"))


def load_tokenizer(definition: str) -> Any:
    """An object with `encode`, from the text of a tokenizer.json, that never pads or cuts."""
    tokenizer: Any = Tokenizer.from_str(unpadded(definition))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


class WordPieces:
    def __init__(self, definition: str) -> None:
        self.definition = definition
        self._tokenizer = load_tokenizer(definition)
        self.opening, self.closing = self._tokenizer.encode("").ids
        self.split = lru_cache(maxsize=50_000)(self._split)

    def _split(self, word: str) -> tuple[int, ...]:
        """At least one piece, so that every word can be pointed at."""
        return tuple(self._tokenizer.encode(word).ids[1:-1]) or self.split("-")
