"""The worked examples that prompts show, and the five ways of choosing among them."""

from __future__ import annotations

import random
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from neurosym.lang.language import Language
from neurosym.lang.registry import DEFAULT, get_language

CHOICES = ("fixed", "proportional", "inverse", "random", "category")
# DMath's categories, with their problems among the 1,031 that the parser trains on.
_SIZES = {
    "arithmetic": 349,
    "comparison": 195,
    "correspondence": 171,
    "geometry": 162,
    "possibility": 154,
}


@dataclass(frozen=True)
class Demonstration:
    """One problem, worked for every method, in one language."""

    category: str
    clauses: list[str]
    steps: list[str]
    answer: str
    graph: str
    python: str
    senses: list[str] = field(default_factory=list)
    frames: list[str] = field(default_factory=list)

    @property
    def question(self) -> str:
        return " ".join(self.clauses)


def read_words(language: Language, name: str) -> dict[str, Any]:
    """A table from the language's folder. One that has none is prompted in English."""
    path = language.folder / name
    path = path if path.exists() else get_language(DEFAULT).folder / name
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def all_demonstrations(language: Language) -> list[Demonstration]:
    text = (files(__package__) / "demonstrations.toml").read_text(encoding="utf-8")
    words, examples = read_words(language, "demonstrations.toml"), []
    for name, worked in tomllib.loads(text).items():
        labels = words[name].pop("labels", {})
        for key in ("answer", "graph", "python"):
            worked[key] = worked[key].strip()
            for english, own in labels.items():
                worked[key] = worked[key].replace(english, own)
        examples.append(Demonstration(name.partition("-")[0], **words[name], **worked))
    return examples


def choose_demonstrations(
    language: Language, choice: str, shots: int, category: str | None = None, seed: int = 0
) -> list[Demonstration]:
    """At most `shots` examples. They depend only on the problem's language and category.

    So prompts share their opening, which servers compute only once.
    """
    pool = list(all_demonstrations(language))
    if choice == "fixed":
        return [example for example in pool if example.category == "arithmetic"][:shots]
    random.Random(seed).shuffle(pool)
    own = (category or "").lower().partition(" ")[0]
    if choice == "category" and own in _SIZES:
        return [example for example in pool if example.category == own][:shots]
    if choice in ("random", "category"):
        return pool[:shots]

    # Sainte-Laguë's method: each place goes to the category furthest below its share.
    weights = {name: 1 / size if choice == "inverse" else size for name, size in _SIZES.items()}
    taken = dict.fromkeys(_SIZES, 0)
    claims = []
    for example in pool:
        claims.append(weights[example.category] / (2 * taken[example.category] + 1))
        taken[example.category] += 1
    places = sorted(range(len(pool)), key=lambda place: -claims[place])[:shots]
    return [pool[place] for place in sorted(places)]
