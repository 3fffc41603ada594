"""Quick tests for the rules, kept apart from their wording so that a story need not load it.

Patterns are as in `lang/maths.py`, with no slots. Every text for a rule passes its cue.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import ClassVar

from neurosym.lang.maths import NEVER, spaced


class RuleCues:
    keys: ClassVar[Mapping[str, str]] = {}
    """By a cue's pattern, plain words of which a match holds one. They save compiling it."""
    search: ClassVar[str] = NEVER
    sequence: ClassVar[str] = NEVER
    pattern_rule: ClassVar[str] = NEVER
    pattern_goes_on: ClassVar[str] = NEVER
    statistic: ClassVar[str] = NEVER
    ratio: ClassVar[str] = NEVER
    clock: ClassVar[str] = NEVER
    date: ClassVar[str] = NEVER
    calendar: ClassVar[str] = NEVER
    numbered: ClassVar[str] = NEVER
    roman: ClassVar[str] = NEVER
    shape: ClassVar[str] = NEVER
    solid: ClassVar[str] = NEVER
    time_taken: ClassVar[str] = NEVER
    """Asks how long something takes, and names no unit for that."""
    dateline: ClassVar[str] = NEVER
    """The figures of a date, as the group `day`, in a story that counts no days."""
    calendar_talk: ClassVar[str] = NEVER
    """Shows that a date may count."""
    no_number: ClassVar[str] = NEVER
    """Asks for something that no amount answers, such as a name or a date."""
    no_problem: ClassVar[str] = NEVER
    """Asks for advice or an opinion, or shows that the digits are a telephone number."""

    def find(self, cue: str, lower: str) -> re.Match[str] | None:
        keys = self.keys.get(cue)
        if cue == NEVER or (keys and not any(key in lower for key in keys.split("|"))):
            return None
        return spaced(cue).search(lower)
