"""A loaded file's problems, and how much each needs a person's eye."""

from __future__ import annotations

import re
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from neurosym.datasets.layouts import read_row
from neurosym.datasets.problems import Problem
from neurosym.errors import NeurosymError
from neurosym.evaluation.scoring import is_correct_solution
from neurosym.files.reader import read_records
from neurosym.ir.values import format_readable
from neurosym.rows.record import Record
from neurosym.solvers.solution import Solution, Status
from neurosym.views.wording import answer_words, status_words

MAX_PROBLEMS = 2000
_COLUMN_REMEDY = "head the column of problems 'question'"


def read_queue(name: str, content: bytes, lang: str | None = None) -> dict[str, Any]:
    """Each distinct problem with the answers that the file gives, and why other rows are not in."""
    suffix = re.search(r"(\.[A-Za-z]{1,8})?\Z", name)
    with TemporaryDirectory() as folder:
        path = Path(folder, f"problems{suffix[0] if suffix else ''}")
        path.write_bytes(content)
        try:
            records = list(islice(read_records(path), MAX_PROBLEMS + 1))
        except NeurosymError as error:
            raise NeurosymError(str(error).replace(str(path), name)) from None
    if len(records) > MAX_PROBLEMS:
        raise NeurosymError(f"{name} has more than {MAX_PROBLEMS:,} problems. Split it up.")
    expected: dict[str, list[str]] = {}
    skipped = []
    for record in records:
        try:
            problem = _problem(record, lang)
        except NeurosymError as error:
            skipped.append(str(error))
        else:
            expected.setdefault(problem.question, _answers(problem))
    if not expected:
        raise NeurosymError(": ".join([f"No problems were found in {name}", *skipped[:1]]))
    problems = [{"text": text, "expected": answers} for text, answers in expected.items()]
    return {"problems": problems, "skipped": skipped}


def triage(solution: Solution, expected: list[str]) -> dict[str, Any]:
    """The lower the `rank`, the sooner: answers unlike the file's, then by confidence."""
    problem = Problem(solution.question or "").answered(*expected)
    is_option = expected == [solution.choice]
    differs = bool(expected) and not (is_option or is_correct_solution(problem, solution))
    is_solved = solution.status is Status.SOLVED
    confidence = 0 if solution.answer is None else solution.confidence
    sureness = float(is_solved) if confidence is None else confidence
    doubt = f"the file says {', '.join(expected)}" if differs else status_words(solution.status)
    return {
        "answer": answer_words(solution)[0],
        "doubt": doubt,
        "rank": sureness + 2 * is_solved + 4 * (not differs),
    }


def _problem(record: Record, lang: str | None) -> Problem:
    try:
        return read_row(record, lang)
    except NeurosymError:  # A data set's row has an answer, which a worksheet's need not.
        text = record.question(lang=lang, remedy=_COLUMN_REMEDY).strip()
    if not text:
        raise NeurosymError(f"{record.place}: the problem is empty")
    return Problem(text)


def _answers(problem: Problem) -> list[str]:
    if problem.choice:
        return [problem.choice]
    if problem.answer is None or problem.left_out:
        return []
    answers = problem.answer if isinstance(problem.answer, tuple) else (problem.answer,)
    return list(map(format_readable, answers))
