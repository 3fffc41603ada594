"""Lightning checkpoints as safetensors, so that resuming unpickles nothing."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from pytorch_lightning.plugins.io import CheckpointIO
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from neurosym.errors import NeurosymError

FORMAT_VERSION = "1"


class SafeCheckpoints(CheckpointIO):
    def save_checkpoint(
        self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None
    ) -> None:
        tensors: dict[str, Tensor] = {}
        outline = json.dumps(_flatten(checkpoint, tensors))
        # A kill during the write leaves the last checkpoint whole.
        partial = Path(f"{path}.partial")
        partial.parent.mkdir(parents=True, exist_ok=True)
        save_file(tensors, partial, {"format_version": FORMAT_VERSION, "outline": outline})
        partial.replace(path)

    def load_checkpoint(
        self, path: Any, map_location: Any = None, weights_only: bool | None = None
    ) -> dict[str, Any]:
        try:
            with safe_open(path, "pt") as file:
                return _restore(json.loads(file.metadata()["outline"]), file)
        except (SafetensorError, KeyError, TypeError, ValueError) as error:
            raise NeurosymError(
                f"{path} is not a readable checkpoint ({error}); move it away to start afresh"
            ) from None

    def remove_checkpoint(self, path: Any) -> None:
        Path(path).unlink(missing_ok=True)


def _flatten(item: Any, tensors: dict[str, Tensor]) -> Any:
    if isinstance(item, Tensor):
        name = str(len(tensors))
        tensors[name] = item.detach().cpu().contiguous().clone()
        return {"tensor": name}
    if isinstance(item, dict):
        return {"pairs": [[key, _flatten(value, tensors)] for key, value in item.items()]}
    if isinstance(item, list | tuple):
        return [_flatten(value, tensors) for value in item]
    return item


def _restore(item: Any, file: Any) -> Any:
    if isinstance(item, list):
        return [_restore(value, file) for value in item]
    if not isinstance(item, dict):
        return item
    if "tensor" in item:
        return file.get_tensor(item["tensor"]).clone()
    return {key: _restore(value, file) for key, value in item["pairs"]}
