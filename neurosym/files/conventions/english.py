"""Files and answers in English."""

import re
from fractions import Fraction

from neurosym.datasets.problems import read_number
from neurosym.files.conventions.base import Conventions
from neurosym.parsers.text.numbers import read_numbers

_WITH_UNIT = r"(?P<number>[^a-zA-Z%]{1,40}?)(?: ?%| [a-zA-Z][a-zA-Z .]{0,40})"


class English(Conventions):
    # The first three are those of published data sets.
    question_headings = (
        *zip(("question_en", "squestion", "original_text", "question_text", "problem_text")),
        *zip(("word_problem", "questions", "problems")),
    )
    words_in_a_problem = 6
    sentence_start = r"(?<=[.!])(?<!\b[A-Z]\.)(?<![MD]r\.)(?<!Ms\.)(?<!Mrs\.)\s+(?=[A-Z])"
    asks_for_rounding = r"(?i)\b(?:nearest|round(?:ed)? (?:to|off|your)|decimal place)"
    unrelated_sentences = (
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

    def is_wrapped(self, line: str, after: str) -> bool:
        return line[-1] not in ".?!" and after[0].islower() and not line.islower()

    def without_unit(self, answer: str) -> str:
        """`9 apples` and `12%` as 9 and 12. The word of `2 million` is no unit."""
        found = re.fullmatch(_WITH_UNIT, answer)
        if not found or read_number(found["number"]) is None:
            return answer
        scales = [mention.value for mention in read_numbers(f"1{answer[found.end('number') :]}")]
        return found["number"] if scales in ([1], [Fraction(1, 100)]) else answer
