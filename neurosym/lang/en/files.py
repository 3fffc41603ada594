"""Files and answers in English."""

import re
from fractions import Fraction

from neurosym.lang import files
from neurosym.lang.en import CODE
from neurosym.lang.files import amounts_in, read_number

_WITH_UNIT = r"(?P<number>[^a-zA-Z%]{1,40}?)(?: ?%| [a-zA-Z][a-zA-Z .]{0,40})"


class Conventions(files.Conventions):
    # The first three are those of published data sets.
    question_headings = (
        *zip(("question_en", "squestion", "original_text", "question_text", "problem_text")),
        *zip(("word_problem", "questions", "problems")),
    )
    title_word = (
        r"(?i)\b(?:week|chapter|section|unit|lesson|page|worksheet|sheet|homework|test|quiz|exam"
        r"|paper|exercises?|problems?|questions?|practice|review|revision|name|date|term|level)\b"
        r"|^(?:day|part|set|year|grade|class) \w+$"
    )
    numbering_word = r"(?i:question|problem|exercise|ex|task|no)"
    part_label = r"(?i:part) [A-Ha-h]\b"
    instruction = (
        r"(?i)\W*(?:(?:\w+ ){1,2}your (?:final )?(?:answer|work|reason|method)|round (?:to|off to)"
        r"|(?:use|take) (?:3\.14|22/7|π|pi\b)|answer\W*$|(?:hint|note):|\d+ (?:marks?|points?)\W*$)"
    )
    refers_back = r"(?i)^(?:then|later|next|now)\b|\b(?:he|she|they|him|his|her|their|them)\b"
    relative_clause = r", (?:which|who|whose|where)\b"
    sentence_start = r"(?<=[.!])(?<!\b[A-Z]\.)(?<![MD]r\.)(?<!Ms\.)(?<!Mrs\.)\s+(?=[A-Z])"
    asks_for_rounding = r"(?i)\b(?:nearest|round(?:ed)? (?:to|off|your)|decimal place)"
    remainder_word = r"rem(?:ainder)?"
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

    def ends_a_sentence(self, line: str) -> bool:
        return super().ends_a_sentence(line) and not line.endswith(("Mr.", "Mrs.", "Ms.", "Dr."))

    def without_unit(self, answer: str) -> str:
        """`9 apples` and `12%` as 9 and 12. The word of `2 million` is no unit."""
        found = re.fullmatch(_WITH_UNIT, answer)
        if not found or read_number(found["number"]) is None:
            return answer
        scales = [one.value for one in amounts_in(f"1{answer[found.end('number') :]}", CODE)]
        return found["number"] if scales in ([1], [Fraction(1, 100)]) else answer
