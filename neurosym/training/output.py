"""The folder that a training run writes into, and resumes from."""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.parsers.neural.model_folder import CARD, CONFIG
from neurosym.training.config import Recipe

CHECKPOINT = "checkpoint.safetensors"
LOGS = "logs"

_NOTE = "recipe.json"
# These may change whenever a run resumes.
_FREE = ("epochs", "dev", "dev_every", "threshold", "int8", "accelerator", "devices", "nodes")
# These may change when more epochs are added.
_STAGED = ("sources", "warmup", "decay")


def prepare_output(output: Path, recipe: Recipe, data: Path) -> None:
    """Refuses a folder with the user's own README.md or config.json, or with another run."""
    note = output / LOGS / _NOTE
    fixed = {name: value for name, value in vars(recipe).items() if name not in _FREE + _STAGED}
    # A run from an earlier release has no note of the settings added since.
    defaults = {name: getattr(Recipe, name) for name in fixed}
    now: dict[str, Any] = {
        "epochs": recipe.epochs,
        "fixed": fixed,
        "stage": _stage_digest(recipe, data),
    }
    try:
        if (output / CHECKPOINT).exists() and (output / LOGS).exists():
            before = json.loads(note.read_bytes()) if note.exists() else now
            # Resuming a finished run trains nothing, so its old weights would pass for new ones.
            goes_on = before["stage"] == now["stage"] or recipe.epochs > before["epochs"]
            if defaults | before["fixed"] != fixed or not goes_on:
                raise NeurosymError(
                    f"{output} holds a run of other settings or data: pick another --output"
                )
        elif taken := [name for name in (CARD, CONFIG) if (output / name).exists()]:
            raise NeurosymError(
                f"training would overwrite {output / taken[0]}: pick another --output"
            )
        note.parent.mkdir(parents=True, exist_ok=True)
        # Each process of a run comes through here, and none may see half a note.
        partial = note.with_suffix(f".{os.getpid()}")
        partial.write_text(json.dumps(now), encoding="utf-8")
        partial.replace(note)
    except OSError as error:
        raise NeurosymError(f"cannot make the folder {output}: {error.strerror}") from None


def _stage_digest(recipe: Recipe, data: Path) -> str:
    sources = [replace(source, credit="") for source in recipe.sources]
    digest = hashlib.sha256(repr((sources, recipe.warmup, recipe.decay)).encode())
    for source in (source for source in recipe.sources if source.path):
        path = data / source.path
        inside = (file for file in path.glob("*") if fnmatch(file.name, source.files))
        for file in sorted(inside) if path.is_dir() else [path]:
            with suppress(OSError):  # The source's own reader reports it.
                digest.update(file.read_bytes())
    return digest.hexdigest()
