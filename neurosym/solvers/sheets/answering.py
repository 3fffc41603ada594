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
from neurosym.solvers.sheets.parts import in_parts, whole_of, with_other_unknown, with_written
from neurosym.solvers.sheets.placing import placed
from neurosym.solvers.solution import Solution, Status

_ONE_OF_SEVERAL = "the question asks for several values, and the parser read it as asking for one"
_NOT_ONE = "the question asks for one value, and the likeliest reading gives several"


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
        return _one(solution, sheet) if question.wants_one else solution
    if question.joined:
        return _joined(solution, [_answer(own, sheet, solutions) for own in question.joined], sheet)
    return _several(solution, sheet)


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


def _one(solution: Solution, sheet: Sheet) -> Solution:
    """The parser's list is no answer to a question for one value."""
    if not (solution.parts and solution.parse) or solution.written:
        return solution
    for other in solution.alternatives:
        if isinstance(other.answer, Fraction):
            other = other if other.written else with_written(other, sheet.language)
            return replace(other, status=Status.UNCERTAIN, reason=_NOT_ONE, parse=solution.parse)
    return doubted(solution, _NOT_ONE)


def _sureness(solution: Solution) -> tuple[bool, bool, float]:
    is_solved = solution.status is Status.SOLVED
    return solution.answer is not None, is_solved, solution.confidence or is_solved


def _several(solution: Solution, sheet: Sheet) -> Solution:
    if isinstance(solution.answer, tuple):
        return solution
    for other in solution.alternatives:
        if isinstance(other.answer, tuple):
            several = doubted(in_parts(other, sheet.language), _ONE_OF_SEVERAL)
            return replace(several, parse=solution.parse)
    return with_other_unknown(doubted(solution, _ONE_OF_SEVERAL), sheet.language)


def _joined(together: Solution, parts: list[Solution], sheet: Sheet) -> Solution:
    """The surer of two ways to read "Find the length and the width": at once, or one by one."""
    apart, together = whole_of(parts), _several(together, sheet)
    if all(part.status is Status.SOLVED and not part.parse for part in parts):
        return apart  # Rules answered each.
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
