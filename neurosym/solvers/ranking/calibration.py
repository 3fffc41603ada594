"""Turns the evidence for an answer into the chance that it is right."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from neurosym.parsers.neural.parser import Passage
from neurosym.solvers.ranking.outcomes import Outcome
from neurosym.solvers.solution import Status

# For a model with too few dev problems to fit on. Raw probabilities run high.
CAUTIOUS = {"bias": -1.0, "share": 0.3, "probability": 0.3, "odd": -1.0}
MOST_CONFIDENCE = 0.999
_SURE = 1e-4


def evidence(passage: Passage, outcomes: Sequence[Outcome]) -> dict[str, float]:
    """Models store a weight for each of these names: add names, but never change one's meaning."""
    outcome = outcomes[0]
    lacking = (o.share for o in outcomes if o.shown.solution.status is Status.UNDERDETERMINED)
    steps, traits = outcome.shown.program.steps, outcome.shown.traits
    unused = [i for i in traits.unused if passage.words[i].value != 1]
    answer = outcome.shown.solution.answer
    probability = sum(math.exp(reading.program.log_probability) for reading in outcome.readings)
    return {
        "bias": 1.0,
        "share": _log_odds(outcome.share),
        "probability": _log_odds(probability),
        "odd": float(bool(outcome.shown.doubts)),
        "flawed": float(outcome.shown.flaw is not None),
        "steps": math.log(len(steps)),
        "words": math.log(len(passage.words) / 30),
        "unused": min(len(unused), 3),
        "overlooked": max([0.0] + [_chance(passage.relevance[i]) for i in unused]),
        "reused": min(traits.reused, 2),
        "constants": min(traits.constants, 3),
        "operators": float(traits.has_operators),
        "unfamiliar": float(passage.story.unfamiliar is not None),
        "other unit": float(any(doubt.kind == "other unit" for doubt in outcome.shown.doubts)),
        "agreement": max(-2.0, min(2.0, outcome.shown.agreement)),
        "missing": _log_odds(sum(lacking)) - _log_odds(0),
        "several": float(isinstance(answer, tuple)),
        "label": float(isinstance(answer, str)),
        "came out whole": float(
            isinstance(answer, Fraction)
            and answer.denominator == 1
            and any(step.action.endswith(("div", "equate")) for step in steps)
        ),
    }


def confidence(weights: Mapping[str, float], found: Mapping[str, float]) -> float:
    return _chance(sum(weight * found.get(name, 0.0) for name, weight in weights.items()))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, _SURE), 1 - _SURE)
    return math.log(chance / (1 - chance))


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
