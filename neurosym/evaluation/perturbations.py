"""Changes to a problem's text that leave its answer as it was."""

import random
import re
from collections.abc import Callable

_SENTENCE_START = re.compile(r"(?<=[.!])(?<!\b[A-Z]\.)(?<![MD]r\.)(?<!Ms\.)(?<!Mrs\.)\s+(?=[A-Z])")
_UNRELATED = (
    "A lighthouse on the coast has {} windows.",
    "The town choir knows {} songs.",
    "A neighbour named Odile owns {} umbrellas.",
    "That morning {} geese flew overhead.",
    "The museum across the river displays {} helmets.",
    "Someone counted {} lanterns at the harbour.",
    "Uncle Ferris has visited {} castles.",
    "There are {} statues in the capital.",
    "A radio host interviewed {} sailors.",
    "The old tram has {} dents.",
)


def add_distractor(question: str) -> str:
    """Put an unrelated sentence with a number before one of the sentences; the same each time."""
    rng = random.Random(question.encode("utf-8", "replace"))
    at = rng.choice([match.end() for match in _SENTENCE_START.finditer(question)] or [0])
    return f"{question[:at]}{rng.choice(_UNRELATED).format(rng.randint(3, 97))} {question[at:]}"


def to_lower_case(question: str) -> str:
    """As typed in a hurry: in lower case, with no question mark at the end."""
    return question.lower().rstrip("? \n")


PERTURBATIONS: dict[str, Callable[[str], str]] = {
    "distractor": add_distractor,
    "lowercase": to_lower_case,
}
