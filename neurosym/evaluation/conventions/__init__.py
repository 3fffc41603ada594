"""How files of problems and their answers are written, in each language."""

from neurosym.evaluation.conventions.base import Conventions
from neurosym.evaluation.conventions.english import English
from neurosym.evaluation.conventions.korean import Korean
from neurosym.parsers.languages import language_of

BY_CODE: dict[str, Conventions] = {"en": English(), "ko": Korean()}


def conventions_of(text: str) -> Conventions:
    return BY_CODE[language_of(text).code]
