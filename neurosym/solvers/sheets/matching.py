"""Finds the option that gives a solution's answer."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from fractions import Fraction

from neurosym.errors import NeurosymError
from neurosym.lang.options import OptionWords
from neurosym.lang.spans import MentionKind
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.maths.expressions import Number, holds
from neurosym.parsers.text.options import Figure, Option
from neurosym.parsers.text.sheet import Sheet
from neurosym.solvers.sheets.criteria import rounded
from neurosym.solvers.solution import Solution


def matching_option(sheet: Sheet, solution: Solution) -> Option | None:
    """By the strictest test that any option passes; None if two pass it."""
    if solution.answer is None:
        return None
    match = _Match(sheet, solution)
    tests: list[Callable[[Option], bool]] = [match.is_as_written, match.is_label, match.is_list]
    if isinstance(solution.answer, Fraction):
        tests += [match.is_equal, match.is_equal_in_percent, match.has_remainder]
        tests += [match.is_solved_by, match.uses]
        tests += [match.is_whole_count, match.is_rounded, match.contains]
    for test in tests:
        if passing := list(filter(test, sheet.options)):
            return passing[0] if len(passing) == 1 else None
    return None


def distances(sheet: Sheet, solution: Solution) -> list[tuple[Fraction, Option]]:
    """How far each option is from the answer, as a share of it: the nearest first."""
    if not isinstance(solution.answer, Fraction) or not solution.answer:
        return []
    match, found = _Match(sheet, solution), []
    for option in sheet.options:
        if pair := match.values(option):
            found.append((abs(pair[0] / pair[1] - 1), option))
    return sorted(found, key=lambda pair: pair[0]) if len(found) > 1 else []


class _Match:
    def __init__(self, sheet: Sheet, solution: Solution) -> None:
        self.sheet, self.solution, self.answer = sheet, solution, solution.answer
        self.names = sheet.language.part(UnitWords)
        self.unit = self.names.measure(solution.unit or "", sheet.text).unit

    def values(self, option: Option) -> tuple[Fraction, Fraction] | None:
        """The option's value, and the answer in the option's unit."""
        figure = option.only
        value = figure and figure.at(self.sheet.samples)
        answer = figure and self._in_unit_of(figure)
        return None if value is None or answer is None else (value, answer)

    def is_as_written(self, option: Option) -> bool:
        """Clock times, ratios and remainders match by their form."""
        written = self.solution.written or ""
        if _folded(option.text) == _folded(written):
            return True
        has_form = not self.solution.parts and len(re.findall(r"\d+(?:[.,/]\d+)*", written)) > 1
        return has_form and not self._is_calculation(option) and self.solution.check(option.text)

    def is_label(self, option: Option) -> bool:
        if not isinstance(self.answer, str):
            return False
        label = _folded(self.answer)
        return label in (_folded(option.text), *map(_folded, option.text.split()))

    def is_list(self, option: Option) -> bool:
        if not isinstance(self.answer, tuple) or self.solution.written:
            return False
        values = tuple(figure.value for figure in option.figures)
        # Order counts only where the options offer the same values in another.
        others = [tuple(f.value for f in o.figures) for o in self.sheet.options if o is not option]
        is_ordered = any(set(other) == set(values) for other in others)
        return values == self.answer or (
            not is_ordered and len(values) == len(self.answer) and set(values) == set(self.answer)
        )

    def is_equal(self, option: Option) -> bool:
        pair = self.values(option)
        return pair is not None and pair[0] == pair[1]

    def is_equal_in_percent(self, option: Option) -> bool:
        """A percentage is answered in percent, whether or not the reading has that unit."""
        pair = self.values(option)
        is_percent = option.only is not None and option.only.kind is MentionKind.PERCENT
        return pair is not None and is_percent and pair[0] * 100 == pair[1]

    def has_remainder(self, option: Option) -> bool:
        """9 r 2 is 47/5, if the text has a 5 to divide by."""
        between = self.sheet.language.part(OptionWords).remainder
        found = re.fullmatch(
            rf"(\d{{1,9}})\ ?(?:{between})\ ?(\d{{1,9}})", option.text.lower(), re.X
        )
        if not found or not isinstance(self.answer, Fraction):
            return False
        whole, part = divmod(self.answer, 1)
        divisor = str(int(found[2]) / part) if part else ""
        return whole == int(found[1]) and divisor in re.findall(r"\d+", self.sheet.stem.text)

    def is_solved_by(self, option: Option) -> bool:
        """An equation fits the story if the answer is its unknown, or what its sides come to."""
        statement = option.statement
        if statement is None or not statement.signs or len(statement.letters) > 1:
            return False
        assert isinstance(self.answer, Fraction)
        try:
            if not holds(statement, dict.fromkeys(statement.letters, self.answer)):
                return False
        except NeurosymError:
            return False
        side = statement._replace(sides=statement.sides[:1], signs=())
        return bool(statement.letters) or Figure(0, 0, None, statement=side).at({}) == self.answer

    def uses(self, option: Option) -> bool:
        """As 8 × 9 = 72 shows that 72 shared among 9 is 8."""
        statement = option.statement
        if statement is None or statement.signs != ("=",) or statement.letters:
            return False
        operands = [x for side in statement.sides for x in getattr(side, "operands", ())]
        try:
            return (
                isinstance(self.answer, Fraction)
                and Number(self.answer) in operands
                and holds(statement)
            )
        except NeurosymError:
            return False

    def is_whole_count(self, option: Option) -> bool:
        """Only whole pies are made, and only whole buses are needed."""
        words, lower = self.sheet.language.part(OptionWords), self.sheet.stem.text.lower()
        down, up = (re.search(p, lower, re.VERBOSE) for p in (words.rounds_down, words.rounds_up))
        pair = None if self.unit or bool(down) == bool(up) else self.values(option)
        return pair is not None and pair[0] == (math.floor if down else math.ceil)(pair[1])

    def is_rounded(self, option: Option) -> bool:
        pair, step = self.values(option), option.only and option.only.step
        # One digit is too little to tell a rounding from a chance.
        return bool(
            pair and step and abs(pair[0]) >= 10 * step and rounded(pair[1], step) == pair[0]
        )

    def contains(self, option: Option) -> bool:
        if len(option.figures) != 2:
            return False
        low, high = option.figures
        text = option.text.lower()
        text = f"{text[: low.start]}@{text[low.end : high.start]}@ {text[high.start :]}"
        if not re.search(self.sheet.language.part(OptionWords).interval, text, re.VERBOSE):
            return False
        answer = self._in_unit_of(high)
        if answer is None or low.value is None or high.value is None:
            return False
        return low.value <= answer <= high.value

    def _is_calculation(self, option: Option) -> bool:
        return option.statement is not None and ":" not in option.text

    def _in_unit_of(self, figure: Figure) -> Fraction | None:
        if not isinstance(self.answer, Fraction):
            return None
        if figure.kind is MentionKind.PERCENT and self.solution.unit == self.names.percent:
            return self.answer / 100
        if not (self.unit and figure.unit):
            return self.answer
        if self.unit.kind == figure.unit.kind:
            return self.answer * self.unit.size / figure.unit.size
        # Where all the options have one unit, the reading's own is more likely to be mislabelled.
        units = {option.only.unit for option in self.sheet.options if option.only}
        return self.answer if len(units) == 1 else None


def _folded(text: str) -> str:
    return re.sub(r"[\s()]|\.(?!\d)", "", text.casefold())
