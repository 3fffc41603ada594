"""Korean, as the parser sees it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from neurosym.lang.ko import cues, naming
from neurosym.lang.ko.particles import is_ending, with_ending
from neurosym.lang.ko.phrases import read_phrases
from neurosym.lang.ko.words import is_hangul, read_words
from neurosym.lang.language import Asking, Language
from neurosym.lang.spans import MentionKind, Word

_OTHER_SCRIPT = re.compile(r"[^\W\d_a-z가-힣ㄱ-ㅣ\u00aa-\u024fπℓ]")


class Korean(Language):
    letter = re.compile(r"[가-힣]")
    tag = re.compile(r"(?<!그램)(?<!그램 )\( ?([A-Ga-g가나다라마바사아자차]) ?\)")
    digit_talk = re.compile(r"자리|자릿|숫자")
    sample_question = "남은 것은 몇 개입니까?"
    role_names = naming.ROLE_NAMES

    read_phrases = staticmethod(read_phrases)
    words = staticmethod(read_words)

    def is_language_of(self, lower: str) -> bool:
        return len(self.letter.findall(lower)) >= len(_OTHER_SCRIPT.findall(lower))

    def asks_something(self, lower: str) -> bool:
        return cues.REQUEST.search(lower) is not None

    def topic(self, word: Word) -> str | None:
        if word.kind:
            return word.form if word.kind in (MentionKind.TAG, MentionKind.IMPLIED) else None
        if not is_hangul(word):
            return None if word.value is None else word.form
        stem = cues.stem(self.headword(word))
        return None if stem in cues.FUNCTION_STEMS or is_ending(word.form) else stem

    def question_range(self, words: Sequence[Word]) -> range:
        """The last sentence that asks, from the end of its conditions."""
        sentences = self.sentence_numbers(words)
        asking = [i for i, word in enumerate(words) if cues.QUESTION_WORD.match(word.form)]
        sentence = sentences[(asking or [-1])[-1]]
        start, end = sentences.index(sentence), len(words) - sentences[::-1].index(sentence)
        first = next((i for i in asking if i >= start), end)
        # In "…을 더하면 얼마입니까?" the condition is the question.
        ends = [i for i in range(start, first - 2) if cues.CONDITION_END.match(words[i].form)]
        start = ends[-1] + 1 if ends else start
        return range(start + (words[start].form == "," and start + 1 < end), end)

    def asking(self, words: Sequence[Word]) -> Asking:
        question = self.question_range(words)
        heads = [self.headword(word) for word in words]
        how_many = [i for i in question if words[i].form.startswith("몇")]
        counters = {heads[i][1:] or naming.counter_after(words, i) for i in how_many}
        return Asking(
            signed=any(cues.SIGNED_CONTEXT.match(head) for head in heads),
            bare=not cues.BARE_NUMBER_WORDS.isdisjoint(heads),
            amount=any(cues.AMOUNT_WORD.match(heads[i]) for i in question),
            countable=not cues.COUNTERS.isdisjoint(counters) and "평균" not in heads,
            no_number=any(cues.NO_NUMBER_WORD.match(words[i].form) for i in question),
            positive=not cues.POSITIVE_WORDS.isdisjoint(heads),
        )

    def is_shape(self, word: Word) -> bool:
        return cues.SHAPE.match(word.form) is not None

    def headword(self, word: Word) -> str:
        return str(word.value) if is_hangul(word) else word.form

    def inflected_like(self, word: Word, headword: str) -> str:
        return with_ending(headword, word.form, self.headword(word))
