"""Which language model to ask, and how."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Literal

from neurosym.errors import NeurosymError

_LEAST = {"concurrency": 1, "max_tokens": 1, "retries": 0, "repairs": 0, "shots": 1, "seed": 0}
_HUB_NAME = re.compile(r"[\w.-]+/[\w.-]+")


@dataclass(frozen=True)
class LlmSettings:
    """A language model and the options for asking it. Give one as `Solver(llm=…)`.

    `llm` is a name, or a function `f(messages, **options) -> str`. Options left as None take the
    default for that kind of model; docs/llm.md lists them. `label` names a function in the cache.
    """

    llm: str | Callable[..., str]
    base_url: str | None = field(default=None, repr=False)
    cache: str | os.PathLike[str] | None = None
    concurrency: int | None = None
    max_tokens: int | None = None
    timeout: float = 120.0
    retries: int = 2
    repairs: int = 2
    shots: int | None = None
    seed: int = 0
    label: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.llm) and not (isinstance(self.llm, str) and self.locate()[1]):
            raise NeurosymError(
                f"{self.llm!r} does not name a language model: give a name such as gpt-4o-mini "
                "or hf:HuggingFaceTB/SmolLM2-1.7B-Instruct, or a function of the messages"
            )
        for name, least in _LEAST.items():
            value = getattr(self, name)
            is_default = value is None and name in ("concurrency", "max_tokens", "shots")
            if not is_default and (type(value) is not int or value < least):
                raise NeurosymError(f"{name} must be a whole number from {least} up, not {value!r}")
        if not (isinstance(self.timeout, int | float) and 0 < self.timeout < 1e6):
            raise NeurosymError(f"timeout must be a number of seconds, not {self.timeout!r}")
        if callable(self.llm) and self.cache and not self.label:
            raise NeurosymError("to cache a function's replies, give it a label to keep them under")

    def locate(self) -> tuple[Literal["function", "endpoint", "local"], str]:
        """Where the model runs, and its name there."""
        if callable(self.llm):
            return "function", self.label or "function"
        name = self.llm.strip()
        prefix, colon, rest = name.partition(":")
        if colon and prefix in ("openai", "hf"):
            return "endpoint" if prefix == "openai" else "local", rest.strip()
        # A server may call its model by a hub name or a path, so a named server comes first.
        if self.server_url:
            return "endpoint", name
        is_path = name.startswith((".", "/", "~")) or os.path.isdir(name)
        return "local" if is_path or _HUB_NAME.fullmatch(name) else "endpoint", name

    @property
    def server_url(self) -> str | None:
        return self.base_url or os.environ.get("OPENAI_BASE_URL") or None


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise NeurosymError(
            f'{purpose} needs an extra: in the project, run pip install ".[{extra}]"'
        )
