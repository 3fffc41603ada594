"""Changes to a problem's text that leave its answer as it was."""

import random
import re
from collections.abc import Callable

from neurosym.lang.files import conventions_of


def add_distractor(question: str) -> str:
    """Put an unrelated sentence with a number before one of the sentences; the same each time."""
    rng = random.Random(question.encode("utf-8", "replace"))
    conventions = conventions_of(question)
    at = rng.choice([gap.end() for gap in re.finditer(conventions.sentence_start, question)] or [0])
    sentence = rng.choice(conventions.unrelated_sentences).format(rng.randint(3, 97))
    return f"{question[:at]}{sentence} {question[at:]}"


def to_lower_case(question: str) -> str:
    """As typed in a hurry: in lower case, with no question mark at the end."""
    return question.lower().rstrip("? \n")


PERTURBATIONS: dict[str, Callable[[str], str]] = {
    "distractor": add_distractor,
    "lowercase": to_lower_case,
}
