"""Korean text as the words that the model sees."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from neurosym.lang.ko.particles import as_after_consonant, headwords
from neurosym.lang.ko.unit_signs import UNIT, symbol_of
from neurosym.lang.spans import Mention, MentionKind, Word
from neurosym.lang.tokens import fold

HANGUL = re.compile(r"[가-힣]+")
_WORD = re.compile(r"[가-힣]+|[^\W_가-힣]+|[^\s\u200b-\u200f\ufeff]")

# What is shown for any value but 1, and for 1: "1상자에 6개" states a rate.
_PLACEHOLDERS = {
    MentionKind.CARDINAL: ("8", "한"),
    MentionKind.ORDINAL: ("번째", "첫"),
    MentionKind.FRACTION: ("절반", "절반"),
    MentionKind.PERCENT: ("%", "%"),
    MentionKind.FORMULA: ("식", "식"),
    MentionKind.PATTERN: ("코드", "코드"),
}


def read_words(text: str, mentions: Sequence[Mention]) -> list[Word]:
    """A word keeps its particles in its form, and loses them in its value."""
    words: list[Word] = []
    position = 0
    for mention in mentions:
        words += _between(text, position, mention.start)
        shown = _PLACEHOLDERS.get(mention.kind)
        written = fold(text[mention.start : mention.end]).strip("() ")
        form = shown[mention.value == 1] if shown else written
        words.append(Word(form, mention.start, mention.end, mention.value, mention.kind))
        position = mention.end
    words += _between(text, position, len(text))
    heads = headwords(word.form for word in words if is_hangul(word))
    for i, word in enumerate(words):
        if is_hangul(word):
            # 2를 and 3을 must read alike, or changing a number could change the reading.
            clings = i and words[i - 1].end == word.start
            form = as_after_consonant(word.form) if clings else word.form
            words[i] = word._replace(form=form, value=heads[word.form])
    return words


def is_hangul(word: Word) -> bool:
    return not word.kind and bool(HANGUL.fullmatch(word.form))


def _between(text: str, start: int, end: int) -> Iterator[Word]:
    for unit in UNIT.finditer(text, start, end):
        yield from _plain_words(text, start, unit.start())
        yield Word(symbol_of(unit), *unit.span(), unit[0])
        start = unit.end()
    yield from _plain_words(text, start, end)


def _plain_words(text: str, start: int, end: int) -> Iterator[Word]:
    for match in _WORD.finditer(text, start, end):
        # ㉠ is no letter to Python, yet it labels things as A does.
        is_label = match[0].isalnum() or "㉠" <= match[0] <= "㉻"
        yield Word(fold(match[0]), *match.span(), match[0] if is_label else None)
