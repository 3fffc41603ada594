"""A problem as the words that the model sees, with a placeholder for each number."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from neurosym.parsers.markup import without_markup
from neurosym.parsers.mentions import Mention, MentionKind, find_mentions

_WORD = re.compile(r"[^\W_]+|[^\s\u200b-\u200f\ufeff]")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_PLACEHOLDERS = {
    MentionKind.CARDINAL: "8",
    MentionKind.FRACTION: "half",
    MentionKind.PERCENT: "percent",
    MentionKind.FORMULA: "equation",
    MentionKind.PATTERN: "code",
}


class Word(NamedTuple):
    """`form` is what the model sees. `value` is what pointing at the word gives, if anything."""

    form: str
    start: int
    end: int
    value: Fraction | str | None
    kind: MentionKind | None = None


def read_words(text: str) -> list[Word]:
    text = without_markup(text)
    words: list[Word] = []
    position = 0
    for mention in find_mentions(text):
        words += _plain_words(text, position, mention.start)
        words.append(
            Word(_form(text, mention), mention.start, mention.end, mention.value, mention.kind)
        )
        position = mention.end
    return words + _plain_words(text, position, len(text))


def _plain_words(text: str, start: int, end: int) -> list[Word]:
    return [
        Word(_fold(match[0]), *match.span(), match[0] if match[0].isalnum() else None)
        for match in _WORD.finditer(text, start, end)
    ]


def _fold(word: str) -> str:
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word).translate(_STRAIGHT_QUOTES)
    return word.lower()


def _form(text: str, mention: Mention) -> str:
    # 1 stays visible: "1 box holds 6" states a rate, where "4 boxes hold 6" does not.
    if mention.kind is MentionKind.CARDINAL and mention.value == 1:
        return "one"
    return _PLACEHOLDERS.get(mention.kind) or _fold(text[mention.start : mention.end]).strip("()")
