"""Which unknowns of a problem's equations are asked for, where it has several answers."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from neurosym.datasets.problems import Problem
from neurosym.errors import AlignmentError
from neurosym.lang.registry import language_of
from neurosym.lang.training import Cues
from neurosym.parsers.text.passage import read_words
from neurosym.training.alignment.equations import read_statements
from neurosym.training.alignment.sketches import solved_for
from neurosym.training.alignment.values import Equation, solve_equations
from neurosym.training.terms import Call, Term, Unknown

_STEM = 5


def asked_together(problem: Problem) -> Term:
    """In the order that the question last names them, or else in that of the answers."""
    asked, equations = _unknowns_by_answer(problem)
    places = _places(list(asked), problem.question)
    order = sorted(asked, key=places.__getitem__) if min(places.values()) >= 0 else list(asked)
    return solved_for(Call("list", tuple(asked[name] for name in order)), equations)


def with_asked_answers(problem: Problem) -> Problem:
    """ALG514 gives the value of every unknown, even where its question asks for only one."""
    language = language_of(problem.question)
    words = read_words(problem.question, language)
    question = problem.question[words[language.question_range(words).start].start :]
    several = problem.question.count("?") > 1 or language.part(Cues).several.search(question)
    if several or not isinstance(problem.answer, tuple):
        return problem
    places = _places(list(_unknowns_by_answer(problem)[0]), question)
    named = [i for i, place in enumerate(places.values()) if place >= 0]
    if len(named) != 1:
        raise AlignmentError("The question does not tell which unknown it asks for.")
    decimals = problem.decimals[named[0]] if isinstance(problem.decimals, tuple) else 0
    return replace(problem, answer=problem.answer[named[0]], decimals=decimals)


def _unknowns_by_answer(problem: Problem) -> tuple[dict[str, Unknown], list[Equation]]:
    names: dict[str, Unknown] = {}
    statements = read_statements(problem.equation or "", names)
    equations = [pair for sides in statements for pair in pairwise(sides)]
    values, asked = solve_equations(equations), {}
    for answer in problem.answer if isinstance(problem.answer, tuple) else ():
        others = [name for name in names if name not in asked and names[name].index in values]
        if not others or not isinstance(answer, Fraction):
            raise AlignmentError("Each answer must be the value of an unknown.")
        gaps = {name: abs(values[names[name].index] - answer) for name in others}
        nearest = min(gaps, key=gaps.__getitem__)
        asked[nearest] = names[nearest]
    return asked, equations


def _places(names: list[str], text: str) -> dict[str, int]:
    """Where the text last has a word that tells each name from the others; -1 for nowhere."""
    words = {name: {w[:_STEM] for w in name.lower().split("_") if len(w) > 2} for name in names}
    shared = set.intersection(*words.values())
    last = {found[0][:_STEM]: found.start() for found in re.finditer(r"\w+", text.lower())}
    return {
        name: max((at for w, at in last.items() if w.startswith(tuple(own - shared))), default=-1)
        for name, own in words.items()
    }
