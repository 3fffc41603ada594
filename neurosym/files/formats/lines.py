"""What one line of a file looks like: a heading, an option, a row of a table, a question."""

from __future__ import annotations

import re
from functools import cached_property

from neurosym.lang.files import Conventions, amounts_in
from neurosym.lang.registry import language_of

_LONGEST_LOOK = 1000
_LETTER = r"\(?(?:[A-Ha-h]|i{1,3}|iv)(?:\)|\.(?=\s))|[①-⑳ⓐ-ⓗⒶ-Ⓗ]|[A-E]\s+(?=[\w$£€−-][^?]{0,14}$)"
_CELL = r"\t|\||: |\.{3}|…|\S {2,}\S|[$£€₩]\d"


class Line:
    """`number` counts a file's lines from 1, and `paragraph` rises at each blank one."""

    def __init__(self, text: str, number: int = 0, paragraph: int = 0) -> None:
        self.text, self.number, self.paragraph = text, number, paragraph
        if len(text) > _LONGEST_LOOK:
            text = f"{text[: _LONGEST_LOOK // 2]} {text[-_LONGEST_LOOK // 2 :]}"
        self._language = language_of(text)
        self._customs = customs = self._language.part(Conventions)
        numbered = re.match(
            rf"(?:(?:{customs.numbering_word}|[Qq])\.? ?|#)(\d{{1,4}})(?:[.):]|\b)(?![.,/]?\d)"
            r"|[(\[]?(\d{1,4})[.)\]](?![\d.]| ?[-+*/×÷=] )",
            text,
        )
        found = numbered or re.match(f"{_LETTER}|{customs.part_label}", text)
        self.label = found[0] if found else ""
        self.ordinal = int(numbered[1] or numbered[2]) if numbered else None
        self._body = text[len(self.label) :].strip()

    @property
    def style(self) -> str:
        """The same for each label of one list."""
        letter = "A" if self.label.isupper() else "a"
        return re.sub(
            r"\d+|\w|[^\x00-~]", lambda m: "1" if m[0].isdecimal() else letter, self.label
        )

    @cached_property
    def amounts(self) -> int:
        return len(amounts_in(self._body, self._language.code))

    @cached_property
    def asks(self) -> bool:
        if "?" in self._body or self._body.endswith(":"):
            return "?" in self._body
        lower = re.sub(self._customs.relative_clause, "", self._body.lower())
        return self._language.asks_something(lower)

    @property
    def ends(self) -> bool:
        """Whether it ends as a sentence does."""
        return self._customs.ends_a_sentence(self._body)

    @property
    def closes(self) -> bool:
        """Whether it surely asks, and does not only hold a word that might."""
        is_finished = self.ends or (self._has(r"[\d=_□)]$") and len(self._body.split()) <= 8)
        return "?" in self._body or (is_finished and self.asks)

    @property
    def is_short(self) -> bool:
        return len(self._body.split()) < self._customs.words_in_a_problem

    @property
    def has_story(self) -> bool:
        """Whether it states something and then asks."""
        return self.asks and re.search(self._customs.sentence_start, self._body) is not None

    @property
    def is_whole(self) -> bool:
        return self.has_story or (self.asks and self.amounts > 1)

    @property
    def is_problem(self) -> bool:
        """Whether it is surely a problem, and no heading."""
        if "?" in self._body:
            return self.amounts > 0
        # A bare 2021-09-05 is a date more often than a subtraction.
        is_sure = self.closes and (self.ends or self._has("=| [-+×÷*] "))
        return is_sure and self.amounts > 1 and not self._has(self._customs.title_word)

    @cached_property
    def is_title(self) -> bool:
        if self.label or "?" in self._body or len(self._body.split()) > 8:
            return False
        if not self.ends and self._has(self._customs.title_word):
            return self.is_short or not (self.asks or self.text[-1].islower() and self.amounts > 1)
        return self.is_short and not (
            self.ends or self.asks or self.amounts or self._has(f"{_CELL}|:$")
        )

    @cached_property
    def is_cell(self) -> bool:
        """Whether it is a row of a table or a price list."""
        if self.label or self.ends or self.is_title or self.is_instruction:
            return False
        if self._has(r"\t|\|"):
            return "?" not in self._body
        return self.is_short and not self.asks and self._has(rf"{_CELL}|\d ?[^\W\d]{{1,7}}$")

    @property
    def is_bare_value(self) -> bool:
        return self.is_short and bool(self._body) and not self._has(r"[?=_□]|\d ?[-+*×÷x] ?\d| / ")

    @property
    def has_next_label(self) -> bool:
        """Whether it lists options side by side."""
        return (
            self.ordinal == 1
            and self.label.replace("1", "2") in self._body
            and "?" not in self._body
        )

    @property
    def is_instruction(self) -> bool:
        return re.match(self._customs.instruction, self.text) is not None and not self.is_problem

    @property
    def is_prose(self) -> bool:
        return not (self.label or self.is_title or self.is_cell or self.is_instruction)

    @property
    def refers_back(self) -> bool:
        return re.match(self._customs.refers_back, self._body) is not None

    @property
    def has_pronoun(self) -> bool:
        return self._has(self._customs.refers_back)

    def wraps_into(self, line: Line) -> bool:
        """Whether its last sentence goes on in that line."""
        if line.label or line.is_cell or self.is_cell or line.paragraph != self.paragraph:
            return False
        is_apart = self.is_title or (self.label and self.is_short)
        return self._customs.is_wrapped(self.text, line.text) and (
            not is_apart or line.text[0].islower()
        )

    def _has(self, pattern: str) -> bool:
        return re.search(pattern, self._body) is not None
