"""Turns the span head's tags into clauses and their connectives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from neurosym.lang.language import Language
from neurosym.parsers.neural.features import SPAN_TAGS
from neurosym.parsers.text.passage import Word

Offsets = tuple[int, int]


class Clause(NamedTuple):
    """`words` indexes the problem's words; `span` and `connective` index its text."""

    words: range
    span: Offsets
    connective: Offsets | None


def find_clauses(
    words: Sequence[Word], tag_numbers: Sequence[int], language: Language
) -> list[Clause]:
    tags = [SPAN_TAGS[number] for number in tag_numbers]
    sentences = language.sentence_numbers(words)
    starts, has_words = [0], False
    for i, word in enumerate(words):
        opens = tags[i].startswith("B-Clause") or sentences[i] != sentences[starts[-1]]
        # A closing mark stays with the clause that it closes.
        if opens and has_words and (_is_wordy(word) or word.form in '$£€("'):
            starts.append(i)
            has_words = False
        has_words |= _is_wordy(word)
    if not has_words and len(starts) > 1:
        starts.pop()
    ranges = map(range, starts, [*starts[1:], len(words)])
    return [
        Clause(r, (words[r[0]].start, words[r[-1]].end), _connective(words, tags, r))
        for r in ranges
    ]


def _is_wordy(word: Word) -> bool:
    return word.value is not None


def _connective(words: Sequence[Word], tags: Sequence[str], inside: range) -> Offsets | None:
    first = next((i for i in inside if tags[i].endswith("B-Conn")), None)
    if first is None:
        return None
    last = first
    while last + 1 in inside and tags[last + 1] == "I-Conn":
        last += 1
    return words[first].start, words[last].end
