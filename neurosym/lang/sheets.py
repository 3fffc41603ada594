"""The wording of printed sheets: what stands around a problem, and how it asks several things."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from neurosym.ir.nodes import Span

NEVER = r"(?!)"
JOINED = "\b"
"""Before added words that take no space before them, such as a particle."""

Pieces = Sequence[Span | str]
"""A sentence, as stretches of a text and words put between them."""


class SheetWords:
    """Patterns are verbose and ignore case. They stay strings, to be compiled only if needed."""

    numbering: ClassVar[str] = NEVER
    """A word before a problem's number, such as "Exercise"."""
    numbering_after: ClassVar[str] = NEVER
    marks: ClassVar[str] = NEVER
    """What a problem is worth, inside its brackets."""
    points: ClassVar[str] = NEVER
    """As `marks`, in words that a story about a game also has."""
    answer: ClassVar[str] = NEVER
    """A word that opens a line for the pupil to fill in."""
    part: ClassVar[str] = NEVER
    """A word before the label of a part."""
    letters: ClassVar[Sequence[str]] = ()
    """Its own alphabets for labelling parts and options."""
    back_reference: ClassVar[str] = NEVER
    """Words that only point at an earlier part."""
    earlier_answer: ClassVar[str] = NEVER
    """Words that stand for an earlier part's answer. A group `label` may say which part's."""
    item_joint: ClassVar[str] = NEVER
    """A word at the end of an item that joins it to the next."""
    shared_ending: ClassVar[str] = NEVER
    """Where the last of several items starts to speak of them all."""

    def is_instruction(self, sentence: str) -> bool:
        """Whether it is a stock instruction, which bears on no answer."""
        return False

    def is_heading(self, line: str) -> bool:
        return False

    def run_in_heading(self, text: str) -> int:
        """The length of a heading that runs into the first sentence, or of a bare number there."""
        return 0

    def question_start(self, sentence: str) -> int | None:
        """Where a sentence starts to ask for a value, after any condition."""
        return None

    def as_fact(self, condition: str) -> Pieces:
        """A question's condition, as a sentence of its own."""
        return [(0, len(condition.rstrip(" ,"))), "."]

    def as_event(self, question: str) -> Pieces:
        """A question with numbers of its own, told for a later one that builds on it."""
        return [(0, len(question))]

    def leads_into_parts(self, stem: str) -> bool:
        """Whether what is listed after it are things to work on, and not answers to pick from."""
        return False

    def continues_sentence(self, item: str) -> bool:
        """Whether these words show that the label before them is a name in the story."""
        return False

    def joined_questions(self, question: str) -> list[Pieces]:
        """The questions that one sentence joins, each made whole; none if it asks one thing."""
        return []

    def wants_several(self, question: str, problem: str) -> bool:
        """Whether it plainly asks for more than one value, as "Find the numbers" does."""
        return False

    def wants_one(self, question: str) -> bool:
        """Whether no list could answer it."""
        return False

    def size(self, problem: str) -> int:
        """1 if it asks for the larger of two things, such as a length, and -1 for the smaller."""
        return 0
