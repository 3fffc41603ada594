"""What training knows of a language, to tie written solutions to questions and to vary them."""

from __future__ import annotations

import random
import re
import tomllib
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar

from neurosym.lang.language import Language

Table = list[tuple[re.Pattern[str], tuple[Fraction, ...]]]

_NEVER, _ALWAYS = re.compile("(?!)"), re.compile("")


def table(rows: Mapping[str, str], lead: str = "") -> Table:
    """Patterns, each with its numbers. `lead` is what may come before every pattern."""
    return [
        (re.compile(f"{lead}(?:{pattern})", re.I | re.S), tuple(map(Fraction, numbers.split())))
        for pattern, numbers in rows.items()
    ]


@cache
def load_swaps(language: Language) -> dict[str, Any]:
    """Interchangeable `names` and `nouns`, and what is said for a withheld number."""
    path = language.folder / "swaps.toml"
    own = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {"names": {}, "nouns": {}, "vague": [""], "vague_money": "", **own}


class Cues:
    """The wording that bears on what a solution's numbers stand for."""

    constants: ClassVar[Table] = []
    """Which constants a wording calls for. An uncalled-for 45 is a skipped step."""
    units: ClassVar[Table] = []
    """The unit after a number, and what the number is multiplied by to change it."""
    group_sizes: ClassVar[Mapping[str, int]] = {}
    """Endings of a mention that a solution may leave off, as in 2 for "2 dozen"."""
    ones: ClassVar[tuple[str, ...]] = ()
    """Words for 1 that often count nothing."""
    percent: ClassVar[re.Pattern[str]] = re.compile("%")
    dozen: ClassVar[re.Pattern[str]] = _NEVER
    digits: ClassVar[re.Pattern[str]] = _NEVER
    """What follows the length of a numeral."""
    one_more: ClassVar[re.Pattern[str]] = _NEVER
    """A number, with the words after it, that leaves the speaker out."""
    places: ClassVar[re.Pattern[str]] = _ALWAYS
    """What follows the number of decimals to round to."""
    several: ClassVar[re.Pattern[str]] = _ALWAYS
    """A sign that a question asks for more than one thing."""
    idle_one: ClassVar[re.Pattern[str]] = _NEVER
    """What follows a word for 1 that tells a manner or a rate, and is never an operand."""
    has_world: ClassVar[bool] = False
    """Whether the simulated world speaks it."""
    sentence_end: ClassVar[re.Pattern[str]] = re.compile(r"[.?!;]\s")
    """Within a line of a story."""

    # Solutions in prose, and stories that a model wrote from programs.
    spoken_signs: ClassVar[Mapping[str, str]] = {}
    signs_between_numbers: ClassVar[Mapping[str, str]] = {}
    to_nearest: ClassVar[re.Pattern[str]] = _NEVER
    instruction: ClassVar[re.Pattern[str]] = _NEVER
    """Marks a bare sum that is dressed as a story."""
    part_of_whole: ClassVar[re.Pattern[str]] = _NEVER
    """Has the two numbers as its groups."""
    signed: ClassVar[re.Pattern[str]] = _ALWAYS
    """Speaks of things that go below zero."""

    # Equations that were written to be run.
    mends_equations: ClassVar[bool] = False
    leaves_some: ClassVar[re.Pattern[str]] = _ALWAYS
    """A division may leave a remainder."""
    difference: ClassVar[re.Pattern[str]] = _ALWAYS
    of_the_extremes: ClassVar[re.Pattern[str]] = _NEVER
    """As in "the sum of the largest and the smallest". Its group is named for the operator."""

    def bare_labels(self, label: str) -> tuple[str, ...]:
        """Where words run on into particles: what the value of the label's word may be."""
        return ()

    def as_condition(self, fact: str, question: str, rng: random.Random) -> tuple[str, str]:
        """A story's last fact and its question, made one sentence if they can be."""
        return fact, question

    def constants_in(self, question: str) -> set[Fraction]:
        return {
            n for pattern, numbers in self.constants if pattern.search(question) for n in numbers
        }

    def conversions(self, question: str, start: int, end: int) -> list[Fraction]:
        """The factors that turn the number at this span into another unit, or "2 dozen" into 2."""
        found = [
            f for pattern, factors in self.units if pattern.match(question, end) for f in factors
        ]
        wording = question[start:end].lower()
        found += [Fraction(1, size) for word, size in self.group_sizes.items() if word in wording]
        return [*found, Fraction(100)] if question[start - 1 : start] == "$" else found
