"""The tagger's BIO tags, and the best well-formed spans for their scores.

Arguments and connectives are two layers of tags, because a connective lies inside an argument.
Spans here are ranges of words.
"""

from __future__ import annotations

import numpy as np

from neurosym.ir.schemas import Sense
from neurosym.mathdb.tagger.words import Offsets

SENSES = tuple(Sense)
OUTSIDE, BEGIN, INSIDE = 0, 1, 2
SPAN_TAGS = ("O", "B", "I")
ARGUMENT_TAGS = ("O", "B-Arg1", "I-Arg1", "B-Arg2", "I-Arg2")
LONGEST_CONNECTIVE = 5
LONGEST_GAP = 3


def log_softmax(scores: np.ndarray) -> np.ndarray:
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def decode_clauses(scores: np.ndarray) -> list[Offsets]:
    """Each clause runs from a `B` to the last `I` before the next `B`."""
    clauses: list[Offsets] = []
    for word, tag in enumerate(scores.argmax(axis=-1)):
        if tag == BEGIN or not clauses:
            clauses.append((word, word + 1))
        elif tag == INSIDE:
            clauses[-1] = (clauses[-1][0], word + 1)
    return clauses


def decode_arguments(scores: np.ndarray) -> tuple[Offsets, Offsets]:
    """The likeliest tags of the form Arg-1, a few `O`, Arg-2, in a window of two words or more."""
    outside, _, in_first, begins_second, in_second = log_softmax(scores).T
    size = len(scores)
    first, gap, second = (np.append(0, np.cumsum(tag)) for tag in (in_first, outside, in_second))

    def score(cut: Offsets) -> float:
        end, start = cut
        return first[end] + gap[start] - gap[end] + begins_second[start] - second[start + 1]

    cuts = (
        (end, start)
        for start in range(1, size)
        for end in range(max(1, start - LONGEST_GAP), start + 1)
    )
    end, start = max(cuts, key=score)
    return (0, end), (start, size)


def decode_connective(scores: np.ndarray) -> Offsets | None:
    """The likeliest single connective, unless none at all is likelier."""
    gains = scores - scores[:, OUTSIDE : OUTSIDE + 1]
    best, best_gain = None, 0.0
    for start in range(len(scores)):
        for end in range(start + 1, min(start + LONGEST_CONNECTIVE, len(scores)) + 1):
            gain = gains[start, BEGIN] + gains[start + 1 : end, INSIDE].sum()
            if gain > best_gain:
                best, best_gain = (start, end), gain
    return best
