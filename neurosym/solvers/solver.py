"""The pipeline: parse, compile, solve, and ask a language model when unsure."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from neurosym.ir.errors import NeurosymError
from neurosym.parsers.fingerprints import fingerprint
from neurosym.parsers.model_folder import ModelFolder
from neurosym.parsers.network import Network, shared_network
from neurosym.parsers.neural import read_passages, screen_size
from neurosym.parsers.parse import Parse
from neurosym.parsers.screening import screen, screen_language
from neurosym.solvers.batching import map_batches
from neurosym.solvers.graph_solver import BACKENDS
from neurosym.solvers.solution import Solution, Status
from neurosym.solvers.verdict import Judge

if TYPE_CHECKING:
    from neurosym.solvers.llm.settings import LlmSettings


class Solver:
    """Solves word problems. Threads may share one, and it pickles as its settings.

    `model` is a folder from `neurosym train`; the default is the shipped parser. `llm` is asked,
    by `method`, about what the parser does not solve (docs/llm.md). `backend` solves the chosen
    graph. `threshold` is the least confidence that counts as `solved`; the default is the model's
    own. `expectations=False` ranks readings without what their senses expect.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        llm: str | Callable[..., str] | LlmSettings | None = None,
        method: str = "cot",
        *,
        backend: str = "auto",
        threshold: float | None = None,
        expectations: bool = True,
    ) -> None:
        if backend not in BACKENDS:
            raise NeurosymError(f"there is no back end {backend!r}: use {', '.join(BACKENDS)}")
        if threshold is not None and not (isinstance(threshold, Real) and 0 <= threshold <= 1):
            raise NeurosymError(f"the threshold is a confidence from 0 to 1, not {threshold!r}")
        if not isinstance(model, str | PathLike | None):
            raise NeurosymError(f"the model is the path of a folder, not {type(model).__name__}")
        self._folder = ModelFolder(model)
        options: dict[str, Any] = {"backend": backend, "expectations": expectations}
        # A worker may have the shipped model at another path.
        path = None if model is None else self._folder.path
        self._remake = partial(type(self), path, llm, method, threshold=threshold, **options)
        config = self._folder.config
        if threshold is None:
            threshold = config.get("threshold", 1.0)
        self._judge = Judge(config.get("calibration", {}), threshold, **options)
        self._lock = threading.Lock()
        self._loaded: Any = None
        self._fallback = None
        if llm is not None:
            from neurosym.solvers.llm.fallback import Fallback

            self._fallback = Fallback(llm, method, self.parse)

    def solve(self, text: str) -> Solution:
        [solution] = self._solve_batch([text])
        return self._fallback.improve(solution) if self._fallback else solution

    def solve_many(self, texts: Iterable[str], *, threads: int | None = None) -> Iterator[Solution]:
        """The solutions in order, as they are needed. Each is what `solve` would give.

        `threads` defaults to one a core.
        """
        if isinstance(texts, str) or not isinstance(texts, Iterable):
            raise NeurosymError("solve_many takes a list of texts: for one text, use solve")
        if threads is not None and not (isinstance(threads, int) and threads > 0):
            raise NeurosymError(f"threads must be a whole number above 0, not {threads!r}")
        self._parser()  # A model that cannot solve is reported now, not at the first result.
        solutions = map_batches(self._solve_batch, map(_checked, texts), threads)
        return self._fallback.improve_many(solutions) if self._fallback else solutions

    def parse(self, text: str) -> Parse:
        """The clauses, and the senses of the reading that `solve` picks. It needs no question."""
        if refusal := screen_language(_checked(text)):
            raise NeurosymError(refusal[1])
        if self._folder.is_tagger:
            return self._model().parse(text)
        if refusal := screen_size(self._model(), text):
            raise NeurosymError(refusal[1])
        [passage] = read_passages(self._model(), [text])
        parse = self._judge.decide(passage).parse
        assert parse is not None
        return parse

    def was_trained_on(self, question: str) -> bool:
        """Whether this very problem, numbers included, was among the model's training data."""
        key = fingerprint(_checked(question))
        return not self._folder.is_tagger and key in self._folder.fingerprints

    def __reduce__(self) -> tuple[Callable[[], Solver], tuple[()]]:
        return self._remake, ()

    def _solve_batch(self, texts: list[str]) -> list[Solution]:
        network = self._parser()
        refusals = [screen(_checked(text)) or screen_size(network, text) for text in texts]
        readable = [text for text, refusal in zip(texts, refusals, strict=True) if not refusal]
        passages = iter(read_passages(network, readable))
        return [
            Solution(Status(refusal[0]), question=text, reason=refusal[1])
            if refusal
            else self._judge.decide(next(passages))
            for text, refusal in zip(texts, refusals, strict=True)
        ]

    def _parser(self) -> Network:
        if self._folder.is_tagger:
            raise NeurosymError(
                f"{self._folder.path} is a discourse tagger: it can parse, but not solve"
            )
        return self._model()

    def _model(self) -> Any:
        with self._lock:
            if self._loaded is None and self._folder.is_tagger:
                from neurosym.parsers.tagger import DiscourseTagger

                self._loaded = DiscourseTagger(self._folder.path)
            elif self._loaded is None:
                self._loaded = shared_network(self._folder)
            return self._loaded


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise NeurosymError(f"a problem must be a str, not {type(text).__name__}")
    return text
