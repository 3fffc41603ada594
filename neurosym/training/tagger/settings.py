"""What a tagger recipe may say."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    """recipes/mathdb-tagger.toml explains each setting."""

    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    learning_rates: tuple[float, ...] = (1e-4,)
    seeds: tuple[int, ...] = (0,)
    folds: int = 5
    test_folds: tuple[int, ...] = (1,)
    dev_every: int = 10
    head_learning_rate: float = 3e-3
    weight_decay: float = 0.01
    warmup: float = 0.1
    dropout: float = 0.1
    epochs: int = 5
    patience: int = 3
    instances: int = 2
    batch_size: int = 6
