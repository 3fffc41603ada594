"""Runs a training recipe, for a parser or for Math-DB's tagger."""

from __future__ import annotations

import os
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.training.config import data_folder, read_config

_NEEDED = ("torch", "pytorch_lightning", "transformers", "onnx", "onnxscript", "sklearn")


def train(
    recipe: str | os.PathLike[str] | Mapping[str, Any],
    output: str | os.PathLike[str],
    data: str | os.PathLike[str] | None = None,
) -> Path:
    """Trains as a TOML file or a mapping says, and gives the model's folder. A rerun resumes.

    The recipe's paths start from `data`, or else from its own folder or the current one.

    >>> import neurosym, tempfile
    >>> recipe = {"start_from": "shipped", "sources": [{"kind": "world"}], "encoder_rate": 1e-5}
    >>> brief = {"epochs": 1, "steps_per_epoch": 1, "batch_size": 2}
    >>> with tempfile.TemporaryDirectory() as folder:  # doctest: +ELLIPSIS
    ...     print("Training:")
    ...     solver = neurosym.Solver(neurosym.train(recipe | brief, folder))
    ...     print("Answer:", solver.solve("Ida had 9 figs and ate 4. How many are left?").answer)
    Training:...Answer: 5
    """
    config = read_config(recipe)
    require_libraries()
    task = config.get("task", "parser")
    if task == "tagger":
        from neurosym.mathdb.tagger.training.run import train_tagger

        train_tagger(config, data_folder(recipe, data), Path(output))
    elif task == "parser":
        from neurosym.training.run import train_parser

        train_parser(config, data_folder(recipe, data), Path(output))
    else:
        raise NeurosymError(f"the setting 'task' is parser or tagger, not {task!r}")
    return Path(output)


def require_libraries() -> None:
    if absent := [name for name in _NEEDED if find_spec(name) is None]:
        raise NeurosymError(
            f'training needs {absent[0]}: in the project, run pip install ".[train]"'
        )
