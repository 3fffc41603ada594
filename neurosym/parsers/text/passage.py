"""A problem as the words that the model sees, with a placeholder for each number."""

from __future__ import annotations

from neurosym.lang.language import Language
from neurosym.lang.markup import without_markup
from neurosym.lang.registry import language_of
from neurosym.lang.spans import Word
from neurosym.parsers.text.mentions import find_mentions

__all__ = ["Word", "read_words"]


def read_words(text: str, language: Language | None = None) -> list[Word]:
    language = language or language_of(text)
    text = without_markup(text)
    return language.words(text, find_mentions(text, language))
