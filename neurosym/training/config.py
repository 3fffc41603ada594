"""A training recipe, as docs/training.md describes it."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, field, fields
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, TypeVar

from neurosym.errors import NeurosymError
from neurosym.lang.language import Language
from neurosym.lang.registry import get_language

Settings = TypeVar("Settings", "Source", "Recipe")

SOURCE_KINDS = ("problems", "corpus", "stories", "world")
OPTIMISERS = ("soap", "adamw")
ACCELERATORS = ("auto", "cpu", "gpu", "cuda", "mps", "tpu")
_TYPES = {"int": (int,), "float": (int, float), "str": (str,), "bool": (bool,)}


@dataclass(frozen=True)
class Source:
    """Where examples come from, and how often. With no `path`, stories are the shipped ones."""

    kind: str = "problems"
    path: str = ""
    files: str = ""
    weight: float = 1.0
    missing: float = 0.0
    credit: str = ""

    def location(self, data: Path, language: Language) -> Path:
        shipped = Path(__file__).parent / self.kind / language.name.lower()
        return data / self.path if self.path else shipped

    def paths(self, data: Path, language: Language) -> list[Path]:
        """The source's file, or those in its folder that match `files`."""
        path = self.location(data, language)
        pattern = self.files or ("*.txt" if self.kind == "stories" else "*.jsonl")
        if not path.is_dir():
            return [path]
        return sorted(file for file in path.iterdir() if fnmatch(file.name, pattern))


@dataclass(frozen=True)
class Recipe:
    sources: list[Source]
    dev: list[str] = field(default_factory=list)
    dev_every: int = 1
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    start_from: str = ""
    width: int = 256
    matching: bool = True
    augment: bool = True
    seed: int = 0
    epochs: int = 10
    steps_per_epoch: int = 100
    batch_size: int = 48
    encoder_rate: float = 1.5e-4
    decoder_rate: float = 8e-4
    warmup: float = 0.03
    decay: float = 0.6
    threshold: float = 0.85
    int8: bool = True
    accelerator: str = "auto"
    devices: int = 1
    nodes: int = 1
    language: str = "en"
    layers: int = 0
    prune_vocabulary: bool = False
    decoder_from: str = ""
    optimiser: str = "soap"
    minutes: float = 0.0


def read_config(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise NeurosymError(f"cannot read the config {path}: {error.strerror}") from None
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise NeurosymError(f"{path} is not valid TOML: {error}") from None


def make_recipe(config: dict[str, Any]) -> Recipe:
    tables = config.get("sources")
    if not (isinstance(tables, list) and tables and all(isinstance(t, dict) for t in tables)):
        raise NeurosymError("the config needs at least one [[sources]] table")
    sources = [_settings(Source, table) for table in tables]
    for source in sources:
        if source.kind not in SOURCE_KINDS:
            raise NeurosymError(f"a source's kind is one of {', '.join(SOURCE_KINDS)}")
        if source.kind == "problems" and not source.path:
            raise NeurosymError("a source of problems needs a path")
    recipe = _settings(Recipe, {**config, "sources": sources})
    for name in ("epochs", "steps_per_epoch", "batch_size", "dev_every", "devices", "nodes"):
        if getattr(recipe, name) < 1:
            raise NeurosymError(f"the setting '{name}' must be at least 1")
    if recipe.accelerator not in ACCELERATORS:
        raise NeurosymError(f"the setting 'accelerator' is one of {', '.join(ACCELERATORS)}")
    if get_language(recipe.language).code != "en" and any(s.kind == "world" for s in sources):
        raise NeurosymError("a source of the kind 'world' is English: use 'stories'")
    if recipe.optimiser not in OPTIMISERS:
        raise NeurosymError(f"the setting 'optimiser' is one of {', '.join(OPTIMISERS)}")
    if recipe.threshold > 1:
        raise NeurosymError("the setting 'threshold' is a confidence from 0 to 1")
    if not all(isinstance(name, str) for name in recipe.dev):
        raise NeurosymError("the setting 'dev' must be a list of file names")
    if not any(source.weight for source in sources):
        raise NeurosymError("give at least one source a weight above 0")
    if not recipe.width or recipe.width % 8:
        raise NeurosymError("the setting 'width' must be a multiple of 8")
    return recipe


def _settings(kind: type[Settings], table: dict[str, Any]) -> Settings:
    known = {setting.name: setting for setting in fields(kind)}
    for name, value in table.items():
        if name not in known:
            raise NeurosymError(f"'{name}' is not a setting; use one of {', '.join(known)}")
        wanted = str(known[name].type)
        if type(value) not in _TYPES.get(wanted, (list,)):
            raise NeurosymError(f"the setting '{name}' must be of type {wanted}, not {value!r}")
        if isinstance(value, int | float) and value < 0:
            raise NeurosymError(f"the setting '{name}' cannot be negative")
    return kind(**table)
