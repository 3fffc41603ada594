"""How files of problems and their answers are written, in each language."""

from neurosym.files.conventions.base import Conventions
from neurosym.files.conventions.english import English
from neurosym.files.conventions.korean import Korean
from neurosym.lang.registry import language_of

BY_CODE: dict[str, Conventions] = {"en": English(), "ko": Korean()}


def conventions_of(text: str) -> Conventions:
    return BY_CODE[language_of(text).code]
