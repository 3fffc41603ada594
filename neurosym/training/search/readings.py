"""The readings of a problem that give its answer, weighed by a trained parser."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from neurosym.datasets.problems import Problem
from neurosym.errors import NeurosymError
from neurosym.evaluation.scoring import is_correct
from neurosym.lang.training import Cues
from neurosym.parsers.neural.beam import Program, search
from neurosym.parsers.neural.frames import ARITHMETIC
from neurosym.parsers.neural.network import Encoded, Network
from neurosym.parsers.neural.parser import screen_size
from neurosym.parsers.neural.programs import Instruction, Vocabulary
from neurosym.parsers.text.passage import Word, read_words
from neurosym.parsers.text.screening import screen_language
from neurosym.training.alignment.derivations import MAX_DERIVATIONS, computes
from neurosym.training.alignment.values import answer_of
from neurosym.training.data.examples import program_moves
from neurosym.training.data.linearise import linearise
from neurosym.training.data.rearrange import rearrangements
from neurosym.training.search.expressions import Operand, expressions_near
from neurosym.training.search.likelihood import log_probabilities
from neurosym.training.terms import Call, Constant, Derivation, Given, Term, Unknown

# These three are log-probabilities. Below the first, most readings give the answer by luck.
LEAST_LIKELY = -6.0
_MARGIN = 1.5
_GOOD_ENOUGH = -2.0  # The beam misses nothing that could rival such a reading.

_FORMULAS, _ORDERS, _NUMBERS = 24, 6, 10
_LARGEST = 10**15
# Costs of the wider search, which only pick the formulas that the model then weighs.
_MOST_GAIN = 2.0
_CUED, _UNCUED = 1.0, 2.5


class Reading(NamedTuple):
    derivation: Derivation
    log_probability: float


def lacks_solution(problem: Problem) -> bool:
    """Whether it has a value as its answer, and no word on how to get there."""
    solutions = problem.equation, problem.tree, problem.graph, problem.worked, problem.program
    return problem.answer is not None and not (any(solutions) or problem.left_out or problem.choice)


def find_readings(problem: Problem, network: Network) -> list[Reading]:
    """Likeliest first. For one too unlikely to be credible, the figure is only an upper bound."""
    question, language, vocabulary = problem.question, network.language, network.vocabulary
    if screen_language(question, language.code) or screen_size(network, question):
        return []
    words = read_words(question, language)
    encoded = network.encode(words)
    found: dict[Derivation, float] = {}
    for program in search(network, [words], [encoded])[0]:
        derivation = derivation_of(program, words, vocabulary)
        if _gives_answer(problem, derivation):
            found.setdefault(derivation, program.log_probability)
    if max(found.values(), default=LEAST_LIKELY) < _GOOD_ENOUGH:
        programs: dict[tuple[Instruction, ...], Derivation] = {}
        for derivation in _wider(problem, words, encoded, network):
            with suppress(NeurosymError):  # An older model may lack a constant.
                steps = linearise(derivation, words, vocabulary)
                programs.setdefault(steps, derivation)
        sorts = vocabulary.sorts(words, len(words)).tolist()
        moves = [list(program_moves(steps, words, vocabulary, sorts)) for steps in programs]
        scores = log_probabilities(network, words, encoded, moves, LEAST_LIKELY - _MARGIN)
        found = dict(zip(programs.values(), scores, strict=True)) | found
    return sorted(map(Reading._make, found.items()), key=lambda each: -each.log_probability)


def credible(readings: Sequence[Reading]) -> list[Derivation]:
    """The likeliest and its close rivals, unless even that one is too unlikely to be meant."""
    if not readings or readings[0].log_probability < LEAST_LIKELY:
        return []
    floor = readings[0].log_probability - _MARGIN
    return [each.derivation for each in readings[:MAX_DERIVATIONS] if each.log_probability >= floor]


def derivation_of(program: Program, words: Sequence[Word], vocabulary: Vocabulary) -> Derivation:
    """The reverse of `linearise`. The model's guesses at the senses are not kept to be taught."""
    results: list[Term] = []
    equations = []

    def term_of(choice: int) -> Term:
        if choice >= vocabulary.first_word:
            word = words[choice - vocabulary.first_word]
            assert word.value is not None
            return Given(word.start, word.value)
        if choice >= vocabulary.first_result:
            return results[choice - vocabulary.first_result]
        return Constant(vocabulary.constants[choice - vocabulary.first_constant])

    for action, choices, _, _ in program.steps[:-1]:
        args = tuple(map(term_of, choices))
        if action == "equate":
            equations.append((args[0], args[1]))
        elif action == "unknown":
            results.append(Unknown(len(results)))
        elif action in ARITHMETIC and action.startswith("r"):
            results.append(Call(action[1:], args[::-1]))
        else:
            results.append(Call(action, args))
    return Derivation(term_of(program.steps[-1].operands[0]), tuple(equations))


def _gives_answer(problem: Problem, derivation: Derivation) -> bool:
    try:
        value = answer_of(derivation)
    except NeurosymError:
        return False
    is_several = isinstance(value, tuple)
    return (
        is_several == derivation.asks_several
        and computes(derivation)
        and is_correct(problem, value)
    )


def _wider(
    problem: Problem, words: Sequence[Word], encoded: Encoded, network: Network
) -> Iterator[Derivation]:
    """Arithmetic that gives the answer, each formula in several orders of its steps."""
    if not isinstance(problem.answer, Fraction) or abs(problem.answer) > _LARGEST:
        return
    target, decimals = float(problem.answer), problem.decimals
    rounding = 0.5 * 10.0**-decimals if isinstance(decimals, int) and decimals else 0.0
    operands = [*_stated(words, encoded), *_constants(problem.question, network)]
    tolerance = rounding + 1e-9 * max(abs(target), 1)
    for formula in map(Derivation, expressions_near(target, tolerance, operands, _FORMULAS)):
        if _gives_answer(problem, formula):
            yield from rearrangements([formula], random.Random(0))[:_ORDERS]


def _stated(words: Sequence[Word], encoded: Encoded) -> list[Operand]:
    """The numbers that the model thinks likeliest to be needed."""
    operands = [
        Operand(Given(word.start, word.value), float(word.value), max(-odds, -_MOST_GAIN))
        for word, odds in zip(words, encoded.relevance.tolist(), strict=True)
        if isinstance(word.value, Fraction) and abs(word.value) <= _LARGEST
    ]
    return sorted(operands, key=lambda operand: operand.cost)[:_NUMBERS]


def _constants(question: str, network: Network) -> list[Operand]:
    cues = network.language.part(Cues)
    cued = cues.constants_in(question)
    if cues.percent.search(question):
        cued |= {Fraction(1), Fraction(100)}
    costs = dict.fromkeys(map(Fraction, (1, 2)), _UNCUED) | dict.fromkeys(sorted(cued), _CUED)
    return [Operand(Constant(value), float(value), cost) for value, cost in costs.items()]
