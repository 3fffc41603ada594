"""Questions that are all maths: expressions, equations and conversions, in signs or in words."""

from __future__ import annotations

import itertools
import re

from neurosym.lang.language import Language
from neurosym.parsers.text.maths.expressions import Letter, Statement
from neurosym.parsers.text.maths.wording import Wording, hides_digits
from neurosym.solvers.rules.digits import restrict_digits
from neurosym.solvers.rules.questions import Question
from neurosym.solvers.rules.substitutions import estimated, with_functions_applied
from neurosym.solvers.solution import Solution, Status


def calculate(text: str, language: Language) -> Solution | None:
    hides = hides_digits(text, language)
    if hides is None:  # 5A + 3 = 61 hides a digit if one fits, and is 5 × A if none does.
        found = _solve(Question(text, language, digits_hide=True))
        if found or len(set(re.findall("[A-F](?![a-z ][a-z])", text))) > 1:
            return found
    return _solve(Question(text, language, digits_hide=bool(hides)))


def _solve(question: Question) -> Solution | None:
    wording, words, rounding = question.wording, question.words, question.instructions.rounding
    while rounding and wording.take(words.rounded):
        pass
    if is_estimate := rounding and wording.take(words.estimating):
        wording.take(words.by_rounding)
    is_distinct = bool(wording.take(words.distinct))
    wording.rewrite(words.phrases)
    numerals = wording.hidden_digits()
    if not wording.is_spent(words.filler) or (is_distinct and not numerals):
        return None
    if not (statements := _statements(wording)):
        return None
    if numerals:
        restrict_digits(question.working, statements, numerals, is_distinct)
    if rounding and is_estimate:
        statements, question.instructions.rounding = estimated(statements, rounding), None
    solution = question.answer(with_functions_applied(statements))
    # Words and hidden digits can be read in other ways, so a dead end there proves nothing.
    is_dead_end = solution and solution.status in (Status.INCONSISTENT, Status.UNDERDETERMINED)
    return None if is_dead_end and (wording.is_worded or numerals) else solution


def _statements(wording: Wording) -> list[Statement]:
    """None at all where two stand side by side, as when a sign between them was lost."""
    stretches = wording.stretches()
    statements = [wording.statement(found[0]) for found in stretches]
    for (a, first), (b, second) in itertools.pairwise(zip(stretches, statements, strict=True)):
        is_apart = wording.text[a.end() : b.start()].strip(" ")
        if not (is_apart or (second.signs and (first.signs or isinstance(first.sides[0], Letter)))):
            return []
    return statements
