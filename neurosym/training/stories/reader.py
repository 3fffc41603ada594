"""Reads the story format that docs/stories.md describes."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from neurosym.errors import NeurosymError
from neurosym.parsers.text.mentions import find_mentions
from neurosym.training.stories.relations import Relations

SLOT = re.compile(r"\{(\w+)(?:=([^{}]+))?\}")
# An equals sign outside quotes.
_EQUALS = re.compile(r"=(?=(?:[^']*'[^']*')*[^']*$)")


@dataclass(frozen=True)
class Line:
    wordings: list[str]
    vague: list[str] | None
    movable: bool


@dataclass(frozen=True)
class Question:
    wordings: list[str]
    formula: str
    answer: Fraction | str | None


@dataclass
class Story:
    line_number: int
    lines: list[Line] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    relations: Relations = field(default_factory=Relations)
    surfaces: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def read_stories(text: str) -> list[Story]:
    """Every story in the text. One that cannot be read says why in its `faults`."""
    stories: list[Story] = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        if line.startswith("==") or not stories:
            stories.append(Story(number))
        if not line.startswith("=="):
            try:
                _read_line(stories[-1], line[0], line[1:].strip())
            except NeurosymError as error:
                stories[-1].faults.append(f"line {number}: {error}")
    return [story for story in stories if story.lines or story.questions or story.faults]


@lru_cache(maxsize=4096)
def surface_value(surface: str) -> Fraction | str:
    """The value of a quantity's wording: its one mention, or the wording itself as a label."""
    mentions = find_mentions(surface)
    return mentions[0].value if len(mentions) == 1 else surface


def _read_line(story: Story, mark: str, rest: str) -> None:
    for name, surface in SLOT.findall(rest):
        if surface:
            story.surfaces.setdefault(name, surface)
    if mark in "-*":
        told, withholdable, vague = rest.partition("~")
        story.lines.append(
            Line(_wordings(told), _wordings(vague) if withholdable else None, mark == "*")
        )
    elif mark == "=":
        sides = _EQUALS.split(rest)
        if len(sides) != 2:
            raise NeurosymError("a relation needs one '='")
        story.relations.equate(*map(story.relations.add_formula, sides))
    elif mark == "?":
        head, colon, wording = rest.partition(":")
        if not colon:
            raise NeurosymError("a question needs ':' before its text")
        formula, *stated = _EQUALS.split(head)
        answer = _stated_value(stated[0].strip()) if stated else None
        story.relations.copy().add_formula(formula)
        story.questions.append(Question(_wordings(wording), formula.strip(), answer))
    else:
        raise NeurosymError(f"a line starts with one of == - * = ? #, not {mark!r}")


def _wordings(text: str) -> list[str]:
    return [wording.strip() for wording in text.split("//")]


def _stated_value(text: str) -> Fraction | str:
    if text[:1] in "'\"":
        return text.strip("'\"")
    try:
        return Fraction(text)
    except (ValueError, ZeroDivisionError):
        return surface_value(text)
