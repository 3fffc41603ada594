"""Korean."""

import re

from neurosym.lang.markup import without_markup

CODE, NAME = "ko", "Korean"

_HANGUL_WORD = re.compile(r"[가-힣]+")
# Shorter runs are units and unknowns, which Korean writes in Latin letters too.
_LATIN_WORD = re.compile(r"[A-Za-z]{3,}")


def claims(text: str) -> bool:
    """By words, so that a Korean name leaves an English problem English, and the reverse."""
    if text.isascii():
        return False
    text = without_markup(text)
    hangul = len(_HANGUL_WORD.findall(text))
    return hangul > 0 and hangul >= len(_LATIN_WORD.findall(text))
