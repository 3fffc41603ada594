"""The encoder's input: word pieces, and cues that help it match owners, items and units."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from neurosym.lang.language import Language
from neurosym.parsers.neural.wordpieces import WordPieces
from neurosym.parsers.text.passage import Word

# Stored models depend on these orders: add to the end only.
MENTION_KINDS = (
    None,
    *"CARDINAL FRACTION PERCENT MULTIPLIER ORDINAL IMPLIED FORMULA PATTERN TAG".split(),
)
STANDINGS = ("in a fact", "in a fact, and echoed by the question", "in the question", "echoing")
SPAN_TAGS = ("I-Clause", "B-Clause", "B-Clause+B-Conn", "B-Conn", "I-Conn")


class Features(NamedTuple):
    """`cues` has a row a piece: mention kind, standing, sentence, and stem (0 for none)."""

    pieces: NDArray[np.int64]
    cues: NDArray[np.int64]
    word_starts: NDArray[np.int64]


def featurise(words: Sequence[Word], tokenizer: WordPieces, language: Language) -> Features:
    stems: dict[str, int] = {}
    stem_ids = [
        stems.setdefault(stem, len(stems) + 1) if stem else 0 for stem in map(language.topic, words)
    ]
    question, sentences = language.question_range(words), language.sentence_numbers(words)
    asked = {stem_ids[i] for i in question}
    told = {stem_id for i, stem_id in enumerate(stem_ids) if i not in question}
    echoed = (asked & told) - {0}
    edge = (0, 0, -1, 0)
    pieces, cues, word_starts = [tokenizer.opening], [edge], []
    for i, (word, sentence) in enumerate(zip(words, sentences, strict=True)):
        word_starts.append(len(pieces))
        split = tokenizer.split(word.form)
        kind = MENTION_KINDS.index(word.kind.name) if word.kind else 0
        standing = 2 * (i in question) + (stem_ids[i] in echoed)
        pieces += split
        cues += [(kind, standing, sentence, stem_ids[i])] * len(split)
    rows = ([*pieces, tokenizer.closing], [*cues, edge], word_starts)
    return Features(*(np.array(row, dtype=np.int64) for row in rows))
