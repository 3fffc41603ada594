"""A training recipe, as docs/training.md describes it."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import field, fields
from fnmatch import fnmatch
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, ConfigDict, Field, StrictBool, ValidationError
from pydantic.dataclasses import dataclass

from neurosym.errors import NeurosymError
from neurosym.lang.language import Language
from neurosym.lang.registry import DEFAULT, get_language
from neurosym.lang.training import Cues

Settings = TypeVar("Settings")

CHECKED = ConfigDict(extra="forbid", allow_inf_nan=False)
Count = Annotated[int, Field(strict=True, ge=0, lt=2**32)]
Positive = Annotated[int, Field(strict=True, ge=1, lt=2**32)]
Amount = Annotated[float, Field(strict=True, ge=0)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Name = Annotated[str, BeforeValidator(lambda v: os.fspath(v) if isinstance(v, os.PathLike) else v)]


@dataclass(frozen=True, config=CHECKED)
class Source:
    """Where examples come from, and how often. With no `path`, they are the shipped ones."""

    kind: Literal["problems", "corpus", "stories", "world"] = "problems"
    path: Name = ""
    files: str = ""
    weight: Count | Amount = 1.0
    missing: Share = 0.0
    credit: str = ""
    # A run's digest is of the `repr`, which must stay as the first release wrote it.
    search: StrictBool = field(default=True, repr=False)

    def __post_init__(self) -> None:
        if self.kind == "problems" and not self.path:
            raise NeurosymError("a source of problems needs a path")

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


@dataclass(frozen=True, config=CHECKED)
class Recipe:
    sources: list[Source]
    dev: list[Name] = field(default_factory=list)
    dev_every: Positive = 1
    encoder: Name = "sentence-transformers/all-MiniLM-L6-v2"
    start_from: Name = ""
    width: Annotated[Positive, Field(multiple_of=8)] = 256
    matching: StrictBool = True
    augment: StrictBool = True
    seed: Count = 0
    epochs: Positive = 10
    steps_per_epoch: Positive = 100
    batch_size: Positive = 48
    encoder_rate: Amount = 1.5e-4
    decoder_rate: Amount = 8e-4
    warmup: Share = 0.03
    decay: Amount = 0.6
    threshold: Share = 0.85
    int8: StrictBool = True
    accelerator: Literal["auto", "cpu", "gpu", "cuda", "mps", "tpu"] = "auto"
    devices: Positive = 1
    nodes: Positive = 1
    language: str = DEFAULT
    layers: Count = 0
    prune_vocabulary: StrictBool = False
    decoder_from: Name = ""
    optimiser: Literal["soap", "adamw"] = "soap"
    minutes: Amount = 0.0
    dropout: Annotated[Share, Field(lt=1)] = 0.0


def read_config(recipe: str | os.PathLike[str] | Mapping[str, Any]) -> dict[str, Any]:
    if isinstance(recipe, Mapping):
        return dict(recipe)
    try:
        return tomllib.loads(Path(recipe).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise NeurosymError(f"cannot read the config {recipe}: {error.strerror}") from None
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise NeurosymError(f"{recipe} is not valid TOML: {error}") from None


def data_folder(recipe: str | os.PathLike[str] | Mapping[str, Any], data: Any) -> Path:
    """What a recipe's paths start from."""
    return Path(data or ("" if isinstance(recipe, Mapping) else Path(recipe).parent))


def checked(kind: type[Settings], config: Mapping[str, Any]) -> Settings:
    """The settings of a parser or a tagger, or an error that names one that is wrong."""
    try:
        return kind(**{name: value for name, value in config.items() if name != "task"})
    except ValidationError as error:
        fault = error.errors()[-1]
    path = [str(part) for part in fault["loc"] if str(part).isidentifier()]
    if fault["type"] == "unexpected_keyword_argument":
        table: Any = Source if path[0] == "sources" else kind
        known = ", ".join(setting.name for setting in fields(table))
        raise NeurosymError(f"'{path[-1]}' is not a setting; use one of {known}")
    raise NeurosymError(f"the setting '{path[-1]}' cannot be {fault['input']!r}: {fault['msg']}")


def make_recipe(config: Mapping[str, Any]) -> Recipe:
    if not config.get("sources"):
        raise NeurosymError("the config needs at least one [[sources]] table")
    recipe = checked(Recipe, config)
    has_world = get_language(recipe.language).part(Cues).has_world
    if not has_world and any(source.kind == "world" for source in recipe.sources):
        raise NeurosymError("a source of the kind 'world' is English: use 'stories'")
    if not any(source.weight for source in recipe.sources):
        raise NeurosymError("give at least one source a weight above 0")
    return recipe
