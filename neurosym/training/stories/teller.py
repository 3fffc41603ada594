"""Tells one problem from a story: picks the wording, withholds facts, and derives the answer."""

from __future__ import annotations

import random
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from neurosym.errors import NeurosymError
from neurosym.lang.registry import language_of
from neurosym.lang.training import Cues
from neurosym.parsers.neural.constants import CONSTANTS
from neurosym.parsers.text.mentions import find_mentions
from neurosym.parsers.text.numbers import Mention
from neurosym.parsers.text.passage import read_words
from neurosym.training.stories.planner import plan, reachable
from neurosym.training.stories.reader import SLOT, Question, Story, surface_value
from neurosym.training.stories.wording import Wording, join_last_fact, pick_wording, write_out
from neurosym.training.terms import Constant, Derivation, Given, Term, Unknown, walk

KEEP_DISTRACTOR = 0.6
TELL_FORWARDS = 0.65


@dataclass(frozen=True)
class Told:
    """A problem. `answer` is what the story states, or None when a needed fact is withheld."""

    wording: Wording
    derivation: Derivation
    answer: Fraction | str | None


def tell(story: Story, question: Question, rng: random.Random, *, missing: bool = False) -> Told:
    """With `missing`, one needed fact is withheld too, where the story allows that."""
    return _Telling(story, question, rng).tell(missing)


class _Telling:
    def __init__(self, story: Story, question: Question, rng: random.Random) -> None:
        self.story, self.question, self.rng = story, question, rng
        self.relations = story.relations.copy()
        self.asked = self.relations.add_formula(question.formula)
        movable = [line for line in story.lines if line.movable]
        rng.shuffle(movable)
        lines = [movable.pop() if line.movable else line for line in story.lines]
        self.texts = [pick_wording(line.wordings, rng) for line in lines]
        self.texts.append(pick_wording(question.wordings, rng))
        self.cues = language_of(" ".join(self.texts)).part(Cues)
        self.vague = {i: pick_wording(ln.vague, rng) for i, ln in enumerate(lines) if ln.vague}
        self.subjects = [self._names(text) for text in self.texts]
        self.tells = list(self.subjects)

    def tell(self, missing: bool) -> Told:
        answer = self._stated_answer()
        for index in [i for i in self.vague if self.asked in self.subjects[i]]:
            self._withhold(index)
        self._withhold_implied()
        wording, derivation, names = self._derive(self.texts)
        needed = {names.get(part) for root in derivation.roots for part in walk(root)}
        for index in list(self.vague):
            if not self.tells[index] & needed and self.rng.random() > KEEP_DISTRACTOR:
                self._withhold(index)
        hidden: set[str] = set()
        choices = [i for i in self.vague if len(self.tells[i]) == 1 and self.tells[i] <= needed]
        if missing and choices and not derivation.equations:
            index = self.rng.choice(choices)
            hidden = self.tells[index]
            self._withhold(index)
        wording, derivation, _ = self._derive(
            join_last_fact(self.texts, self.cues, self.rng), hidden
        )
        return Told(wording, derivation, None if hidden else answer)

    def _stated_answer(self) -> Fraction | str:
        if self.question.answer is not None:
            return self.question.answer
        for name, surface in self.story.surfaces.items():
            if self.relations.resolve(name) == self.asked:
                return surface_value(surface)
        raise NeurosymError("the asked quantity has no value; write `? formula = value: text`")

    def _names(self, text: str) -> set[str]:
        return {self.relations.resolve(name) for name, _ in SLOT.findall(text)}

    def _withhold(self, index: int) -> None:
        self.texts[index] = self.vague.pop(index)
        self.tells[index] = self._names(self.texts[index])

    def _withhold_implied(self) -> None:
        """Leaves one way to the answer, by withholding what the other facts imply."""
        order = list(self.vague)
        self.rng.shuffle(order)
        if self.rng.random() < TELL_FORWARDS:
            defined = {link.defines for link in self.relations.links}
            order.sort(key=lambda index: not self.tells[index] & defined)
        for index in order:
            others = set(self.relations.literals).union(
                *self.tells[:index], *self.tells[index + 1 :]
            )
            if self.tells[index] and self.tells[index] <= reachable(self.relations.links, others):
                self._withhold(index)

    def _derive(
        self, texts: list[str], hidden: Collection[str] = ()
    ) -> tuple[Wording, Derivation, dict[Term, str]]:
        wording = write_out(texts, self.story.surfaces, self.cues)
        known = self._bind(wording)
        places = {
            name: start
            for start, text, names in zip(wording.line_starts, texts, self.subjects, strict=True)
            for name in names
            if text
        }
        places |= {name: term.start for name, term in known.items() if isinstance(term, Given)}
        places.setdefault(self.asked, wording.clause_starts[-1])
        known |= {name: Unknown(-1) for name in hidden if name not in known}
        derivation = plan(self.relations.links, known, self.asked, places)
        if derivation is None:
            raise NeurosymError(f"the facts told do not lead to the answer: {wording.text}")
        return wording, derivation, {term: name for name, term in known.items()}

    def _bind(self, wording: Wording) -> dict[str, Term]:
        mentions = find_mentions(wording.text)
        known: dict[str, Term] = {}
        for name, start, end in wording.slots:
            inside = [m for m in mentions if m.start < end and start < m.end]
            surface = wording.text[start:end]
            if len(inside) > 1 or not (inside or surface.isalpha()):
                raise NeurosymError(f"{surface!r} is read as {len(inside)} mentions, not one")
            given = Given(inside[0].start, inside[0].value) if inside else Given(start, surface)
            known.setdefault(self.relations.resolve(name), given)
        for name, value in self.relations.literals.items():
            if isinstance(value, Fraction) or value in CONSTANTS:
                known.setdefault(name, Constant(value))
            elif (place := _label_start(value, wording.text, mentions)) is not None:
                known[name] = Given(place, value)
        return known


def _label_start(label: str, text: str, mentions: Sequence[Mention]) -> int | None:
    """Where the label first stands as a word of its own: not the last A of `1A×A=96`."""
    if not text.isascii():  # A Korean word runs on into its particles.
        for plain in read_words(text):
            if plain.value == label:
                return plain.start
    for word in re.finditer(rf"(?<!\w){re.escape(label)}(?!\w)", text):
        around = (m for m in mentions if m.start < word.end() and word.start() < m.end)
        if all(word.start() <= m.start and m.end <= word.end() or m.value == label for m in around):
            return word.start()
    return None
