"""The words that the discourse tagger labels, and the surface facts that it is told about them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

import numpy as np

from neurosym.parsers.neural.wordpieces import WordPieces

Offsets = tuple[int, int]

WORD_FEATURES = 10
_WORD = re.compile(r"\d+(?:[.,/]\d+)+|\w+(?:['’-]\w+)*|[^\w\s]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_PIECES_A_WORD = 4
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

    def pieces(self, splitter: WordPieces, most: int) -> list[tuple[list[int], list[int]]]:
        """Runs of at most `most` piece ids, each with the index of its words' first pieces."""
        runs: list[tuple[list[int], list[int]]] = []
        for word in self.texts:
            # One stand-in for all numbers keeps the instances of a template from looking new.
            # The space matters only to tokenizers such as RoBERTa's.
            ids = splitter.split(" " + _NUMBER.sub("7", word))[:_PIECES_A_WORD]
            if not runs or len(runs[-1][0]) + len(ids) >= most:
                runs.append(([splitter.opening], []))
            runs[-1][1].append(len(runs[-1][0]))
            runs[-1][0].extend(ids)
        return [([*ids, splitter.closing], firsts) for ids, firsts in runs]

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
