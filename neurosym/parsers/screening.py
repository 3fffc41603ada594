"""Turns away text that the parser could only guess at."""

import re

from neurosym.parsers.english.screening_cues import asks_something, is_another_language
from neurosym.parsers.tokens import plain_text

MAX_CHARACTERS = 4000

_UNDECODED = re.compile(r"[\ud800-\udfff]")
_LETTER = re.compile(r"[^\W\d_]")
_LATIN_LETTER = re.compile(r"[a-z\u00b2-\u024f\u1e00-\u1eff\u2150-\u215eπ]")
_NOT_ENGLISH = (
    "The text does not seem to be English, which is what this parser reads. Translate it."
)


def screen(text: str) -> tuple[str, str] | None:
    """The status and the reason for refusing a text, or None if it is worth parsing.

    >>> screen("tom had 12 apples and ate 3 how many are left") is None
    True
    >>> screen("Tom had 12 apples.")[0]
    'unsupported'
    """
    refusal = screen_language(text)
    if refusal or asks_something(plain_text(text).lower().strip()):
        return refusal
    return "unsupported", 'The text asks nothing. Add a question, such as "How many are left?"'


def screen_language(text: str) -> tuple[str, str] | None:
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
    if _is_another_script(lower) or is_another_language(lower):
        return "unsupported", _NOT_ENGLISH
    return None


def _is_another_script(lower: str) -> bool:
    if lower.isascii():
        return False
    others = len(_LETTER.findall(_LATIN_LETTER.sub("", lower)))
    # A foreign name or a Greek variable is fine; and a character of Hangul or Han is a syllable.
    return others > 2 and 2 * others > len(_LATIN_LETTER.findall(lower))
