"""The folder that a training run writes into, and resumes from."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

from neurosym.ir.errors import NeurosymError
from neurosym.parsers.model_folder import CARD, CONFIG
from neurosym.training.config import Recipe

CHECKPOINT = "checkpoint.safetensors"
LOGS = "logs"

_DIGEST = "recipe.sha256"
# These may change between a run and its resumption.
_FREE = ("epochs", "dev", "dev_every", "threshold", "int8", "accelerator", "devices", "nodes")


def prepare_output(output: Path, recipe: Recipe, data: Path) -> None:
    """Refuses a folder with the user's own README.md or config.json, or with another run."""
    note, digest = output / LOGS / _DIGEST, _digest(recipe, data)
    try:
        if (output / CHECKPOINT).exists() and (output / LOGS).exists():
            # Resuming a finished run trains nothing, so its old weights would pass for new ones.
            if note.exists() and note.read_bytes() != digest:
                raise NeurosymError(
                    f"{output} holds a run of other settings or data: pick another --output"
                )
            return
        for name in (CARD, CONFIG):
            if (output / name).exists():
                raise NeurosymError(
                    f"training would overwrite {output / name}: pick another --output"
                )
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(digest)
    except OSError as error:
        raise NeurosymError(f"cannot make the folder {output}: {error.strerror}") from None


def _digest(recipe: Recipe, data: Path) -> bytes:
    settings = {name: value for name, value in vars(recipe).items() if name not in _FREE}
    settings["sources"] = [replace(source, credit="") for source in recipe.sources]
    digest = hashlib.sha256(repr(settings).encode())
    for source in (source for source in recipe.sources if source.path):
        path = data / source.path
        inside = (file for file in path.glob("*") if fnmatch(file.name, source.files))
        for file in sorted(inside) if path.is_dir() else [path]:
            with suppress(OSError):  # The source's own reader reports it.
                digest.update(file.read_bytes())
    return digest.hexdigest().encode()
