"""English, as the parser sees it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from neurosym.lang.en import cues, screening_cues
from neurosym.lang.en.cues import stem
from neurosym.lang.en.groupings import unclear_numeral
from neurosym.lang.en.phrases import read_phrases
from neurosym.lang.language import Asking, Language
from neurosym.lang.spans import Mention, MentionKind, Word
from neurosym.lang.tokens import fold

_WORD = re.compile(r"[^\W_]+|[^\s\u200b-\u200f\ufeff]")
_LETTER = re.compile(r"[^\W\d_]")
_PLACEHOLDERS = {
    MentionKind.CARDINAL: "8",
    MentionKind.FRACTION: "half",
    MentionKind.PERCENT: "percent",
    MentionKind.FORMULA: "equation",
    MentionKind.PATTERN: "code",
}
_MEASURES = {stem(word) for word in cues.MEASURES}
_SIGNED = {stem(word) for word in cues.SIGNED_CONTEXT}
_BARE = {stem(word) for word in cues.BARE_NUMBER_WORDS}


class English(Language):
    letter = re.compile(r"[a-z\u00b2-\u024f\u1e00-\u1eff\u2150-\u215eπ]")
    tag = re.compile(r"(?<!gram )(?<!grams )(?<!gram)(?<!grams)\( ?([A-Ga-g]) ?\)")
    digit_talk = re.compile("digit", re.IGNORECASE)
    sample_question = "How many are left?"
    titles = cues.TITLES
    dotted = frozenset({"a.m", "p.m", "u.s", "e.g", "i.e"})
    role_names = {
        "start": "at first",
        "result": "after",
        "delta": "change",
        "whole": "total",
        "parts": "rest",
        "product": "total",
        "factors": "each",
        "adjustment": "needed",
    }

    asks_something = staticmethod(screening_cues.asks_something)
    read_phrases = staticmethod(read_phrases)
    unclear_numeral = staticmethod(unclear_numeral)

    def is_language_of(self, lower: str) -> bool:
        others = 0 if lower.isascii() else len(_LETTER.findall(self.letter.sub("", lower)))
        # A foreign name or a Greek variable is fine; and a character of Han is a syllable.
        if others > 2 and 2 * others > len(self.letter.findall(lower)):
            return False
        return not screening_cues.is_another_language(lower)

    def words(self, text: str, mentions: Sequence[Mention]) -> list[Word]:
        words: list[Word] = []
        position = 0
        for mention in mentions:
            words += _plain_words(text, position, mention.start)
            form = _form(text, mention)
            words.append(Word(form, mention.start, mention.end, mention.value, mention.kind))
            position = mention.end
        return words + _plain_words(text, position, len(text))

    def topic(self, word: Word) -> str | None:
        has_content = word.form.isalpha() and word.form not in cues.FUNCTION_WORDS
        return stem(word.form) if has_content else None

    def question_range(self, words: Sequence[Word]) -> range:
        """From a question word to the end of its sentence."""
        sentences = self.sentence_numbers(words)
        openers = [i for i, word in enumerate(words) if word.form in cues.QUESTION_OPENERS]
        direct = [i for i in openers if words[i].form in ("how", "what")]
        sentence = sentences[(direct or openers or [-1])[-1]]
        inside = [i for i in direct or openers if sentences[i] == sentence]
        start = inside[0] if inside else sentences.index(sentence)
        return range(start, len(sentences) - sentences[::-1].index(sentence))

    def asking(self, words: Sequence[Word]) -> Asking:
        stems = [stem(word.form) for word in words]
        question = self.question_range(words)
        asked, forms = [stems[i] for i in question], [words[i].form for i in question]
        return Asking(
            signed=not _SIGNED.isdisjoint(stems),
            bare=any(s in _BARE and stems[i + 1 : i + 2] != ["of"] for i, s in enumerate(stems)),
            amount=asked[0] == "how",
            countable=asked[:2] == ["how", "many"]
            and _MEASURES.isdisjoint(asked[2:5])
            and stem("average") not in stems,
            no_number=cues.asks_no_number(forms),
            positive=any(word.form in cues.POSITIVE_WORDS for word in words),
            extreme=cues.extreme_asked(forms),
            rounding=cues.rounding_asked(forms),
            new_amounts=_new_amounts(words, question) if forms[0] == "how" else (),
        )

    def is_shape(self, word: Word) -> bool:
        return word.form in cues.SHAPES


def _new_amounts(words: Sequence[Word], question: range) -> tuple[object, ...]:
    """Not "the two" or "all 3", which only count what the story has named."""
    values = [word.value for word in words]
    return tuple(
        values[i]
        for i in question
        if words[i].kind is MentionKind.CARDINAL and values[i] != 1 and values.count(values[i]) == 1
        if words[i - 1].form not in cues.BEFORE_A_KNOWN_COUNT
    )


def _plain_words(text: str, start: int, end: int) -> list[Word]:
    return [
        Word(fold(match[0]), *match.span(), match[0] if match[0].isalnum() else None)
        for match in _WORD.finditer(text, start, end)
    ]


def _form(text: str, mention: Mention) -> str:
    # 1 stays visible: "1 box holds 6" states a rate, where "4 boxes hold 6" does not.
    if mention.kind is MentionKind.CARDINAL and mention.value == 1:
        return "one"
    return _PLACEHOLDERS.get(mention.kind) or fold(text[mention.start : mention.end]).strip("()")
