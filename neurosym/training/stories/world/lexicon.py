"""The words of the world: its data files, and the forms that nouns, verbs and people take."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

Entry = dict[str, Any]


@cache
def load(name: str) -> Entry:
    path = Path(__file__).parent / "data" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def listed(text: str) -> list[str]:
    """The entries of a list that the data files write as `a; b; c`."""
    return [" ".join(entry.split()) for entry in text.split(";") if entry.strip()]


def _add_s(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeiou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def with_article(words: str) -> str:
    vowel = words.startswith(("a", "e", "i", "o", "um", "hour"))
    return f"{'an' if vowel else 'a'} {words}"


@dataclass(frozen=True, slots=True)
class Noun:
    """What is counted. `stuff` is what a unit measures, as flour in `cups of flour`."""

    one: str
    many: str
    stuff: str = ""

    @property
    def is_money(self) -> bool:
        return self.stuff == "money"

    @property
    def is_mass(self) -> bool:
        """Whether one asks `how much` of it: of flour, but not of the apples in a pound."""
        return bool(self.stuff) and not self.stuff.endswith("s")

    def amount(self, degree: str = "") -> str:
        """As `# more apples`; the number later takes the place of `#`."""
        if self.one == "dollar":
            degree = degree.replace("fewer", "less")
            return f"[$#|$#|# dollars] {degree}"
        if self.is_mass and degree == "fewer":
            return f"# [fewer {self.many}|{self.many.split(' of ')[0]} less {self.stuff}]"
        return f"# {degree} {self.many}"

    def how_many(self, degree: str = "") -> str:
        counted = f"how many {degree} {self.many}"
        if not self.is_mass:
            return counted
        measured = f"how much {degree.replace('fewer', 'less')}"
        if self.is_money:
            return f"[{counted}|{measured} money|{measured} money|{measured}]"
        return f"[{counted}|{counted}|{measured} {self.stuff}]"

    def as_many(self) -> str:
        return f"as much {self.stuff}" if self.is_mass else f"as many {self.many}"

    def of_kind(self, adjective: str) -> Noun:
        return Noun(f"{adjective} {self.one}", f"{adjective} {self.many}")


DOLLARS = Noun("dollar", "dollars", "money")


@cache
def noun(entry: str) -> Noun:
    """From `apple`, `loaf/loaves`, `sheet of paper`, `cup of *flour` (a measure) or `$`."""
    if entry == "$":
        return DOLLARS
    head, of, rest = entry.replace("*", "").partition(" of ")
    one, _, many = head.partition("/")
    return Noun(one + of + rest, (many or _add_s(one)) + of + rest, entry.partition("*")[2])


@dataclass(frozen=True, slots=True)
class Verb:
    base: str
    third: str
    past: str
    gerund: str


@cache
def verb(entry: str) -> Verb:
    """Inflects the first word of a phrase such as `give away`."""
    head, space, rest = entry.partition(" ")
    grammar = load("grammar")
    stem = head + head[-1] if head in listed(grammar["doubling"]) else head.removesuffix("e")
    past = stem[:-1] + "ied" if _add_s(head).endswith("ies") and head[-1] == "y" else stem + "ed"
    third = {"have": "has", "do": "does", "go": "goes"}.get(head, _add_s(head))
    gerund = (head if head.endswith("ee") else stem) + "ing"
    forms = (head, third, grammar["past"].get(head, past), gerund)
    return Verb(*(form + space + rest for form in forms))


@dataclass(frozen=True, slots=True)
class Actor:
    """Someone in a story. Wordings hold marks, and narration picks a name or pronoun for each."""

    index: int
    name: str
    pronoun: str
    plural: bool = False

    def mark(self, case: str) -> str:
        """Cases: `s`ubject, `o`bject, `p`ossessive, and `n`ame whatever came before."""
        return f"@{self.index}{case}"

    def fields(self) -> dict[str, str]:
        """What a template may say of its main actor."""
        return {
            "he": self.mark("s"),
            "him": self.mark("o"),
            "his": self.mark("p"),
            "name": self.mark("n"),
            "has": "have" if self.plural else "has",
            "does": "do" if self.plural else "does",
            "s": "" if self.plural else "s",
        }
