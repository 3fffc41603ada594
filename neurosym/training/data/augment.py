"""Changes to a problem's words that leave its solution as it is, or that take a fact away."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

from neurosym.lang.language import Language
from neurosym.lang.training import load_swaps
from neurosym.parsers.text.mentions import MentionKind
from neurosym.parsers.text.passage import Word
from neurosym.training.data.examples import WorkedProblem
from neurosym.training.terms import Call, Derivation, Given, Term, Unknown, walk

_ADDED = -1  # the offset of a word that the original text does not have

SWAP_NAME, SWAP_NOUN, ADD_ASIDE, DROP_MARK, DROP_COMMA = 0.7, 0.5, 0.12, 0.12, 0.1
BLUR_UNNEEDED, BREAK_SENTENCE = 0.12, 0.1


class Augmenter:
    def __init__(self, language: Language) -> None:
        self.language, swaps = language, load_swaps(language)
        groups = [(SWAP_NAME, names) for names in swaps["names"].values()]
        groups += [(SWAP_NOUN, nouns) for nouns in swaps["nouns"].values()]
        self.groups: dict[str, tuple[float, list[str], list[list[str]]]] = {}
        for chance, entries in groups:
            members = [entry.lower().split("/") for entry in entries]
            members = [forms for forms in members if "".join(forms).isalpha()]
            for forms in members:
                self.groups.update(dict.fromkeys(forms, (chance, forms, members)))
        self.asides: list[list[Word]] = []

    def collect_asides(self, words: Sequence[Word]) -> None:
        """Keeps a problem's opening sentence, to be put into others as an unrelated fact."""
        sentence = list(words[: self.language.sentence_numbers(words).count(0)])
        numbers = [word for word in sentence if word.kind is MentionKind.CARDINAL]
        if len(numbers) == 1 and len(sentence) <= 16 and sentence[-1].form == ".":
            self.asides.append([word._replace(start=_ADDED, end=_ADDED) for word in sentence])

    def vary(self, worked: WorkedProblem, rng: random.Random) -> WorkedProblem:
        words = self._swap(worked.words, rng)
        if self.asides and rng.random() < ADD_ASIDE:
            words = self._add_aside(words, rng)
        if rng.random() < BLUR_UNNEEDED:
            words = self._blur_unneeded(words, worked.derivations, rng)
        if rng.random() < BREAK_SENTENCE:
            words = self._break_before_question(words)
        if words[-1].form in "?." and words[-1].value is None and rng.random() < DROP_MARK:
            words = words[:-1]
        if rng.random() < DROP_COMMA:
            words = [word for word in words if word.form != ","]
        return replace(worked, words=words)

    def _swap(self, words: list[Word], rng: random.Random) -> list[Word]:
        heads = [self.language.headword(word) for word in words]
        taken = dict.fromkeys(heads)
        swapped: dict[str, str] = {}
        for form in list(taken):
            if form in self.groups and form not in swapped:
                chance, forms, members = self.groups[form]
                other = rng.choice(members)
                if rng.random() > chance or any(new in taken for new in other):
                    other = forms
                taken.update(dict.fromkeys(other))
                swapped.update(zip(forms, other, strict=False))
        return [
            word._replace(form=self.language.inflected_like(word, swapped[head]))
            if swapped.get(head, head) != head
            else word
            for word, head in zip(words, heads, strict=True)
        ]

    def _add_aside(self, words: list[Word], rng: random.Random) -> list[Word]:
        aside = rng.choice(self.asides)
        if self._topics(aside) & self._topics(words):
            return words
        sentences = self.language.sentence_numbers(words)
        last = sentences[self.language.question_range(words).start]
        place = sentences.index(rng.randint(0, last))
        return words[:place] + aside + words[place:]

    def _blur_unneeded(
        self, words: list[Word], derivations: Sequence[Derivation], rng: random.Random
    ) -> list[Word]:
        """Otherwise "several" would all but prove that the answer is left open."""
        parts = (part for each in derivations for root in each.roots for part in walk(root))
        needed = {part.start for part in parts if isinstance(part, Given)}
        asking = self.language.question_range(words)
        places = [
            i
            for i in _lone_numbers(words)
            if words[i].start not in needed and i < asking.start and words[i].value != 1
        ]
        return _blurred(words, rng.choice(places), self.language, rng) if places else words

    def _break_before_question(self, words: list[Word]) -> list[Word]:
        """As in "If there are 5 rows. How many…", which people often type."""
        before = self.language.question_range(words).start - 1
        if before < 0 or words[before].form != ",":
            return words
        return [*words[:before], words[before]._replace(form="."), *words[before + 1 :]]

    def _topics(self, words: Sequence[Word]) -> set[str | None]:
        return {w.form if w.form == "$" else self.language.topic(w) for w in words} - {None}


def withhold_number(worked: WorkedProblem, language: Language, rng: random.Random) -> WorkedProblem:
    """The problem with one needed number made vague, so that its answer is left open."""
    derivation = worked.derivations[0]
    needed = {part.start for part in walk(derivation.asked) if isinstance(part, Given)}
    places = [i for i in _lone_numbers(worked.words) if worked.words[i].start in needed]
    if derivation.equations or derivation.asks_several or not places:
        return worked
    place = rng.choice(places)
    words = _blurred(worked.words, place, language, rng)
    asked = _without(derivation.asked, worked.words[place].start)
    return replace(worked, words=words, derivations=[Derivation(asked)])


def _lone_numbers(words: Sequence[Word]) -> list[int]:
    values = [word.value for word in words]
    cardinals = (i for i, word in enumerate(words) if word.kind is MentionKind.CARDINAL)
    return [i for i in cardinals if values.count(values[i]) == 1]


def _blurred(words: list[Word], place: int, language: Language, rng: random.Random) -> list[Word]:
    start = place - (place > 0 and words[place - 1].form == "$")
    swaps = load_swaps(language)
    vague = (swaps["vague_money"] if start < place else rng.choice(swaps["vague"])).split()
    return [
        *words[:start],
        *(Word(form, _ADDED, _ADDED, form) for form in vague),
        *words[place + 1 :],
    ]


def _without(term: Term, offset: int) -> Term:
    if isinstance(term, Call):
        return replace(term, args=tuple(_without(arg, offset) for arg in term.args))
    return Unknown(-1) if isinstance(term, Given) and term.start == offset else term
