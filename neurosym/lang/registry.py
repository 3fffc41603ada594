"""The languages that neurosym reads, and which of them a text is in.

A language is a package. Its `__init__` has `CODE`, `NAME` and `claims(text)`, and stays light,
since every text passes there. Its module `language` has the `Language` subclass called `NAME`.
"""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from neurosym.errors import NeurosymError
from neurosym.lang.language import Language

DEFAULT = "en"

# By code. Both grow in place as languages are registered.
CODES: list[str] = []
NAMES: dict[str, str] = {}
_packages: dict[str, ModuleType] = {}


def register_language(package: str) -> None:
    """Add the language in this importable package. The folders under `lang` need no call."""
    module = import_module(package)
    _packages[module.CODE], NAMES[module.CODE] = module, module.NAME
    CODES[:] = NAMES


def get_language(code: object) -> Language:
    """Its tables and patterns load on first use."""
    if code not in CODES:
        raise NeurosymError(
            f"{code!r} is not a language that neurosym reads: use {' or '.join(CODES)}"
        )
    return _load(_packages[str(code)])


def languages() -> list[Language]:
    return list(map(get_language, CODES))


def language_of(text: str, lang: str | None = None) -> Language:
    """The language with the code `lang`, or else the one that the text is nearest to.

    >>> language_of("민수 has 3 pens.").code, language_of("Tom은 펜이 3개 있다.").code
    ('en', 'ko')
    """
    if lang is None:
        lang = next((code for code in CODES if _packages[code].claims(text)), DEFAULT)
    return get_language(lang)


@cache
def _load(package: ModuleType) -> Language:
    return getattr(import_module(f"{package.__name__}.language"), package.NAME)(package)


for _marker in sorted(Path(__file__).parent.glob("*/__init__.py")):
    register_language(f"{__package__}.{_marker.parent.name}")
