"""The words that the discourse tagger labels, and the surface facts that it is told about them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np

Offsets = tuple[int, int]

WORD_FEATURES = 10
_WORD = re.compile(r"\d+(?:[.,/]\d+)+|\w+(?:['’-]\w+)*|[^\w\s]")
_SENTENCE_ENDS = (".", "?", "!")


class Words:
    """A text cut into words and punctuation marks.

    >>> words = Words("Ana's pen costs $1.50.")
    >>> words.texts
    ["Ana's", 'pen', 'costs', '$', '1.50', '.']
    >>> words.within((6, 15)), words.offsets((1, 3))
    ((1, 3), (6, 15))
    """

    def __init__(self, text: str) -> None:
        matches = list(_WORD.finditer(text))
        self.text = text
        self.texts = [match.group() for match in matches]
        self.starts = [match.start() for match in matches]
        self.ends = [match.end() for match in matches]

    def __len__(self) -> int:
        return len(self.texts)

    def within(self, span: Offsets) -> Offsets:
        """The range of words that a character span touches."""
        return bisect_right(self.ends, span[0]), bisect_left(self.starts, span[1])

    def offsets(self, words: Offsets) -> Offsets:
        """The character span of a range of words."""
        return self.starts[words[0]], self.ends[words[1] - 1]

    def first_pieces(self, pieces: Sequence[Offsets]) -> np.ndarray:
        """For each word, the index of its first word piece; special pieces have empty spans."""
        real = [index for index, (start, end) in enumerate(pieces) if end > start] or [0]
        ends = [pieces[index][1] for index in real]
        found = [real[min(bisect_right(ends, start), len(real) - 1)] for start in self.starts]
        return np.array(found, dtype=np.int64)

    def features(self) -> np.ndarray:
        """Case and punctuation, which an uncased encoder loses or is slow to learn."""
        padded = [".", *self.texts, ""]
        rows = [
            (
                word[0].isupper(),
                word[0].isdigit(),
                before in _SENTENCE_ENDS,
                before in _SENTENCE_ENDS and word[0].isupper(),
                before in (",", ";", ":"),
                word in _SENTENCE_ENDS,
                word in (",", ";", ":"),
                after in _SENTENCE_ENDS,
                after in (",", ";", ":"),
                not after,
            )
            for before, word, after in zip(padded, padded[1:], padded[2:], strict=False)
        ]
        return np.array(rows, dtype=np.float32).reshape(len(self), WORD_FEATURES)
