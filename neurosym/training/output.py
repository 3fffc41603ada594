"""The folder that a training run writes into, and resumes from."""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.files.atomic import write_whole
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.model_folder import CARD, CONFIG
from neurosym.training.config import Recipe

CHECKPOINT = "checkpoint.safetensors"
LOGS = "logs"
CACHE = "logs/derivations"

_NOTE = "recipe.json"
# These may change whenever a run resumes.
_FREE = (
    "epochs",
    "dev",
    "dev_every",
    "threshold",
    "int8",
    "accelerator",
    "devices",
    "nodes",
    "minutes",
)
# These may change when more epochs are added.
_STAGED = ("sources", "warmup", "decay")


def prepare_output(output: Path, recipe: Recipe, data: Path) -> None:
    """Refuses a folder with the user's own README.md or config.json, or with another run."""
    note = output / LOGS / _NOTE
    fixed = {name: value for name, value in vars(recipe).items() if name not in _FREE + _STAGED}
    # A run from an earlier release has no note of the settings added since.
    defaults = {name: getattr(Recipe([]), name) for name in fixed}
    now: dict[str, Any] = {
        "epochs": recipe.epochs,
        "minutes": recipe.minutes,
        "fixed": fixed,
        "stage": _stage_digest(recipe, data),
    }
    try:
        if (output / CHECKPOINT).exists() and (output / LOGS).exists():
            before = json.loads(note.read_bytes()) if note.exists() else now
            # Resuming a finished run trains nothing, so its old weights would pass for new ones.
            length = "minutes" if recipe.minutes else "epochs"
            goes_on = before["stage"] == now["stage"] or now[length] > before.get(length, 0)
            if defaults | before["fixed"] != fixed or not goes_on:
                raise NeurosymError(
                    f"{output} holds a run of other settings or data: pick another --output"
                )
        else:
            refuse_taken(output)
        note.parent.mkdir(parents=True, exist_ok=True)
        write_whole(note, json.dumps(now))
    except OSError as error:
        raise NeurosymError(f"cannot make the folder {output}: {error.strerror}") from None


def refuse_taken(output: Path) -> None:
    if taken := [name for name in (CARD, CONFIG) if (output / name).exists()]:
        raise NeurosymError(f"training would overwrite {output / taken[0]}: pick another --output")


def _stage_digest(recipe: Recipe, data: Path) -> str:
    # A source's text is as the first release wrote it, so that a run of that release resumes.
    sources = [replace(s, credit="", files=s.files or "*.txt") for s in recipe.sources]
    digest = hashlib.sha256(repr((sources, recipe.warmup, recipe.decay)).encode())
    for source in (source for source in recipe.sources if source.path or source.kind == "corpus"):
        digest.update(b"" if source.search else b"no search")
        with suppress(OSError):  # The source's own reader reports it.
            for file in source.paths(data, get_language(recipe.language)):
                digest.update(file.read_bytes())
    return digest.hexdigest()
