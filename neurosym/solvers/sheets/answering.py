"""Answers a sheet, given the solution of each wording of each of its questions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction

from neurosym.ir.values import format_readable
from neurosym.lang.tokens import plain_text
from neurosym.parsers.text.excerpts import Excerpt
from neurosym.parsers.text.questions import MAX_QUESTIONS, Question
from neurosym.parsers.text.sheet import Sheet
from neurosym.solvers.sheets.merging import built_on
from neurosym.solvers.sheets.parts import (
    doubted,
    in_parts,
    whole_of,
)
from neurosym.solvers.sheets.placing import placed
from neurosym.solvers.solution import Solution, Status


def answer_sheet(
    sheet: Sheet,
    solutions: Mapping[str, Solution],
    threshold: float,
    solve: Callable[[str], Solution],
) -> Solution:
    """`solve` is for a question that can be put only when an earlier one has been answered."""
    if not sheet.questions:
        reason = f"The text has more than {MAX_QUESTIONS} questions. Give one problem at a time."
        return Solution(Status.LIMIT, question=sheet.text, reason=reason)
    answers: list[Solution] = []
    for question in sheet.questions:
        if question.refers:
            answers.append(_from_earlier(question, answers, sheet, solve))
        else:
            answers.append(_answer(question, sheet, solutions))
    if sheet.has_options:
        solution = _with_choices(sheet, answers, threshold)
    else:
        solution = answers[0] if len(answers) == 1 else whole_of(answers)
    if unclear := sheet.language.unclear_numeral(plain_text(sheet.stem.text).lower()):
        solution = doubted(solution, unclear)
        return solution if solution.answer is None else replace(solution, reason=unclear)
    return solution


def _with_choices(sheet: Sheet, answers: list[Solution], threshold: float) -> Solution:
    from neurosym.solvers.sheets.choosing import choose

    if len(answers) == 1:
        return choose(sheet, answers[0], threshold)
    if sheet.options:  # They give every answer, or else they are the last question's alone.
        if (whole := choose(sheet, whole_of(answers), threshold)).choice:
            return whole
        last = choose(sheet, answers[-1], threshold)
        return replace(whole_of([*answers[:-1], last]), choice=last.choice)
    for at, question in enumerate(sheet.questions):
        if question.options:
            own = replace(sheet, stem=question.wordings[0], options=question.options)
            answers[at] = choose(own, answers[at], threshold)
    return whole_of(answers)


def _answer(question: Question, sheet: Sheet, solutions: Mapping[str, Solution]) -> Solution:
    readings = [
        placed(in_parts(solutions[wording.text], sheet.language), wording, sheet.text)
        for wording in question.wordings
    ]
    solution = max(readings, key=_sureness)
    for other in readings:
        if other.status is Status.SOLVED and other.answer != solution.answer:
            solution = doubted(solution, f"read another way, the answer is {other.display}")
    if not (question.wants_several or (question.wants_one and solution.parts)):
        return solution
    from neurosym.solvers.sheets import lists

    if not question.wants_several:
        return lists.as_one(solution, sheet)
    if question.joined:
        return lists.as_joined(
            solution, [_answer(own, sheet, solutions) for own in question.joined], question, sheet
        )
    return lists.as_several(solution, sheet)


def _from_earlier(
    question: Question, answers: list[Solution], sheet: Sheet, solve: Callable[[str], Solution]
) -> Solution:
    assert question.refers is not None
    ((start, end), place), [wording] = question.refers, question.wordings
    earlier, reference = answers[place], wording.source((start, end))
    if not isinstance(earlier.answer, Fraction) or reference is None:
        reason = f"it needs one number as the answer to part {place + 1}"
        return Solution(Status.UNDERDETERMINED, question=sheet.text, reason=reason)
    digits = format_readable(earlier.answer)
    number = Excerpt(digits, [reference[0]] * (len(digits) - 1) + [reference[1] - 1])
    asked = wording[:start] + number + wording[end:]
    later = placed(solve(asked.text), asked, sheet.text)
    later = built_on(later, earlier, asked.source((start, start + len(digits))) or reference)
    if earlier.status is Status.SOLVED and earlier.is_exact:
        return later
    return doubted(later, f"it rests on the answer to part {place + 1}, which is not certain")


def _sureness(solution: Solution) -> tuple[bool, bool, float]:
    is_solved = solution.status is Status.SOLVED
    return solution.answer is not None, is_solved, solution.confidence or is_solved
