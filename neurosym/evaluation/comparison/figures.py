"""A comparison's results as plain data, from which the table and the page are drawn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

from neurosym.datasets.layouts import ROWS_VERSION
from neurosym.evaluation.comparison.problem_sets import ProblemSet
from neurosym.evaluation.comparison.running import Mark, Marks
from neurosym.evaluation.comparison.significance import holm, mcnemar
from neurosym.evaluation.comparison.systems import System
from neurosym.evaluation.measures import wilson_interval
from neurosym.ir.values import Value, format_readable
from neurosym.llm.answers import same_answer

FORMAT_VERSION = 1

Figures = dict[str, Any]


def build_figures(
    problem_sets: Sequence[ProblemSet], marks: Sequence[Marks], llm: str | None
) -> Figures:
    files = [
        _file(problem_set, marked) for problem_set, marked in zip(problem_sets, marks, strict=True)
    ]
    return {"version": FORMAT_VERSION, "llm": llm, "files": files}


def verified_graphs(
    problem_sets: Sequence[ProblemSet], marks: Sequence[Marks], llm: str
) -> list[Figures]:
    """Training rows: for each problem, a graph of the model's that gives the gold answer."""
    rows: dict[str, Figures] = {}
    for problem_set, marked in zip(problem_sets, marks, strict=True):
        for problem, *row in zip(problem_set.problems, *marked.values(), strict=True):
            for mark in row:
                solution = mark.tried.solution if mark.tried and mark.correct else None
                # A graph with no nodes only states its answer, and teaches nothing.
                if solution and solution.graph and solution.graph.nodes:
                    rows[problem.question] = {
                        "version": ROWS_VERSION,
                        "question": problem.question,
                        "answer": solution.to_dict()["answer"],
                        "graph": solution.graph.to_notation(),
                        "written_by": llm,
                    }
    return list(rows.values())


def _file(problem_set: ProblemSet, marks: Marks) -> Figures:
    systems = problem_set.systems if problem_set.problems else []
    return {
        "file": problem_set.name,
        "n": len(problem_set.problems),
        "left_out": dict(problem_set.left_out),
        "methods": [_method(system, problem_set, marks[system.name]) for system in systems],
        "pairs": _pairs(marks) if systems else [],
        "disagreements": list(_disagreements(problem_set, marks)),
    }


def _accuracy(marks: Sequence[Mark]) -> Figures:
    right, total = sum(mark.correct for mark in marks), len(marks)
    interval = list(wilson_interval(right, total))
    return {"n": total, "correct": right, "accuracy": right / total, "interval": interval}


def _total(amounts: Iterable[float | None]) -> float | None:
    """None unless all are known: a part of a cost would pass for the whole."""
    listed = list(amounts)
    return None if None in listed else sum(amount or 0 for amount in listed)


def _method(system: System, problem_set: ProblemSet, marks: list[Mark]) -> Figures:
    categories: dict[str, list[Mark]] = {}
    for problem, mark in zip(problem_set.problems, marks, strict=True):
        if problem.category:
            categories.setdefault(problem.category, []).append(mark)
    replies = [reply for mark in marks for reply in mark.replies]
    answered = [reply for reply in replies if reply.finish != "error"]
    seconds = _total([*(m.parser_seconds for m in marks), *(r.seconds for r in answered)])
    is_fallback = system.parses_first and system.asks
    return {
        "method": system.name,
        **_accuracy(marks),
        "no_answer": sum(mark.answer is None for mark in marks),
        "cut_off": sum(reply.finish == "length" for reply in replies),
        "failed": sum(bool(mark.tried and mark.tried.failed) for mark in marks),
        "calls": len(replies),
        "calls_saved": sum(not m.tried for m in marks) / len(marks) if is_fallback else None,
        "prompt_tokens": _total(reply.prompt_tokens for reply in answered),
        "reply_tokens": _total(reply.reply_tokens for reply in answered),
        "seconds_a_problem": None if seconds is None else seconds / len(marks),
        "categories": {name: _accuracy(categories[name]) for name in sorted(categories)},
    }


def _pairs(marks: Marks) -> list[Figures]:
    pairs: list[Figures] = []
    for first, second in combinations(marks, 2):
        both = list(zip(marks[first], marks[second], strict=True))
        only_first = sum(a.correct and not b.correct for a, b in both)
        only_second = sum(b.correct and not a.correct for a, b in both)
        agreeing = [a for a, b in both if same_answer(a.answer, b.answer)]
        right = sum(mark.correct for mark in agreeing)
        pairs.append(
            {
                "first": first,
                "second": second,
                "only_first": only_first,
                "only_second": only_second,
                "p": mcnemar(only_first, only_second),
                "agreement": len(agreeing) / len(both),
                "right_when_agreeing": right / len(agreeing) if agreeing else None,
            }
        )
    adjusted = holm([pair["p"] for pair in pairs])
    return [pair | {"p_holm": p} for pair, p in zip(pairs, adjusted, strict=True)]


def _written(value: Value | None) -> str | None:
    return None if value is None else format_readable(value)


def _disagreements(problem_set: ProblemSet, marks: Marks) -> Iterator[Figures]:
    for problem, *row in zip(problem_set.problems, *marks.values(), strict=True):
        first = row[0].answer
        if all(mark.answer == first or same_answer(mark.answer, first) for mark in row):
            continue
        answers = {
            name: {
                "answer": _written(mark.answer),
                "correct": mark.correct,
                "note": mark.note,
                "working": [reply.text for reply in mark.replies] or [*filter(None, [mark.graph])],
            }
            for name, mark in zip(marks, row, strict=True)
        }
        expected = _written(problem.answer)
        yield {"id": problem.id, "question": problem.question, "gold": expected, "answers": answers}
