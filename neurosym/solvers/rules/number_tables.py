"""Tables of numbers against numbers: how often each value occurs, or inputs and their outputs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from itertools import takewhile
from typing import NamedTuple

from neurosym.lang.facts import FactWords
from neurosym.lang.language import Language
from neurosym.lang.maths import blanked, lowered, spaced
from neurosym.lang.searches import SearchWords
from neurosym.lang.tokens import plain_text
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Expression, Number, Statement, call, number_of
from neurosym.solvers.rules.questions import Question
from neurosym.solvers.rules.working import Working, together
from neurosym.solvers.solution import Solution

_NUMBER = r"-?\d{1,9}(?:\.\d{1,6})?"
_BLANK = r"\?|_+|[□☐]|[a-z]"
_CELL = r"[^|\t:,\s](?:[^|\t:,\s]| (?![ |:\d?_□]|$))*+"
_MOST_VALUES = 1000
_sum = partial(reduce, partial(call, "add"))


class _Table(NamedTuple):
    """`pairs` have None for a blank. `rest` is the text around the table, at its offsets."""

    headings: tuple[str, str]
    pairs: list[tuple[Number | None, Number | None]]
    rest: str


def use_table(text: str, language: Language) -> Solution | None:
    table = next(_tables(lowered(plain_text(text))), None)
    if table is None:
        return None
    statistics = language.part(SearchWords).statistics
    asked = [
        name for name, said in statistics.items() if spaced(rf"\b(?:{said})").search(table.rest)
    ]
    if asked:
        return _sum_up(table, asked[0], text, language) if len(asked) == 1 else None
    return _follow_rule(table, text, language)


def _tables(lower: str) -> Iterator[_Table]:
    """With two columns, or with two rows."""
    lines = [line for line in re.finditer(r"[^\n]+", lower) if re.search(r"\w", line[0])]
    rows = [list(re.compile(_CELL).finditer(lower, *line.span())) for line in lines]
    for at, top in enumerate(rows[:-1]):
        grids = [(top, rows[at + 1])] if len(top) == len(rows[at + 1]) else []
        if len(top) == 2 and not any(map(_value, top)):
            body = takewhile(lambda row: len(row) == 2 and all(map(_is_entry, row)), rows[at + 1 :])
            grids = [tuple(zip(top, *body, strict=True))]  # type: ignore[list-item]
        for left, right in grids:
            if len(left) > 3 and all(map(_is_entry, (*left[1:], *right[1:]))):
                pairs = [(_value(x), _value(y)) for x, y in zip(left[1:], right[1:], strict=True)]
                rest = blanked(lower, (left[0].start(), right[-1].end()))
                yield _Table((left[0][0], right[0][0]), pairs, rest)


def _is_entry(cell: re.Match[str]) -> bool:
    return re.fullmatch(f"[$£€]?(?:{_NUMBER}|{_BLANK})", cell[0]) is not None


def _value(cell: re.Match[str]) -> Number | None:
    digits = cell[0].lstrip("$£€")
    return Number(Fraction(digits), cell.span()) if re.fullmatch(_NUMBER, digits) else None


def _sum_up(table: _Table, statistic: str, text: str, language: Language) -> Solution | None:
    words, question = language.part(FactWords), Question(text, language, units=False)
    rest = spaced(words.frequency + "[a-z]*").sub(" ", question.instructions.without(table.rest))
    values, counts = (_words(heading, language) for heading in table.headings)
    asked = _words(re.split(r"[.:]\s", rest.strip())[-1], language)
    is_head_count = spaced(words.head_count).search(table.headings[1]) and (values - counts) & asked
    # The mean number of books in a table of books by week is no mean of the weeks.
    if _words(table.headings[1].split()[-1], language) & asked:
        is_head_count = None
    if not (spaced(words.frequency).search(table.headings[1]) or is_head_count):
        return None
    pairs = [(value, count) for value, count in table.pairs if value and count]
    if len(pairs) < len(table.pairs) or any(n.value < 0 or n.value % 1 for _, n in pairs):
        return None
    size = sum(count.value for _, count in pairs)
    others = {Fraction(number) for number in re.findall(_NUMBER, rest)} - {size}
    beyond = rf"(?<![a-z])(?:{language.part(SearchWords).not_the_list})(?![a-z])"
    if others or not size or spaced(beyond).search(rest):
        return None
    for number in (number for pair in pairs for number in pair):
        question.working.name(number)
    if statistic == "mean":
        total = replace(_sum([call("mul", *pair) for pair in pairs]), name="total")
        node = call("div", total, replace(_sum([count for _, count in pairs]), name="count"))
    elif size <= _MOST_VALUES:
        items = (value for value, count in pairs for _ in range(int(count.value)))
        node = call(f"list_{statistic}", call("list", *items))
    else:
        return None
    return question.answer([Statement((node,), (), (0, len(text)))])


def _follow_rule(table: _Table, text: str, language: Language) -> Solution | None:
    """The rule multiplies and adds, and must fit one pair more than it is made from."""
    words = language.part(FactWords)
    known = [(x, y) for x, y in table.pairs if x and y]
    if (
        len(known) < 3
        or known[0][0] == known[1][0]
        or spaced(words.beyond_table).search(table.rest)
    ):
        return None
    (x0, y0), (x1, y1) = known[:2]
    rate = replace(call("div", call("sub", y1, y0), call("sub", x1, x0)), name="rate")
    start = replace(call("sub", y0, call("mul", rate, x0)), name="start")

    def output(x: Expression) -> Expression:
        return (
            call("add", call("mul", rate, x), start) if number_of(start) else call("mul", rate, x)
        )

    if not number_of(rate) or any(number_of(output(x)) != y.value for x, y in known):
        return None
    sought = [pair for pair in table.pairs if pair.count(None) == 1]
    if numbers := re.findall(_NUMBER, table.rest):
        sought = list(_entries(table, language))
        if len(numbers) != 1 or len(sought) != 1:
            return None
    elif not spaced(words.fills_table).search(table.rest):
        return None
    parts = []
    for x, y in sought:
        working = Working(text)
        asked = output(x) if x else call("div", call("sub", y or 0, start), rate)
        working.name(asked, "answer")
        for given, result in known[2:]:
            working.graph.add_equality(working.name(output(given)), working.name(result))
        parts.append(working.solve(asked))
    return together(parts, ", ") if parts else None


def _entries(table: _Table, language: Language) -> set[tuple[Number | None, Number | None]]:
    """The pair of which the question gives one number, by naming its column."""
    left, right = (_words(heading, language) for heading in table.headings)
    entries: set[tuple[Number | None, Number | None]] = set()
    for is_input, own in ((True, left - right), (False, right - left)):
        for pattern in language.part(FactWords).entry if own else ():
            named = pattern.replace("{W}", f"(?:{'|'.join(own)})").replace("{N}", _NUMBER)
            if found := spaced(named).search(table.rest):
                number = Number(Fraction(found["n"]), found.span("n"))
                entries.add((number, None) if is_input else (None, number))
    return entries


def _words(stretch: str, language: Language) -> set[str]:
    return set(map(language.part(UnitWords).singular, re.findall(r"[^\W\d_]+", stretch)))
