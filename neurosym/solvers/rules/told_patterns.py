"""A sequence told as a story: so many on Monday, so many on Tuesday, and the pattern goes on."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from neurosym.lang.facts import FactWords
from neurosym.lang.language import Language
from neurosym.lang.maths import lowered, spaced
from neurosym.lang.rules import RuleCues
from neurosym.lang.searches import SearchWords
from neurosym.lang.spans import MentionKind, Word
from neurosym.lang.times import TimeWords
from neurosym.parsers.text.maths.expressions import Expression, Number, number_of
from neurosym.parsers.text.passage import read_words
from neurosym.solvers.rules.sequences import bear_out, find_pattern
from neurosym.solvers.rules.working import Working
from neurosym.solvers.solution import Solution

_FURTHEST = 100


def continue_story(text: str, language: Language) -> Solution | None:
    """Each amount has a place of one kind, and the question names a later one."""
    lower, phrases = lowered(text), language.part(SearchWords)
    cues = language.part(RuleCues)
    cue = cues.find(cues.pattern_goes_on, lower)
    words = read_words(text, language)
    asking = language.question_range(words)
    if not cue or not language.asking(words).amount:
        return None
    start = min(cue.start(), words[asking.start].start)
    first = next((word.start for word in words if word.kind), start)
    if spaced(phrases.not_one_place).search(lower, min(first, start)):
        return None
    for places, cycle in _kinds_of_place(words, language):
        told = [value for word, value in places.items() if word.start < start]
        asked = [value for word, value in places.items() if word.start >= start]
        amounts = [word for word in words if word.kind and word not in places]
        if len(asked) != 1 or len(amounts) != len(told) or len(told) < 3:
            continue
        if any(word.kind is not MentionKind.CARDINAL or word.start >= start for word in amounts):
            continue
        gaps = [(b - a) % cycle if cycle else b - a for a, b in pairwise([*told, *asked])]
        if set(gaps[:-1]) == {1} and 0 < gaps[-1] <= _FURTHEST:
            unit = _unit(text, words, amounts, asking, language)
            return _term(text, amounts, len(told) - 1 + gaps[-1], unit) if unit else None
    return None


def _kinds_of_place(words: Sequence[Word], language: Language) -> list[tuple[dict[Word, int], int]]:
    """The words of each kind, with their numbers; and after how many they repeat, if they do."""
    wholes = {w: int(w.value) for w in words if isinstance(w.value, Fraction) and w.value % 1 == 0}
    ranks = {word: n for word, n in wholes.items() if word.kind is MentionKind.ORDINAL}
    label = spaced(language.part(SearchWords).numbered_place)
    numbered = {
        word: wholes[word]
        for before, word in pairwise(words)
        if word.kind is MentionKind.CARDINAL and word in wholes and label.fullmatch(before.form)
    }
    kinds = [(ranks, 0), (numbered, 0)]
    for names in (language.part(TimeWords).weekdays, language.part(FactWords).months):
        named = {word: names.index(word.value) for word in words if word.value in names}
        kinds.append((named, len(names)))
    return kinds


def _unit(
    text: str, words: Sequence[Word], amounts: Sequence[Word], asking: range, language: Language
) -> str | None:
    """What the question counts, if the first amount is of that and no later one is of another."""
    asked = {language.topic(words[i]): words[i] for i in asking[:4]}
    after = [words[words.index(amount) + 1 :][:3] for amount in amounts]
    topics = [[language.topic(word) for word in following] for following in after]
    shared = [topic for topic in topics[0] if topic and topic in asked]
    if not shared or any(found[0] not in (None, topics[0][0]) for found in topics):
        return None
    return text[asked[shared[0]].start : asked[shared[-1]].end]


def _term(text: str, amounts: Sequence[Word], place: int, unit: str) -> Solution | None:
    known: dict[int, Expression] = {
        i: Number(Fraction(word.value or 0), (word.start, word.end))
        for i, word in enumerate(amounts)
    }
    pattern = find_pattern(known)
    if not pattern:
        return None
    term = pattern(place)
    if (value := number_of(term)) < 0 or value % 1:
        return None
    working = Working(text)
    working.name(term, "term")
    bear_out(working, pattern, known, [])
    return working.solve(term, unit)
