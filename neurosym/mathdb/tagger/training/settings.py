"""What a tagger recipe may say."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool
from pydantic.dataclasses import dataclass

from neurosym.errors import NeurosymError
from neurosym.training.config import CHECKED, Amount, Count, Name, Positive, Share

Item = TypeVar("Item")
Each = Annotated[
    tuple[Item, ...],
    BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given]),
    AfterValidator(lambda items: tuple(dict.fromkeys(items))),
]
Some = Annotated[Each[Item], Field(min_length=1)]


@dataclass(frozen=True, config=CHECKED)
class Settings:
    """recipes/mathdb-tagger.toml explains each setting."""

    files: Some[Name] = ("mathdb/Math-DB-Annotations.xlsx",)
    encoder: Name = "sentence-transformers/all-MiniLM-L6-v2"
    dev_every: Count = 5
    folds: Positive = 4
    test_folds: Each[Count] = (1,)
    test_instances: Count = 10
    train_on_dev: StrictBool = False
    learning_rates: Some[Amount] = (2e-4,)
    seeds: Some[Count] = (0,)
    epochs: Positive = 3
    patience: Count = 3
    instances: Positive = 2
    batch_size: Positive = 6
    head_learning_rate: Amount = 2e-3
    weight_decay: Amount = 0.01
    warmup: Share = 0.1
    dropout: Share = 0.1
    encoder_dropout: StrictBool = False
    frozen_layers: Count = 3
    cue_strength: Annotated[Amount, Field(gt=0)] = 0.3
    cue_balance: Share = 0.45
    network_share: Share = 0.3

    def __post_init__(self) -> None:
        if not all(1 <= fold <= self.folds for fold in self.test_folds):
            raise NeurosymError(f"'test_folds' are numbered from 1 to 'folds' ({self.folds})")
        if len(self.learning_rates) > 1 and (self.train_on_dev or not self.dev_every):
            raise NeurosymError(
                "choosing among 'learning_rates' needs a dev set;"
                " set 'dev_every' above 0 and 'train_on_dev' to false"
            )
