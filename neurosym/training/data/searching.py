"""Searches a file's problems that have only answers, and keeps what was found."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from neurosym.datasets.problems import Problem
from neurosym.parsers.neural.model_folder import ModelFolder
from neurosym.parsers.neural.network import Network
from neurosym.training.data.cache import cached_lines, pack
from neurosym.training.search.readings import credible, find_readings

UNLIKELY = "null"

_WEIGHTS = (".onnx", ".bin", ".npy", ".json")


def search_all(problems: Sequence[Problem], model: ModelFolder, cache: Path | None) -> list[str]:
    """Each one's packed derivations; `UNLIKELY` if none is credible, or "" if none was found."""

    def work(problems: Sequence[Problem]) -> list[str]:
        network, lines = Network(model), []
        for problem in tqdm(problems, "Searching for solutions", leave=False, disable=None):
            readings = find_readings(problem, network)
            lines.append(pack(credible(readings)) or (UNLIKELY if readings else ""))
        return lines

    files = sorted(path for path in model.path.iterdir() if path.suffix in _WEIGHTS)
    return cached_lines(problems, work, cache, files)
