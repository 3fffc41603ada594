"""The worked examples that prompts show, and the five ways of choosing among them."""

from __future__ import annotations

import random
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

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
    """One problem, worked for every method. Clauses and steps hold their text by language."""

    category: str
    clauses: list[dict[str, str]]
    steps: list[dict[str, str]]
    answer: str
    graph: str
    python: str
    korean_labels: dict[str, str] = field(default_factory=dict)

    def question(self, language: str) -> str:
        return " ".join(clause[language] for clause in self.clauses)

    def labels(self, language: str) -> list[tuple[str, str | None]]:
        return [(clause[language], clause.get("sense")) for clause in self.clauses]

    def translated(self, text: str, language: str) -> str:
        for english, korean in self.korean_labels.items() if language == "ko" else ():
            text = text.replace(english, korean)
        return text.strip()


@cache
def all_demonstrations() -> list[Demonstration]:
    text = (files(__package__) / "demonstrations.toml").read_text(encoding="utf-8")
    return [Demonstration(**entry) for entry in tomllib.loads(text)["problem"]]


def choose_demonstrations(
    choice: str, shots: int, category: str | None = None, seed: int = 0
) -> list[Demonstration]:
    """At most `shots` examples. They depend on the problem only through its category.

    So prompts share their opening, which servers and the in-process model compute only once.
    """
    pool = list(all_demonstrations())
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
