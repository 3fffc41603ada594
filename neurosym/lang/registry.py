"""The languages that the parser reads, and which of them a text is in."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from neurosym.errors import NeurosymError
from neurosym.lang.ko.script import is_mostly_hangul
from neurosym.lang.language import Language

# In lower case, a name is that of the language's package, shipped model and stories.
NAMES = {"en": "English", "ko": "Korean"}
CODES = tuple(NAMES)


def get_language(code: object) -> Language:
    """Its tables and patterns load on first use."""
    if code not in CODES:
        raise NeurosymError(
            f"{code!r} is not a language that neurosym reads: use {' or '.join(CODES)}"
        )
    return _load(str(code))


def language_of(text: str, lang: str | None = None) -> Language:
    """The language with the code `lang`, or else the one that the text is nearest to.

    >>> language_of("민수 has 3 pens.").code, language_of("Tom은 펜이 3개 있다.").code
    ('en', 'ko')
    """
    if lang is None:
        lang = "ko" if is_mostly_hangul(text) else "en"
    return get_language(lang)


@cache
def _load(code: str) -> Language:
    return getattr(import_module(f"neurosym.lang.{code}.language"), NAMES[code])()
