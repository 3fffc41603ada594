"""Answers a sheet, given the solution of each wording of each of its questions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from neurosym.lang.tokens import plain_text
from neurosym.parsers.text.questions import MAX_QUESTIONS, Question
from neurosym.parsers.text.sheet import Sheet
from neurosym.solvers.sheets.parts import in_parts, whole_of, with_other_unknown
from neurosym.solvers.sheets.placing import placed
from neurosym.solvers.solution import Solution, Status

_ONE_OF_SEVERAL = "the question asks for several values, and the parser read it as asking for one"


def answer_sheet(sheet: Sheet, solutions: Mapping[str, Solution], threshold: float) -> Solution:
    if not sheet.questions:
        reason = f"The text has more than {MAX_QUESTIONS} questions. Give one problem at a time."
        return Solution(Status.LIMIT, question=sheet.text, reason=reason)
    answers = [_answer(question, sheet, solutions) for question in sheet.questions]
    if sheet.has_options:
        solution = _with_choices(sheet, answers, threshold)
    else:
        solution = answers[0] if len(answers) == 1 else whole_of(answers)
    if unclear := sheet.language.unclear_numeral(plain_text(sheet.stem.text).lower()):
        solution = doubted(solution, unclear)
        return solution if solution.answer is None else replace(solution, reason=unclear)
    return solution


def doubted(solution: Solution, reason: str) -> Solution:
    if solution.status is not Status.SOLVED:
        return solution
    parts = tuple(doubted(part, reason) for part in solution.parts)
    return replace(solution, status=Status.UNCERTAIN, reason=reason, parts=parts)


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
    if not question.wants_several:
        return solution
    if question.joined:
        return _joined(solution, [_answer(own, sheet, solutions) for own in question.joined], sheet)
    return _several(solution, sheet)


def _sureness(solution: Solution) -> tuple[bool, bool, float]:
    is_solved = solution.status is Status.SOLVED
    return solution.answer is not None, is_solved, solution.confidence or is_solved


def _several(solution: Solution, sheet: Sheet) -> Solution:
    if isinstance(solution.answer, tuple):
        return solution
    for other in solution.alternatives:
        if isinstance(other.answer, tuple):
            return replace(in_parts(other, sheet.language), parse=solution.parse)
    return with_other_unknown(doubted(solution, _ONE_OF_SEVERAL), sheet.language)


def _joined(together: Solution, parts: list[Solution], sheet: Sheet) -> Solution:
    """The surer of two ways to read "Find the length and the width": at once, or one by one."""
    apart, together = whole_of(parts), _several(together, sheet)
    answers = [part.answer for part in parts]
    if len(set(answers)) < len(answers):
        apart = doubted(apart, "the parser gives the same answer to different questions")
    if not isinstance(together.answer, tuple) or len(together.answer) != len(parts):
        return apart
    if set(answers) == set(together.answer):
        return apart if apart.status is Status.SOLVED else max(apart, together, key=_sureness)
    # Asked one by one, the parser may well give one thing twice, so that is no evidence against.
    if set(answers) < set(together.answer):
        return together
    best, other = sorted((together, apart), key=_sureness, reverse=True)
    if other.status is Status.SOLVED:
        return doubted(best, f"read another way, the answer is {other.display}")
    return best
