"""Marks a person's response against a solution, in whatever equal form it is written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from neurosym.errors import LimitError, NeurosymError
from neurosym.ir.values import as_value
from neurosym.lang.meanings import Meaning, MeaningReader
from neurosym.lang.registry import language_of
from neurosym.lang.spans import MentionKind
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.passage import read_words
from neurosym.solvers.solution import Solution

MAX_CHARACTERS = 500
_MOST_PARTS = 8
_PART_LABEL = re.compile(r"(?<![\w'])\(?[a-h]\)")
_CLOCK = re.compile(r"(\d\d?)(?:[:.](\d\d))? ?(?:([ap])\.? ?m\.?|o'clock)?")
_SIGNS = re.compile(r"[<>≤≥]=?")


class _Amount(NamedTuple):
    value: Fraction
    unit: str | None
    is_percent: bool


def check(solution: Solution, response: object) -> bool:
    if solution.answer is None and solution.choice is None:
        return False
    if not isinstance(response, str):
        return as_value(response) == solution.answer
    if len(response) > MAX_CHARACTERS:
        raise LimitError(f"a response may have up to {MAX_CHARACTERS} characters")
    if _folded(response) in {_folded(solution.display or ""), _folded(solution.choice or "")} - {
        ""
    }:
        return True
    if solution.choice:
        response = re.sub(rf"(?i)^\s*(?:\(?{re.escape(solution.choice)}\)|[A-E]\. )", "", response)
    if solution.parts:
        return _are_parts(solution, _amounts(solution, _PART_LABEL.sub(" ", response)), response)
    if ":" in (solution.written or "") and (clock := _CLOCK.fullmatch(solution.written or "")):
        given = _CLOCK.fullmatch(response.strip().lower())
        return given is not None and _same_time(clock, given)
    if isinstance(solution.answer, str):
        return _folded(response) == _folded(solution.answer)
    amounts = _amounts(solution, response.rpartition("=")[2] or response)
    written = _amounts(solution, solution.written or "")
    if _SIGNS.findall(response) != _SIGNS.findall(solution.written or ""):
        return False
    if len(written) > 1 and [a.value for a in amounts] == [a.value for a in written]:
        return True  # a ratio, or a quotient and its remainder
    if isinstance(solution.answer, tuple):
        return tuple(amount.value for amount in amounts) == solution.answer
    return _is_amount(solution, amounts)


def _folded(text: str) -> str:
    return " ".join(text.casefold().split()).strip("().")


def _same_time(wanted: re.Match[str], given: re.Match[str]) -> bool:
    def minutes(clock: re.Match[str]) -> int:
        hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[3] else int(clock[1])
        return 60 * hour + int(clock[2] or 0)

    are_definite = all(clock[3] or int(clock[1]) > 12 for clock in (wanted, given))
    return (minutes(wanted) - minutes(given)) % (1440 if are_definite else 720) == 0


def _amounts(solution: Solution, text: str) -> list[_Amount]:
    language = language_of(solution.question or text)
    try:
        words = read_words(text, language)
    except NeurosymError:
        return []
    if not words:
        return []
    story = language.part(MeaningReader).read(text, words, language.question_range(words))
    return [
        _Amount(value, _unit_words(meaning), kind is MentionKind.PERCENT)
        for i, meaning in story.givens.items()
        if isinstance(value := words[i].value, Fraction)
        if (kind := words[i].kind) is not MentionKind.IMPLIED
    ]


def _unit_words(meaning: Meaning) -> str | None:
    """A currency goes by its sign, since "pounds" may also be a weight."""
    unit = meaning.measure.unit
    return unit.symbol if unit and unit.symbol == "£" else meaning.unit


def _are_parts(solution: Solution, amounts: list[_Amount], response: str) -> bool:
    """In the order asked. One part may take several amounts, as "2 hours 30 minutes" does."""
    parts = [part for part in solution.parts if not isinstance(part.answer, str)]
    labels = (part.answer for part in solution.parts if isinstance(part.answer, str))
    if len(amounts) > 2 * _MOST_PARTS or not all(_folded(x) in _folded(response) for x in labels):
        return False
    return any(all(map(_is_amount, parts, groups)) for groups in _splits(amounts, len(parts)))


def _splits(amounts: list[_Amount], count: int) -> Iterator[list[list[_Amount]]]:
    for cuts in combinations(range(1, len(amounts)), max(count - 1, 0)):
        yield [amounts[a:b] for a, b in zip((0, *cuts), (*cuts, len(amounts)), strict=True)]


def _is_amount(solution: Solution, amounts: list[_Amount]) -> bool:
    names = language_of(solution.question or "").part(UnitWords)
    context = f"{solution.question or ''} {solution.display}"
    wanted = names.measure(solution.unit or "", context)
    total = Fraction(0)
    for value, unit, is_percent in amounts:
        given = names.measure(unit or "", context)
        if given.unit and solution.unit:
            # "$3" answers for "$3 an hour".
            factor = given.factor_to(wanted if given.per else wanted._replace(per=None))
            if factor is None:
                return False
            value *= factor
        elif len(amounts) > 1 or (unit and solution.unit and not _is_thing(solution, unit, names)):
            return False
        elif is_percent and solution.unit:
            if solution.unit != names.percent:
                return False
            value *= 100
        total += value
    return bool(amounts) and total == solution.answer


def _is_thing(solution: Solution, unit: str, names: UnitWords) -> bool:
    graph = solution.graph
    item = graph.quantities[graph.asked].item if graph and graph.asked else None
    own = map(names.singular, f"{solution.unit} {item or ''}".split())
    return names.is_counter(unit) or names.singular(unit.split()[0]) in own
