"""What neurosym needs to know of a language. Each has a package of its own that answers."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, NamedTuple, TypeVar

from neurosym.lang.spans import Mention, Word

Part = TypeVar("Part")


class Asking(NamedTuple):
    """What a problem's wording says of the answer that it wants."""

    signed: bool  # it speaks of things that go below zero
    bare: bool  # it speaks of bare numbers, which have no sign or wholeness to expect
    amount: bool
    countable: bool
    no_number: bool
    positive: bool = False  # it says that its numbers are above zero
    extreme: int = 0  # -1 where it asks for the smallest of some unknowns, and 1 for the largest
    rounding: int = 0  # 1 where a count that is not whole would be rounded up, and -1 for down
    new_amounts: tuple[object, ...] = ()  # the values that a "how" question alone gives


class Language(ABC):
    """Stored models depend on `words`, `topic` and `question_range`: change them with care."""

    letter: ClassVar[re.Pattern[str]]
    """A lower-case letter of its script."""
    tag: ClassVar[re.Pattern[str]]
    """A label such as "(A)", with the letter as its first group."""
    digit_talk: ClassVar[re.Pattern[str]]
    """Wording after which "5C" is a number with a hidden digit, and no temperature."""
    sample_question: ClassVar[str]
    titles: ClassVar[frozenset[str]] = frozenset()
    """Words whose full stop ends no sentence."""
    dotted: ClassVar[frozenset[str]] = frozenset()
    """Abbreviations such as "a.m", whose stops may fall inside a sentence."""
    role_names: ClassVar[Mapping[str, str]]
    """What to call a quantity that is worked out, by its role or its operator."""

    def __init__(self, package: ModuleType) -> None:
        self.code: str = package.CODE
        self.name: str = package.NAME
        self.folder = Path(package.__path__[0])
        self._package = package.__name__
        self._parts: dict[type, Any] = {}

    @property
    def model_folder(self) -> Path:
        """Where its shipped parser is."""
        return Path(__file__).parents[1] / "parsers" / "models" / self.name.lower()

    def part(self, base: type[Part]) -> Part:
        """What the language knows of one job, such as reading files or replies.

        `base` is a class in `lang/NAME.py` with neutral defaults. A language overrides it with a
        class of the same name in its own `NAME.py`, which is imported only now.
        """
        if base not in self._parts:
            module = f"{self._package}.{base.__module__.rpartition('.')[2]}"
            own = getattr(import_module(module), base.__name__, base) if find_spec(module) else base
            self._parts[base] = own()
        return self._parts[base]

    @abstractmethod
    def is_language_of(self, lower: str) -> bool:
        """Whether lower-case text shows no sign of being in a language that has no parser."""

    @abstractmethod
    def asks_something(self, lower: str) -> bool:
        """Whether lower-case text holds a question, an instruction or a bare calculation."""

    @abstractmethod
    def read_phrases(self, plain: str) -> list[Mention]:
        """Every mention with a numeric value, in order."""

    @abstractmethod
    def words(self, text: str, mentions: Sequence[Mention]) -> list[Word]:
        """The text as the model sees it, with one word for each mention."""

    @abstractmethod
    def topic(self, word: Word) -> str | None:
        """A rough stem, to see that two words are the same; None for a word of no content."""

    @abstractmethod
    def question_range(self, words: Sequence[Word]) -> range:
        """The words that ask."""

    @abstractmethod
    def asking(self, words: Sequence[Word]) -> Asking: ...

    @abstractmethod
    def is_shape(self, word: Word) -> bool:
        """Whether it names a shape that has numbers of its own, and is not read as a mention."""

    def headword(self, word: Word) -> str:
        """The word as a list of names or nouns would have it."""
        return word.form

    def inflected_like(self, word: Word, headword: str) -> str:
        """The form that another headword takes in this word's place."""
        return headword

    def sentence_numbers(self, words: Sequence[Word]) -> list[int]:
        numbers, sentence = [], 0
        for i, word in enumerate(words):
            numbers.append(sentence)
            sentence += word.form in ".?!" and not self._is_abbreviated(words, i)
        return numbers

    def _is_abbreviated(self, words: Sequence[Word], stop: int) -> bool:
        """The last stop of "9 a.m." ends a sentence only before a capital, or the text's end."""
        if stop and words[stop - 1].form in self.titles:
            return True
        if "".join(word.form for word in words[max(stop - 1, 0) : stop + 2]) in self.dotted:
            return True
        if "".join(word.form for word in words[max(stop - 3, 0) : stop]) not in self.dotted:
            return False
        return stop + 1 < len(words) and not str(words[stop + 1].value).istitle()

    def unclear_numeral(self, lower: str) -> str | None:
        """Why a numeral in lower-case text could be read in two ways, if one could."""
        return None
