"""What a page or a drawing needs to know to show a language."""

from collections.abc import Mapping
from typing import ClassVar

from neurosym.lang.registry import languages


class Presentation:
    fonts: ClassVar[tuple[str, ...]] = ()
    """Faces that have its letters, where the usual ones do not. Pages name them, and carry none."""
    has_italics: ClassVar[bool] = True
    samples: ClassVar[Mapping[str, str]] = {}
    """Problems for the explorer to offer, by title. The shipped parser is sure of each."""


def fonts_for(text: str) -> tuple[str, ...]:
    """The faces of every language that has a letter in the text."""
    present = (language for language in languages() if language.letter.search(text.lower()))
    return tuple(font for language in present for font in language.part(Presentation).fonts)


def css_fonts(first: str) -> str:
    """A CSS list: `first`, then every language's faces, which so change no Latin letter.

    >>> css_fonts("sans-serif").startswith("sans-serif, 'Apple SD Gothic Neo'")
    True
    """
    fonts = (font for language in languages() for font in language.part(Presentation).fonts)
    return ", ".join([first, *(f"'{font}'" for font in fonts)])
