"""Proof by example: values that satisfy every fact show consistency, and two answers a gap."""

from __future__ import annotations

import math
from fractions import Fraction

from neurosym.errors import Clash, LimitError, NoAnswer
from neurosym.ir.values import Value
from neurosym.solvers.exact.elimination import deduce, eliminate
from neurosym.solvers.exact.knowledge import Finding, Knowledge

MAX_CASES = 2_000
_MAX_OPEN_CONSTRAINTS = 60
_ROUNDS_OF_BOUNDS = 12
_GUESSES = tuple(
    tuple(map(Fraction, guesses))
    for guesses in ((1, 2, 12, 0, 60, 3600), (2, 3, 24, 120, 7200, 1), (7, 5, 360, -1, 4))
)

Bounds = dict[str, list[Fraction | None]]


def try_examples(knowledge: Knowledge) -> Finding:
    """Guess the free quantities a few times. Success is a proof; failure shows nothing."""
    examples: list[Value] = []
    for guesses in _GUESSES if len(knowledge.open) <= _MAX_OPEN_CONSTRAINTS else ():
        example = _complete(knowledge, guesses)
        if example is None:
            continue
        if knowledge.asked in knowledge.values or knowledge.asked not in example.values:
            return Finding(settled=True)
        if (answer := example.values[knowledge.asked]) not in examples:
            examples.append(answer)
        if len(examples) == 2:
            return Finding(settled=True, examples=examples)
    return Finding(settled=False, examples=examples)


def _complete(knowledge: Knowledge, guesses: tuple[Fraction, ...]) -> Knowledge | None:
    while knowledge.open:
        results = {constraint.left for constraint in knowledge.open if constraint.is_call}
        name = min(knowledge.unknowns(knowledge.open), key=results.__contains__, default=None)
        if name is None:
            return None
        for guess in guesses:
            trial = knowledge.fork()
            try:
                trial.learn(name, guess, ())
                deduce(trial)
            except (Clash, NoAnswer, LimitError):
                knowledge.pay()
                continue
            knowledge = trial
            break
        else:
            return None
    return knowledge


def bounded_cases(knowledge: Knowledge) -> tuple[str, list[Fraction]] | None:
    """The unknown that linear facts confine to the fewest values, and those values."""
    best: tuple[int, str, Fraction] | None = None
    for name, (low, high) in _bounds(knowledge).items():
        if low is None or high is None:
            continue
        if low >= high or knowledge.graph.quantities[name].domain.whole:
            count = max(0, math.floor(high - low) + 1)
            if count <= MAX_CASES and (best is None or count < best[0]):
                best = (count, name, low)
    return None if best is None else (best[1], [best[2] + step for step in range(best[0])])


def _bounds(knowledge: Knowledge) -> Bounds:
    """A closed range around each unknown. Strict bounds are loosened, which loses no value."""
    quantities = knowledge.graph.quantities
    bounds: Bounds = {}
    for name in knowledge.unknowns(knowledge.open):
        bounds[name] = [None if quantities[name].domain.least_sign < 0 else Fraction(0), None]
    system = eliminate(knowledge)
    signed_rows = [(row, sign) for row in system.solved.values() for sign in (1, -1)]
    for constraint in knowledge.open:
        if constraint.op != "!=" and constraint.is_linear(knowledge.values):
            signs = {"<": (-1,), ">": (1,)}.get(constraint.op[0], (1, -1))
            signed_rows += [(system.row(constraint), sign) for sign in signs]
    for _ in range(_ROUNDS_OF_BOUNDS):
        for row, sign in signed_rows:
            weights = {name: sign * row.weights[name] for name in row.unknowns}
            knowledge.pay(1 + len(weights) ** 2 // 2)
            most = -sign * Fraction(row.weights.get(None, 0))
            for name in weights:
                _tighten(bounds, name, quantities[name].domain.whole, weights, most)
    return bounds


def _tighten(
    bounds: Bounds, name: str, whole: bool, weights: dict[str, Fraction], most: Fraction
) -> None:
    """Narrow one range, given that Σ weight × unknown is at most `most`."""
    for other, weight in weights.items():
        if other != name:
            if (end := bounds[other][weight < 0]) is None:
                return
            most -= weight * end
    edge, is_upper = most / weights[name], weights[name] > 0
    if whole:
        edge = Fraction(math.floor(edge) if is_upper else math.ceil(edge))
    current = bounds[name][is_upper]
    if current is None or (edge < current if is_upper else edge > current):
        bounds[name][is_upper] = edge
