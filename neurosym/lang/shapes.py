"""A language's words for shapes and their measures. Patterns have no slots."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from neurosym.lang.maths import NEVER


class ShapeWords:
    shapes: ClassVar[Mapping[str, str]] = {}
    """The words for each shape of `solvers.rules.shapes`, tried in this order."""
    measures: ClassVar[Mapping[str, str]] = {}
    """The noun for each measure, which comes before its number."""
    after: ClassVar[Mapping[str, str]] = {}
    """The words for a measure that follow its amount, as "long" does."""
    one_side: ClassVar[str] = NEVER
    """Starts with a number that counts nothing."""
    by: ClassVar[str] = NEVER
    """What stands between the sides of a rectangle or a box."""
    joint: ClassVar[str] = NEVER
    """What stands between two amounts of one measure."""
    link: ClassVar[str] = NEVER
    """What may stand between a measure's noun and its number."""
    unit: ClassVar[str] = NEVER
    """A unit after its number, as the first group."""
    pi: ClassVar[str] = NEVER
    """Gives π a value, which is the one number in the match."""
    in_terms_of_pi: ClassVar[str] = NEVER
    asking: ClassVar[str] = NEVER
    """The question, with the groups `measure` ({M}), `unit` and perhaps `owner`."""
    beyond_rules: ClassVar[str] = NEVER
    """Words after which one formula may not be all that there is to it."""
    solids: ClassVar[Mapping[str, str]] = {}
    """For each solid of `solvers.rules.solids`. A prism or pyramid has the group `base`."""
    bases: ClassVar[Mapping[str, int]] = {}
    """How many sides each `base` has."""
    parts: ClassVar[Mapping[str, str]] = {}
    """The words for faces, edges and vertices."""
    summing: ClassVar[str] = NEVER
    counting: ClassVar[str] = NEVER
    """All the other words that a question about those counts may have."""
