"""A trained parser on disk; docs/training.md describes the folder."""

from __future__ import annotations

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.lang.language import Language
from neurosym.lang.registry import CODES, get_language

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parents[1] / "models" / "english"

CONFIG = "config.json"
TOKENIZER = "tokenizer.json"
EMBEDDINGS = "embeddings.npy"
EMBEDDING_SCALES = "embedding_scales.npy"
ENCODER = "encoder.onnx"
DECODER = "decoder.onnx"
FINGERPRINTS = "fingerprints.txt"
CARD = "README.md"

_FILES = (TOKENIZER, EMBEDDINGS, EMBEDDING_SCALES, ENCODER, DECODER, FINGERPRINTS)
_KEYS = ("encoder", "width", "matching", "vocabulary", "calibration", "threshold")


class ModelFolder:
    """Reads the config at once, so that a wrong path is reported before any work."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = SHIPPED if path is None else Path(path).absolute()
        self.config = self._read_config()
        if self.is_tagger:
            return
        if self.config.get("format_version") != FORMAT_VERSION:
            raise NeurosymError(
                f"the model in {self.path} has format version {self.config.get('format_version')},"
                f" and this release reads {FORMAT_VERSION}: upgrade neurosym-mwp"
            )
        if self.config.get("language", "en") not in CODES:
            raise NeurosymError(
                f"the model in {self.path} reads the language {self.config['language']!r},"
                " which this release does not: upgrade neurosym-mwp"
            )
        lacking = [name for name in _FILES if not (self.path / name).is_file()]
        lacking += [f"'{key}' in {CONFIG}" for key in _KEYS if key not in self.config]
        if lacking:
            raise self.damaged(f"it lacks {', '.join(lacking)}")

    @classmethod
    def shipped(cls, language: Language) -> ModelFolder:
        return cls(language.model_folder)

    @property
    def language(self) -> Language:
        return get_language(self.config.get("language", "en"))

    @property
    def is_tagger(self) -> bool:
        """A discourse tagger marks clauses and senses, and cannot solve."""
        return self.config.get("kind") == "tagger"

    @cached_property
    def fingerprints(self) -> frozenset[str]:
        return frozenset((self.path / FINGERPRINTS).read_text(encoding="utf-8").split())

    def damaged(self, cause: object) -> NeurosymError:
        return NeurosymError(
            f"the model in {self.path} is damaged ({cause}): copy or export it again"
        )

    def _read_config(self) -> dict[str, Any]:
        try:
            config = json.loads((self.path / CONFIG).read_bytes())
        except OSError:
            raise NeurosymError(
                f"{self.path} is not a model folder: it has no readable {CONFIG}."
                " Give the folder that `neurosym train` wrote"
            ) from None
        except ValueError as error:
            raise self.damaged(f"{CONFIG}: {error}") from None
        if not isinstance(config, dict) or config.get("kind") not in ("parser", "tagger"):
            raise NeurosymError(f"{self.path} holds a model that `neurosym train` did not write")
        return config
