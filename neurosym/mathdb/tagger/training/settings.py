"""What a tagger recipe may say."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.training.config import read_config

_TYPES = {"int": (int,), "float": (int, float), "str": (str,), "bool": (bool,)}
_ABOVE_ZERO = (
    *("files", "learning_rates", "seeds", "epochs", "instances", "batch_size", "folds"),
    "cue_strength",
)
_SHARES = ("warmup", "dropout", "cue_balance", "network_share")


@dataclass(frozen=True)
class Settings:
    """recipes/mathdb-tagger.toml explains each setting."""

    files: tuple[str, ...] = ("mathdb/Math-DB-Annotations.xlsx",)
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    dev_every: int = 5
    folds: int = 4
    test_folds: tuple[int, ...] = (1,)
    test_instances: int = 10
    train_on_dev: bool = False
    learning_rates: tuple[float, ...] = (2e-4,)
    seeds: tuple[int, ...] = (0,)
    epochs: int = 3
    patience: int = 3
    instances: int = 2
    batch_size: int = 6
    head_learning_rate: float = 2e-3
    weight_decay: float = 0.01
    warmup: float = 0.1
    dropout: float = 0.1
    encoder_dropout: bool = False
    frozen_layers: int = 3
    cue_strength: float = 0.3
    cue_balance: float = 0.45
    network_share: float = 0.3


def read_settings(path: Path) -> Settings:
    config = {name: value for name, value in read_config(path).items() if name != "task"}
    try:
        settings = Settings(**{name: _checked(name, value) for name, value in config.items()})
        _check_together(settings)
    except NeurosymError as error:
        raise NeurosymError(f"{path}: {error}.") from None
    return settings


def _checked(name: str, value: Any) -> Any:
    kinds = {setting.name: str(setting.type) for setting in fields(Settings)}
    if name not in kinds:
        raise NeurosymError(f"'{name}' is not a setting; use one of {', '.join(kinds)}")
    is_list = kinds[name].startswith("tuple")
    kind = kinds[name].removeprefix("tuple[").removesuffix(", ...]")
    items = value if is_list and isinstance(value, list) else [value]
    for item in items:
        if type(item) not in _TYPES[kind]:
            raise NeurosymError(f"'{name}' takes values of type {kind}, not {item!r}")
        if kind in ("int", "float") and not (math.isfinite(item) and 0 <= item < 2**32):
            raise NeurosymError(f"'{name}' cannot be {item}")
    if name in _ABOVE_ZERO and not value:
        raise NeurosymError(f"'{name}' cannot be {value!r}")
    if name in _SHARES and value > 1:
        raise NeurosymError(f"'{name}' is a share, from 0 to 1")
    return tuple(dict.fromkeys(items)) if is_list else value


def _check_together(settings: Settings) -> None:
    if not all(1 <= fold <= settings.folds for fold in settings.test_folds):
        raise NeurosymError(f"'test_folds' are numbered from 1 to 'folds' ({settings.folds})")
    if len(settings.learning_rates) > 1 and (settings.train_on_dev or not settings.dev_every):
        raise NeurosymError(
            "choosing among 'learning_rates' needs a dev set;"
            " set 'dev_every' above 0 and 'train_on_dev' to false"
        )
