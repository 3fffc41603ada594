"""One model folder at work: loaded when first needed, and judged by its own calibration."""

from __future__ import annotations

import threading
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.neural.network import Network, shared_network
from neurosym.parsers.neural.parser import read_passages, screen_size
from neurosym.parsers.parse import Parse
from neurosym.solvers.ranking.verdict import Judge
from neurosym.solvers.solution import Solution, Status


class Reader:
    """It takes only texts that have passed screening."""

    def __init__(
        self, folder: ModelFolder, threshold: float | None, backend: str, expectations: bool
    ) -> None:
        self.folder = folder
        if threshold is None:
            threshold = folder.config.get("threshold", 1.0)
        self._judge = Judge(folder.config.get("calibration", {}), threshold, backend, expectations)
        self._lock = threading.Lock()
        self._loaded: Any = None

    def solve(self, texts: list[str]) -> list[Solution]:
        network = self.network()
        refusals = [screen_size(network, text) for text in texts]
        readable = [text for text, refusal in zip(texts, refusals, strict=True) if not refusal]
        passages = iter(read_passages(network, readable))
        return [
            refused(text, refusal) if refusal else self._judge.decide(next(passages))
            for text, refusal in zip(texts, refusals, strict=True)
        ]

    def parse(self, text: str) -> Parse:
        if self.folder.is_tagger:
            return self._model().parse(text)
        [solution] = self.solve([text])
        if solution.parse is None:
            raise NeurosymError(solution.reason)
        return solution.parse

    def network(self) -> Network:
        if self.folder.is_tagger:
            raise NeurosymError(
                f"{self.folder.path} is a discourse tagger: it can parse, but not solve"
            )
        return self._model()

    def _model(self) -> Any:
        with self._lock:
            if self._loaded is None and self.folder.is_tagger:
                from neurosym.mathdb.tagger.runtime import DiscourseTagger

                self._loaded = DiscourseTagger(self.folder.path)
            elif self._loaded is None:
                self._loaded = shared_network(self.folder)
            return self._loaded


def refused(text: str, refusal: tuple[str, str]) -> Solution:
    return Solution(Status(refusal[0]), question=text, reason=refusal[1])
