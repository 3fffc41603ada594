"""A problem as the words that the model sees, with a placeholder for each number."""

from __future__ import annotations

from neurosym.parsers.language import Language
from neurosym.parsers.languages import language_of
from neurosym.parsers.markup import without_markup
from neurosym.parsers.mentions import find_mentions
from neurosym.parsers.spans import Word

__all__ = ["Word", "read_words"]


def read_words(text: str, language: Language | None = None) -> list[Word]:
    language = language or language_of(text)
    text = without_markup(text)
    return language.words(text, find_mentions(text, language))
