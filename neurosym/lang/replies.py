"""How a language model words its answer in a language."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

_NEVER = r"(?!)"


class Replies:
    """Models mix their languages, so every language's patterns are tried on every reply."""

    marker: ClassVar[str] = _NEVER
    """What comes just before the answer."""
    problem: ClassVar[str] = _NEVER
    """The heading of a further problem that the model sets itself."""
    about: ClassVar[str] = _NEVER
    consequence: ClassVar[str] = _NEVER
    """What leads from a calculation to its result, in place of an equals sign."""
    aside: ClassVar[str] = _NEVER
    """What opens a remark on a name."""
    rank_ending: ClassVar[str] = _NEVER
    """What follows digits that only give a thing's place."""
    no_answer: ClassVar[str] = _NEVER
    not_a_label: ClassVar[str] = _NEVER
    scales: ClassVar[Mapping[str, int]] = {}
    """Words that multiply the number before them."""

    def in_digits(self, text: str) -> str:
        """The text, with numbers that mix digits and words in digits alone."""
        return text

    def bare_label(self, stated: str) -> str:
        """A label without the grammar around it."""
        return stated

    def rank(self, stated: str) -> Fraction | None:
        """The number of a rank in words."""
        return None
