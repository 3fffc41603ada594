"""What a literal of a written solution may stand for, and how much each reading costs.

Costs are on one scale: 0 for a number that the question states, 1 for using a quantity again.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from neurosym.lang.registry import language_of
from neurosym.lang.training import Cues
from neurosym.parsers.neural.constants import CONSTANTS
from neurosym.parsers.text.mentions import find_mentions
from neurosym.parsers.text.numbers import Mention, MentionKind
from neurosym.parsers.text.passage import read_words
from neurosym.training.alignment.sketches import ONE, ZERO, reference, scale
from neurosym.training.terms import Call, Constant, Given, Term

REUSE = 1.0
HUNDRED = Fraction(100)
SHARES = (MentionKind.FRACTION, MentionKind.PERCENT)
ALL_CONSTANTS = frozenset(CONSTANTS)

_WORD = re.compile(r"[a-z]{4,}")
_CONTEXT_BEFORE, _CONTEXT_AFTER = 25, 30


class Option(NamedTuple):
    """A reading. `uses` has a bit for each mention and earlier step that it draws on."""

    cost: float
    uses: int
    term: Term
    guesses: tuple[int, ...] = ()
    """For each step found by search, and so possibly by coincidence, the bits that it uses."""


class Quantities:
    """The mentions of one question, the constants, and the results of the steps so far.

    With `strict`, a constant above 12 must be called for by the wording: prose solutions skip
    steps, and the skipped results often happen to be in the table. With `graph`, as with prose,
    "second" seldom stands for 2.
    """

    def __init__(self, question: str, *, strict: bool, graph: bool = False) -> None:
        self.question = question
        self.strict = strict
        self.graph = graph
        self.language = language_of(question)
        self.mentions = find_mentions(question, self.language)
        self.cues = self.language.part(Cues)
        self.cued = self.cues.constants_in(question)
        self.has_percent = bool(self.cues.percent.search(question))
        self.results: list[tuple[int, Fraction]] = []
        self._contexts: dict[int, set[str]] = {}

    def step_bit(self, index: int) -> int:
        return 1 << (len(self.mentions) + index)

    def given(self, position: int, cost: float = 0.0) -> Option:
        mention = self.mentions[position]
        return Option(cost, 1 << position, Given(mention.start, mention.value))

    def result(self, index: int, cost: float = 0.0) -> Option:
        return Option(cost, self.step_bit(index), reference(index))

    def is_stated(self, mention: Mention) -> bool:
        """Whether a solution is expected to use the mention."""
        incidental = mention.kind in (MentionKind.ORDINAL, MentionKind.IMPLIED)
        return isinstance(mention.value, Fraction) and mention.value != 1 and not incidental

    def wording(self, mention: Mention) -> str:
        return self.question[mention.start : mention.end].lower()

    def conversions(self, start: int, end: int) -> list[Fraction]:
        return self.cues.conversions(self.question, start, end)

    def numbers(self, value: Fraction, role: str, line: str) -> list[Option]:
        """Readings of a number in a role: an operator's name, `divisor`, `exponent`, `rank`…"""
        options = [
            *self._mentions(value, role, line),
            *self._parts_of_shares(value, role),
            *self._results(value),
        ]
        cost = self.constant_cost(value)
        if cost is not None:
            if role == "rank":
                cost = 0.2 if value <= 1 else 1.2
            elif role == "places":
                cost = 0.8
            elif role == "exponent" and value in (2, 3):
                cost = 0.1  # A square or a cube is likelier than a second use of a stated number.
            elif role == "pow" and value in self.cued:
                cost = 0.4
            elif value > 2 and any(option.uses and option.cost <= 0.1 for option in options):
                cost += (
                    0.7  # A number at hand is likelier than a constant that happens to equal it.
                )
            options.append(Option(cost, 0, Constant(value)))
        return options

    def constant_cost(self, value: Fraction) -> float | None:
        if value not in ALL_CONSTANTS:
            return None
        if value in self.cued or value in (0, 1):
            return 0.8
        if value == 2:
            return 1.2
        if value.denominator == 1 and value <= 12:
            return 1.8 if value <= 4 or not self.strict else 4.0
        return None if self.strict else 2.0

    def labels(self, text: str) -> list[Option]:
        """Readings of a word: a formula, pattern or tag, a word of the question, or a sign."""
        if text in ALL_CONSTANTS:
            return [Option(0.0, 0, Constant(text))]
        for mention in self.mentions:
            if mention.value == text:
                return [Option(0.0, 0, Given(mention.start, text))]
        for mention in self.mentions:
            if isinstance(mention.value, str) and _bare(mention.value) == _bare(text):
                return [Option(0.0, 0, Given(mention.start, mention.value))]
        if not text.strip("()"):
            return []
        if labels := self.cues.bare_labels(text):
            words = read_words(self.question, self.language)
            alike = (Given(w.start, label) for label in labels for w in words if w.value == label)
            return [Option(0.0, 0, given) for given in islice(alike, 1)]
        # A lone capital may be named only inside its formula, as the A of A7+1B=62 is.
        for pattern in (
            rf"(?<!\w){re.escape(text)}(?![A-Za-z\d])",
            rf"(?i)(?<!\w){re.escape(text.strip('()').split('-')[0])}(?:e?s)?(?![A-Za-z\d])",
        ):
            for found in re.finditer(pattern, self.question):
                if not any(m.start <= found.start() < m.end for m in self.mentions):
                    return [Option(0.0, 0, Given(found.start(), found[0]))]
        return []

    def _mentions(self, value: Fraction, role: str, line: str) -> Iterator[Option]:
        for position, mention in enumerate(self.mentions):
            if mention.value == value:
                yield self.given(position, self._cost(mention, role) - self._echo(mention, line))
            elif isinstance(mention.value, Fraction) and _is_rounding_of(value, mention.value):
                yield self.given(position, 0.3)
            elif value < 0 and mention.value == -value:  # "5 below zero"
                _, uses, given, _ = self.given(position)
                yield Option(1.0, uses, Call("sub", (ZERO, given)))

    def _cost(self, mention: Mention, role: str) -> float:
        if role == "rank":
            return 0.0 if mention.kind is MentionKind.ORDINAL else 1.5
        if role == "places":
            return 0.0 if self.cues.places.match(self.question, mention.end) else 3.0
        written = self.wording(mention)
        if mention.kind is MentionKind.ORDINAL:
            return 0.4 if written[0].isdigit() else 2.2 if self.strict or self.graph else 1.0
        if mention.kind is MentionKind.MULTIPLIER:
            return {"mul": 0.0, "divisor": 0.3}.get(role, 0.9)
        if written not in self.cues.ones:
            return 0.0
        return 2.0 if self.cues.idle_one.match(self.question, mention.end) else 0.4

    def _echo(self, mention: Mention, line: str) -> float:
        """A small credit when the solution's line repeats the words around the mention."""
        if not line:
            return 0.0
        if mention.start not in self._contexts:
            start = max(0, mention.start - _CONTEXT_BEFORE)
            around = self.question[start : mention.end + _CONTEXT_AFTER].lower()
            self._contexts[mention.start] = {word[:5] for word in _WORD.findall(around)}
        lowered = line.lower()
        return 0.08 * min(4, sum(word in lowered for word in self._contexts[mention.start]))

    def _parts_of_shares(self, value: Fraction, role: str) -> Iterator[Option]:
        """The 15 and the 100 of 15%, the 2 and the 3 of 2/3, and the 2 of a half."""
        if self.has_percent and value == HUNDRED:
            yield Option(0.1, 0, scale(100))
        if self.has_percent and value * HUNDRED == 1:
            yield Option(0.1, 0, Call("div", (ONE, scale(100))))
        for position, mention in enumerate(self.mentions):
            share = mention.value
            if not isinstance(share, Fraction):
                continue
            _, uses, given, _ = self.given(position)
            if mention.kind is MentionKind.MULTIPLIER and share * value == 1:
                yield Option(0.9, uses, Call("div", (ONE, given)))
            if mention.kind not in SHARES:
                continue
            if share.numerator == 1 and value == share.denominator:
                cost = 0.1 if role == "divisor" else 0.7 if role == "mul" else 2.5
                percent = mention.kind is MentionKind.PERCENT
                yield Option(cost + 0.5 * percent, uses, Call("div", (ONE, given)))
            if mention.kind is MentionKind.PERCENT:
                if value == share * HUNDRED:
                    yield Option(0.1, uses, Call("mul", (given, scale(100))))
            elif share.numerator > 1 and value == share.numerator:
                yield Option(0.1, uses, Call("mul", (given, scale(share.denominator))))
            elif share.numerator > 1 and value == share.denominator:
                yield Option(0.1, 0, scale(share.denominator))

    def _results(self, value: Fraction) -> Iterator[Option]:
        for age, (index, result) in enumerate(reversed(self.results)):
            _, uses, term, _ = self.result(index)
            if result == value:
                yield Option(0.02 * age - 0.1, uses, term)
            elif self.has_percent and result == value * HUNDRED:
                yield Option(0.5, uses, Call("div", (term, scale(100))))
            elif self.has_percent and result * HUNDRED == value:
                yield Option(0.5, uses, Call("mul", (term, scale(100))))


def _bare(label: str) -> str:
    return label.strip("()").replace("×", "*").replace("÷", "/")


def _is_rounding_of(written: Fraction, exact: Fraction) -> bool:
    """Whether 0.3333 is written for 1/3."""
    return written.denominator > 100 and abs(written - exact) < Fraction(1, 10_000) < exact
