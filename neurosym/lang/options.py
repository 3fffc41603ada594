"""The wording of multiple-choice questions. Patterns are verbose, and see lower-case text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

from neurosym.lang.sheets import NEVER


class OptionWords:
    """In a pattern, @ stands for a number or a stretch of written maths."""

    tests: ClassVar[Mapping[str, str]] = {}
    """The phrase for each test in `solvers.sheets.criteria`, tried in this order."""
    picking: ClassVar[str] = NEVER
    """What shows that a question may be about its options."""
    negation: ClassVar[str] = NEVER
    filler: ClassVar[str] = NEVER
    """Words that add nothing to such a question. With any other word left, it is not answered."""
    pronoun: ClassVar[str] = NEVER
    """Starts with a number that is no amount, as in "which one"."""
    kinds: ClassVar[Mapping[str, tuple[str, Sequence[str]]]] = {}
    """For each sorting in `solvers.sheets.kinds`, its question and the name of each class."""
    in_equal_groups: ClassVar[str] = NEVER
    """A story in which the options are totals that groups of one size could make."""
    restating: ClassVar[str] = NEVER
    """A question for another form of the one calculation that its story shows."""
    rounds_down: ClassVar[str] = NEVER
    """Wording after which a fraction of a thing is dropped."""
    rounds_up: ClassVar[str] = NEVER
    estimate: ClassVar[str] = NEVER
    asks_for_working: ClassVar[str] = NEVER
    """The words that ask for an expression in place of a value, up to what it would find."""
    what_is: ClassVar[str] = ""
    """What takes their place, unless `question_word` follows."""
    question_word: ClassVar[str] = NEVER
    interval: ClassVar[str] = NEVER
    remainder: ClassVar[str] = NEVER
    """What stands between a quotient and its remainder."""
    none_of_these: ClassVar[str] = NEVER
    not_enough: ClassVar[str] = NEVER
    over: ClassVar[str] = NEVER
    """A fraction bar in words."""
