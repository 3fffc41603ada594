"""Checks stories by solving them, through the same compiler and back ends as the parser."""

from __future__ import annotations

import random
from fractions import Fraction

from neurosym.compiler.reading import compile_reading
from neurosym.errors import NeurosymError
from neurosym.ir.values import format_value
from neurosym.lang.registry import language_of
from neurosym.parsers.neural.programs import Vocabulary
from neurosym.parsers.text.passage import read_words
from neurosym.solvers.ranking.readings import solve_reading
from neurosym.solvers.solution import Solution, Status
from neurosym.training.data.linearise import linearise
from neurosym.training.stories.reader import Story
from neurosym.training.stories.teller import Told, tell

_VOCABULARY = Vocabulary()
_ROUNDING = Fraction(1, 200)


def solve_told(told: Told) -> Solution:
    """Raises if solving does not give what the story states."""
    text = told.wording.text
    language = language_of(text)
    words = read_words(text, language)
    steps = linearise(told.derivation, words, _VOCABULARY)
    solution = solve_reading(compile_reading(text, words, steps, _VOCABULARY, language))
    found, stated = solution.answer, told.answer
    if stated is None:
        agrees = solution.status is Status.UNDERDETERMINED
    elif isinstance(found, Fraction) and isinstance(stated, Fraction):
        agrees = abs(found - stated) <= _ROUNDING
    else:
        agrees = found == stated
    if not agrees:
        outcome = f"{solution.status} ({solution.reason})" if found is None else format_value(found)
        raise NeurosymError(f"solving gives {outcome}, not {stated}: {text}")
    return solution


def check_story(story: Story, tellings: int = 3) -> list[str]:
    """What is wrong with a story, from a few tellings of each question."""
    if story.faults or not story.questions:
        return story.faults or ["it has no question"]
    faults = []
    for question in story.questions:
        try:
            for seed in range(tellings):
                solve_told(tell(story, question, random.Random(seed)))
        except NeurosymError as error:
            faults.append(f"? {question.formula}: {error}")
    return faults
