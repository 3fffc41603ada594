"""How likely a trained network finds programs that its beam did not reach."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from neurosym.parsers.neural.network import STATE_PARTS, Encoded, Network
from neurosym.parsers.neural.programs import MAX_RESULTS, STEP_START, Sort
from neurosym.parsers.text.passage import Word
from neurosym.training.data.examples import Move


def log_probabilities(
    network: Network,
    words: Sequence[Word],
    encoded: Encoded,
    programs: Sequence[Sequence[Move]],
    floor: float = -np.inf,
) -> list[float]:
    """As the beam would score them. One that falls below `floor` is followed no further."""
    vocabulary, width, count = network.vocabulary, network.width, len(programs)
    sorts = np.tile(vocabulary.sorts(words, len(words)), (count, 1))
    numbers = (sorts[:1, vocabulary.first_word :] == Sort.NUMBER).astype(np.int64)
    shapes = [(STATE_PARTS * width,), (MAX_RESULTS, width), (sorts.shape[1],)]
    carried = [np.zeros((1, count, *shape), np.float32) for shape in shapes]
    moves = np.tile([-1, STEP_START, -1], (count, 1))
    totals, alive, time = np.zeros(count), np.arange(count), 0
    while len(alive):
        scores, _, _, *carried = network.decode(
            encoded.states[None], encoded.keys[None], numbers, moves[None, alive], *carried
        )
        fitting = np.where(vocabulary.fits[moves[alive, 1:2], sorts[alive]], scores[0], -np.inf)
        chances = fitting - np.logaddexp.reduce(fitting, -1, keepdims=True)
        for row, i in enumerate(alive.tolist()):
            (choice, *_), after = programs[i][time][:2]
            totals[i] += chances[row, choice]
            moves[i] = choice, after.slot, after.results - 1 if after.made else -1
            if after.made:
                sorts[i, vocabulary.first_result + after.results - 1] = after.made
        time += 1
        going = [time < len(programs[i]) and totals[i] >= floor for i in alive.tolist()]
        alive, carried = alive[going], [array[:, going] for array in carried]
    return totals.tolist()
