"""A simulated situation: its cast, and the facts that could be told of it or asked about."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from neurosym.lang.registry import get_language
from neurosym.lang.training import load_swaps
from neurosym.training.stories.world.clauses import IN_ALL, Clause, Statement, Wordings
from neurosym.training.stories.world.lexicon import Actor, Noun, listed, load
from neurosym.training.stories.world.quantities import Number, Quantity

T = TypeVar("T")
SOME = "[some|some|some|some|several|a number of]"


@dataclass(eq=False, slots=True)
class Fact:
    """A quantity with its wordings. They are made on demand, as a story uses few of its facts."""

    quantity: Quantity
    says: Callable[[], Wordings] = tuple
    asks: Callable[[], Sequence[str]] = tuple
    ask_weight: float = 1.0
    tell_weight: float = 1.0
    vague: str = SOME  # stands for the number when it is withheld; empty drops the sentence
    role: str = ""  # `start`, `event` or `end` in a sequence of changes
    names_parts: bool = False  # its wording is clear though a withheld part goes unmentioned
    omissible: bool = False
    position: float = 0.0


@dataclass
class Scene:
    """`given` are the free facts in the order of the story; `offered` follow from them."""

    rng: random.Random
    actors: list[Actor] = field(default_factory=list)
    given: list[Fact] = field(default_factory=list)
    offered: list[Fact] = field(default_factory=list)
    opening: str = ""
    closing: Statement | None = None  # names a remainder whose number goes untold
    present: bool = False
    any_order: bool = False
    backward: float = 0.35  # how often a free fact is withheld and a consequence told instead
    quoted: list[Quantity] = field(default_factory=list)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, entries: str) -> str:
        return self.rng.choice(listed(entries))

    def picks(self, entries: str, count: int) -> list[str]:
        choices = listed(entries)
        return self.rng.sample(choices, min(count, len(choices)))

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def size(self) -> int:
        """The upper end of this story's numbers."""
        return self.weighted({12: 3, 30: 4, 90: 3, 600: 1})

    def number(self, low: int, high: int, noun: Noun | None = None) -> Quantity:
        value: Number = self.rng.randint(low, max(low, high))
        if noun and noun.stuff and noun.one != "cent" and self.chance(0.1):
            value += Fraction(self.rng.choice((25, 50, 75, 40, 80)), 100)
        return Quantity(value)

    def cast(self, name: str, pronoun: str, *, plural: bool = False) -> Actor:
        self.actors.append(Actor(len(self.actors), name, pronoun, plural))
        return self.actors[-1]

    def person(self) -> Actor:
        group, pronoun, title = self.rng.choice((("male", "he", "Mr."), ("female", "she", "Mrs.")))
        name = self.rng.choice(load_swaps(get_language("en"))["names"][group])
        if self.chance(0.06):
            name = f"{title} {self.pick(load('grammar')['surnames'])}"
        taken = any(actor.name == name for actor in self.actors)
        return self.person() if taken else self.cast(name, pronoun)

    def lead(self, roles: str = "") -> Actor:
        """The main actor: mostly a named person, at times one of the roles, or the speaker."""
        if roles and self.chance(0.25):
            name, _, pronoun = self.pick(roles).partition("/")
            pronoun = pronoun or self.rng.choice(("he", "she"))
            return self.cast(name, pronoun, plural=name.startswith("the") and name.endswith("s"))
        if self.chance(0.04):
            speaker = self.rng.choice(("I", "you", "we"))
            return self.cast(speaker, speaker, plural=True)
        return self.person()

    def relative(self, of: Actor) -> Actor:
        name, _, pronoun = self.pick(load("grammar")["relatives"]).partition("/")
        name = f"{of.mark('p')} {name}"
        if of.pronoun in ("it", "they") or any(actor.name == name for actor in self.actors):
            return self.person()
        return self.cast(name, pronoun or self.rng.choice(("he", "she")))

    def give(self, fact: Fact) -> Quantity:
        fact.position = len(self.given)
        self.given.append(fact)
        return fact.quantity

    def count(self, clause: Clause, quantity: Quantity, **options: Any) -> Quantity:
        return self.give(Fact(quantity, clause.says, clause.asks, **options))

    def offer(self, fact: Fact) -> Quantity:
        if fact.quantity.sound and fact.quantity.formula:
            fact.position = fact.position or len(self.given) - 0.5
            self.offered.append(fact)
        return fact.quantity

    def quote(self, quantity: Quantity) -> str:
        """A mark by which one fact's wording tells another's number too."""
        self.quoted.append(quantity)
        return f"&{len(self.quoted) - 1}&"

    def phrased(
        self, quantity: Quantity, phrases: Mapping[str, Any], fields: Mapping[str, str]
    ) -> Fact:
        """A fact worded by a table of the data files: `say`, `ask` and any option of a fact."""

        def fill(key: str) -> list[str]:
            words = {**fields, "in_all": IN_ALL}
            return [template.format_map(words) for template in phrases.get(key, ())]

        options = {key: value for key, value in phrases.items() if key not in ("say", "ask")}
        options.setdefault("ask_weight", float("ask" in phrases))
        options.setdefault("tell_weight", float("say" in phrases))
        return Fact(quantity, lambda: fill("say"), lambda: fill("ask"), **options)
