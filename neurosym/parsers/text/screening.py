"""Turns away text that the parser could only guess at."""

import re

from neurosym.lang.language import Language
from neurosym.lang.registry import NAMES, language_of
from neurosym.lang.tokens import plain_text

MAX_CHARACTERS = 4000

Refusal = tuple[str, str]

_UNDECODED = re.compile(r"[\ud800-\udfff]")
_LETTER = re.compile(r"[^\W\d_]")


def screen(text: str, lang: str | None = None) -> Refusal | None:
    """The status and the reason for refusing a text, or None if it is worth parsing.

    >>> screen("tom had 12 apples and ate 3 how many are left") is None
    True
    >>> screen("Tom had 12 apples.")[0]
    'unsupported'
    """
    return screen_language(text, lang) or screen_question(text, language_of(text, lang))


def screen_question(text: str, language: Language) -> Refusal | None:
    if language.asks_something(plain_text(text).lower().strip()):
        return None
    sample = language.sample_question
    return "unsupported", f'The text asks nothing. Add a question, such as "{sample}"'


def screen_language(text: str, lang: str | None = None) -> Refusal | None:
    """As `screen`, for a text that need not ask anything."""
    if len(text) > MAX_CHARACTERS:
        return "limit", (
            f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Give one problem at a time."
        )
    lower = plain_text(text).lower().strip()
    if not any(map(str.isalnum, lower)):
        return "unsupported", "The text has no words or numbers. Give a word problem."
    if _UNDECODED.search(text):
        return "unsupported", "The text holds bytes that are not characters. Save it as UTF-8."
    language = language_of(text, lang)
    if lang is None:
        if language.is_language_of(lower):
            return None
        return "unsupported", (
            f"The text does not seem to be {' or '.join(NAMES.values())}, the languages that"
            " neurosym reads. Translate it."
        )
    if _lacks_script(lower, language):
        return "unsupported", (
            f"The language is set to {language.name}, and the text is in another script. "
            "Leave the language to be detected."
        )
    return None


def _lacks_script(lower: str, language: Language) -> bool:
    """A set language overrules detection, but its model can make nothing of other letters."""
    own, letters = len(language.letter.findall(lower)), len(_LETTER.findall(lower))
    return letters - own > 8 and own < letters / 5
