"""Beam search over the decoder's programs, for several problems at once."""

from __future__ import annotations

import math
from bisect import insort
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from neurosym.parsers.neural.frames import ARITHMETIC, FRAMES
from neurosym.parsers.neural.network import STATE_PARTS, Encoded, Floats, Network
from neurosym.parsers.neural.programs import (
    MAX_RESULTS,
    STEP_START,
    Cursor,
    Instruction,
    Sort,
    Vocabulary,
)
from neurosym.parsers.text.passage import Word

BEAM_WIDTH = 8
MAX_CHOICES = 96
# Expectations seldom lift a reading that is this many nats behind the best one.
_REACH = 7.0
_SHORTEST = 64
_WORDS_AT_ONCE = 2048  # bounds the memory of a batch of long texts
# A product with a single row takes another kernel, which rounds differently.
_FEWEST_ROWS = 2
_FRAMES_OF = {a: [i for i, f in enumerate(FRAMES) if f.arithmetic == a] for a in ARITHMETIC}


class Program(NamedTuple):
    steps: tuple[Instruction, ...]
    log_probability: float


class _Partial(NamedTuple):
    """`parent` is the row of the last decoder step that this one continues."""

    cursor: Cursor
    log_probability: float
    sorts: NDArray[np.int8]
    choice: int = -1
    parent: int = 0


class _Beam:
    def __init__(self, vocabulary: Vocabulary, sorts: NDArray[np.int8]) -> None:
        self.vocabulary = vocabulary
        self.alive = [_Partial(Cursor(), 0.0, sorts)]
        self.finished: list[Program] = []  # best first
        self.floor = -math.inf  # what a program must beat, given those finished

    def extend(self, chances: Floats, frames: Floats, anchors: NDArray[np.intp]) -> None:
        """`chances` are the log-probabilities of each living program's next choice."""
        parents, self.alive = self.alive, []
        totals = (chances[: len(parents)] + [[p.log_probability] for p in parents]).ravel()
        best = np.argpartition(-totals, BEAM_WIDTH)[:BEAM_WIDTH]
        ranked = sorted(zip((-totals[best]).tolist(), best.tolist(), strict=True))
        floor = max(-ranked[0][0] - _REACH, self.floor)
        for cost, index in ranked:
            if -cost <= floor:
                break
            row, choice = divmod(index, chances.shape[1])
            cursor = self._advance(parents[row].cursor, choice, frames[row], int(anchors[row]))
            if cursor.finished:
                self._finish(Program(cursor.steps, -cost))
            elif cursor.results <= MAX_RESULTS:
                sorts = parents[row].sorts
                if cursor.made:
                    sorts = sorts.copy()
                    sorts[self.vocabulary.first_result + cursor.results - 1] = cursor.made
                self.alive.append(_Partial(cursor, -cost, sorts, choice, row))
        # A further choice can only lower a probability, so these need no step of the decoder.
        self.alive = [partial for partial in self.alive if partial.log_probability > self.floor]

    def _finish(self, program: Program) -> None:
        insort(self.finished, program, key=lambda other: -other.log_probability)
        del self.finished[BEAM_WIDTH:]
        self.floor = self.finished[0].log_probability - _REACH
        if len(self.finished) == BEAM_WIDTH:
            self.floor = max(self.floor, self.finished[-1].log_probability)

    def _advance(self, cursor: Cursor, choice: int, frame_scores: Floats, anchor: int) -> Cursor:
        frame = None
        if choice < self.vocabulary.first_constant:
            rivals = _FRAMES_OF.get(self.vocabulary.actions[choice])
            if rivals:
                frame = FRAMES[rivals[frame_scores[rivals].argmax()]]
        return self.vocabulary.advance(cursor, choice, frame, anchor)


def search(
    network: Network, passages: Sequence[Sequence[Word]], encoded: Sequence[Encoded]
) -> list[list[Program]]:
    """Each problem's likeliest programs, best first, and to the last bit as if searched alone.

    Padding changes the order in which floats are summed, so a text's padded length depends on
    that text only, and only texts of one padded length share the decoder's calls.
    """
    groups: dict[int, list[int]] = {}
    for i, words in enumerate(passages):
        groups.setdefault(_padded_length(len(words)), []).append(i)
    found: dict[int, list[Program]] = {}
    for length, group in groups.items():
        size = max(_WORDS_AT_ONCE // length, 1)
        for start in range(0, len(group), size):
            part = group[start : start + size]
            beams = _search(
                network, [passages[i] for i in part], [encoded[i] for i in part], length
            )
            found.update(zip(part, beams, strict=True))
    return [found[i] for i in range(len(passages))]


def _padded_length(words: int) -> int:
    length = _SHORTEST
    while length < words:
        length *= 2
    return length


def _search(
    network: Network, passages: Sequence[Sequence[Word]], encoded: Sequence[Encoded], length: int
) -> list[list[Program]]:
    vocabulary, width = network.vocabulary, network.width
    beams = [_Beam(vocabulary, vocabulary.sorts(words, length)) for words in passages]
    states, keys = np.zeros((2, len(beams), length, width), np.float32)
    numbers = np.full((len(beams), length), -1, np.int64)
    for i, (beam, text) in enumerate(zip(beams, encoded, strict=True)):
        size = len(text.states)
        states[i, :size], keys[i, :size] = text.states, text.keys
        numbers[i, :size] = beam.alive[0].sorts[vocabulary.first_word :][:size] == Sort.NUMBER
    shapes = [(STATE_PARTS * width,), (MAX_RESULTS, width), (vocabulary.first_word + length,)]
    fixed: list[NDArray[Any]] = [states, keys, numbers]
    carried = [np.zeros((len(beams), 1, *shape), np.float32) for shape in shapes]

    active = beams
    for _ in range(MAX_CHOICES):
        going = [i for i, beam in enumerate(active) if beam.alive]
        if not going:
            break
        if len(going) < len(active):
            active, fixed = [active[i] for i in going], [array[going] for array in fixed]
        most = max(_FEWEST_ROWS, *(len(beam.alive) for beam in active))
        rows = [beam.alive + beam.alive[:1] * (most - len(beam.alive)) for beam in active]
        parents = np.array(going)[:, None], np.array([[p.parent for p in row] for row in rows])
        moves = np.array([[_move(partial) for partial in row] for row in rows], np.int64)
        scores, frames, anchors, *carried = network.decode(
            *fixed, moves, *(array[parents] for array in carried)
        )
        sorts = np.array([[partial.sorts for partial in row] for row in rows])
        fits = vocabulary.fits[moves[..., 1:2], sorts]
        chances = _log_softmax(np.where(fits, scores, -1e9))
        chances[~fits.any(-1)] = -np.inf  # At a dead end the softmax makes all choices alike.
        for beam, *outputs in zip(active, chances, frames, anchors.argmax(-1), strict=True):
            beam.extend(*outputs)
    return [beam.finished for beam in beams]


def _move(partial: _Partial) -> tuple[int, int, int]:
    cursor = partial.cursor
    if partial.choice < 0:
        return -1, STEP_START, -1
    return partial.choice, cursor.slot, cursor.results - 1 if cursor.made else -1


def _log_softmax(scores: Floats) -> Floats:
    shifted = scores - scores.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
