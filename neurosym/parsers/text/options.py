"""What each option of a question says, and the question as the parser should read it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from neurosym.errors import NeurosymError
from neurosym.ir.units import Unit
from neurosym.lang.language import Language
from neurosym.lang.options import OptionWords
from neurosym.lang.spans import MentionKind
from neurosym.lang.units import UnitWords
from neurosym.parsers.text.excerpts import Excerpt
from neurosym.parsers.text.maths.expressions import Call, Statement, number_of
from neurosym.parsers.text.maths.grammar import parse_expression
from neurosym.parsers.text.maths.tokens import Token, find_runs

_SAMPLES = (4, 3, 6, 7, 5, 8, 9)
_NAMED = re.compile(r"^[A-Za-z] ?= ?(?=[^A-Za-z=]+$)")
_FORMULA = re.compile(r"([A-Za-z]) ?=(?!.*(?:\1|=))")
_UNIT_AFTER = re.compile(r" ?([^\W\d_]+[²³23]?|¢)\.?(?: ([^\W\d_]+))?")
_SIMPLE = re.compile(r"-?[$£€]?(?:[\d,. ]+|[\d ]+/\d+|\d* ?[¼-¾⅐-⅞])%?")


class Figure(NamedTuple):
    """A number with its unit, or a stretch of written maths. `step` is what it is rounded to."""

    start: int
    end: int
    value: Fraction | None
    unit: Unit | None = None
    statement: Statement | None = None
    kind: MentionKind | None = None
    step: Fraction | None = None

    def at(self, letters: Mapping[str, Fraction]) -> Fraction | None:
        """Its value where the letters have these. A ratio of two counts as a fraction."""
        if self.statement is None or self.statement.signs:
            return self.value
        [side] = self.statement.sides
        try:
            if isinstance(side, Call) and side.op == "ratio" and len(side.operands) == 2:
                side = Call("div", side.operands)
            return number_of(side, letters)
        except NeurosymError:
            return None


@dataclass(frozen=True)
class Option:
    label: str
    text: str
    figures: tuple[Figure, ...]

    @property
    def only(self) -> Figure | None:
        """The one amount that it gives, even in two units: 2 h 30 min."""
        if len(self.figures) < 2:
            return next(iter(self.figures), None)
        first, last = self.figures[0], self.figures[-1]
        total = Fraction(0)
        for figure in self.figures:
            if not (figure.unit and last.unit) or figure.value is None:
                return None
            total += figure.value * figure.unit.size / last.unit.size
        units = [figure.unit for figure in self.figures if figure.unit]
        falls = all(a.kind == b.kind and a.size > b.size for a, b in pairwise(units))
        return last._replace(start=first.start, value=total) if falls else None

    @property
    def statement(self) -> Statement | None:
        return self.only.statement if self.only else None


def read_option(label: str, text: str, language: Language) -> Option:
    text = with_fraction_bars(Excerpt.of(text), language).text
    named = _NAMED.match(text)  # "p = 4" gives 4.
    if named and _SIMPLE.fullmatch(text, named.end()):
        text = text[named.end() :]
    figures = [f for f in read_figures(text, language) if f.kind is not MentionKind.IMPLIED]
    return Option(label, text, tuple(figures))


def read_figures(plain: str, language: Language) -> list[Figure]:
    """The numbers and the written maths of a text, in order."""
    figures = _statements(plain)
    names = language.part(UnitWords)
    for mention in language.read_phrases(plain):
        start, end, value = mention.start, mention.end, mention.value
        if not isinstance(value, Fraction) or any(f.start < end and start < f.end for f in figures):
            continue
        written = plain[start:end]
        unit = (
            names.find(plain[start - 1 : start], plain)
            if plain[start - 1 : start] in "$£€₹₩"
            else None
        )
        start -= unit is not None
        if unit is None and (after := _UNIT_AFTER.match(plain, end)):
            for last in (2, 1):
                if after[last] and (
                    unit := names.find(plain[after.start(1) : after.end(last)], plain)
                ):
                    if after[last] == "in" and after[2]:
                        unit = None
                        break
                    end = after.end(last)
                    break
        step = None
        if decimal := re.fullmatch(r"[-$£€]*[\d,]*(?:\.(\d+))? ?(%)?", written):
            step = Fraction(1, 10 ** (len(decimal[1] or "") + 2 * bool(decimal[2])))
        figures.append(Figure(start, end, value, unit, None, mention.kind, step))
    return sorted(figures, key=lambda figure: figure.start)


def _statements(plain: str) -> list[Figure]:
    chains: list[list[list[Token]]] = []
    try:
        runs = find_runs(plain.replace("$", " "))
    except NeurosymError:
        return []
    for before, run in zip([None, *runs], runs, strict=False):
        relates = before and "RELATION" in (before[0].kind, run[0].kind)
        if before and relates and not plain[before[-1].end : run[0].start].strip(" $"):
            chains[-1].append(run)
        else:
            chains.append([run])
    figures = []
    for chain in chains:
        start, end = chain[0][0].start, chain[-1][-1].end
        is_term = re.fullmatch(r"\d+[A-Za-z]", plain) is not None
        is_lone = len(chain) == 1 and (len(chain[0]) == 1 or _SIMPLE.fullmatch(plain, start, end))
        is_measure = re.fullmatch(r"[\d.,]+ ?[a-zA-Z][²³]?", plain[start:end]) and not is_term
        if is_lone or is_measure or len(chain) % 2 == 0:
            continue
        try:
            sides = tuple(map(parse_expression, chain[::2]))
        except NeurosymError:
            continue
        statement = Statement(sides, tuple(run[0].value for run in chain[1::2]), (start, end))
        figure = Figure(start, end, None, statement=statement)
        figures.append(figure._replace(value=figure.at({})))
    return figures


def read_options(items: Sequence[tuple[str, str]], language: Language) -> tuple[Option, ...]:
    labels, texts = zip(*items, strict=True)
    # Formulas for one letter, such as c = 2h + 5, differ only in their right sides.
    subjects = {found and found[1] for found in map(_FORMULA.match, texts)}
    if len(subjects) == 1 and None not in subjects:
        texts = tuple(text.partition("=")[2].strip() for text in texts)
    # 5m is a length, unless another option shows that this is algebra.
    if not any(re.search(r"[+×÷/*=()]", text) for text in texts):
        texts = tuple(re.sub(r"^(\d+)([a-zA-Z])$", r"\1 \2", text) for text in texts)
    return tuple(read_option(*item, language) for item in zip(labels, texts, strict=True))


def with_fraction_bars(text: Excerpt, language: Language) -> Excerpt:
    while over := re.search(language.part(OptionWords).over, text.text, re.VERBOSE):
        text = text[: over.start()] + "/" + text[over.end() :]
    return text


def as_plain_question(
    stem: Excerpt, options: Sequence[Option], language: Language
) -> tuple[Excerpt, dict[str, Fraction]]:
    """A question for the value that the right option has, and the number put for each letter.

    "Which expression shows the cost of n pens?" becomes "What is the cost of 4 pens?".
    """
    words = language.part(OptionWords)
    if found := re.search(words.asks_for_working, stem.text, re.VERBOSE | re.IGNORECASE):
        rest = stem[found.end() :]
        opening = "" if re.match(words.question_word, rest.text) else words.what_is
        stem = Excerpt.join(stem[: found.start()], opening, rest)
        if named := re.search(r", [a-z],", stem.text):
            stem = stem[: named.start()] + stem[named.end() :]
    statements = [option.statement for option in options if option.statement]
    if any(statement.signs for statement in statements) or _statements(stem.text):
        return stem, {}
    free = (Fraction(n) for n in _SAMPLES if not re.search(rf"(?<!\d){n}(?!\d)", stem.text))
    letters = dict.fromkeys(letter for statement in statements for letter in statement.letters)
    samples = dict(zip(letters, free, strict=False))
    for letter, value in samples.items():
        while place := re.search(rf"(?<![\w'’.]){re.escape(letter)}(?![\w'’])", stem.text):
            stem = stem[: place.start()] + str(value) + stem[place.end() :]
    return stem, samples
