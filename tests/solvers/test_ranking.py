import math
from fractions import Fraction

import pytest

from neurosym.parsers.beam import Program
from neurosym.parsers.clauses import find_clauses
from neurosym.parsers.neural import Passage
from neurosym.parsers.passage import read_words
from neurosym.parsers.programs import Step, Vocabulary
from neurosym.solvers.ranking import rank
from neurosym.solvers.verdict import Judge

VOCABULARY = Vocabulary()
SURE = Judge({"bias": 9.0}, 0.85, "auto", True)


def passage(text, *chances):
    """Each (action, probability) is a reading that applies the action to the first two numbers."""
    words = read_words(text)
    numbers = tuple(i for i, word in enumerate(words, VOCABULARY.first_word) if word.kind)
    ask = Step("ask", (VOCABULARY.first_result,))
    programs = [Program((Step(a, numbers[:2]), ask), math.log(p)) for a, p in chances]
    clauses = find_clauses(words, [0] * len(words))
    return Passage(text, words, clauses, [0.0] * len(words), programs, VOCABULARY)


def answers(passage, expectations=True):
    return [outcome.shown.solution.answer for outcome in rank(passage, expectations)]


def test_probability_is_summed_per_answer():
    read = passage("Ann has 2 and 2. How many?", ("div", 0.4), ("add", 0.3), ("mul", 0.3))
    assert [(o.shown.solution.answer, round(o.share, 2)) for o in rank(read)] == [
        (4, 0.6),
        (1, 0.4),
    ]


def test_a_negative_count_ranks_lower_unless_expectations_are_off():
    read = passage("Ann has 3 figs and Bo has 8. How many more?", ("sub", 0.8), ("rsub", 0.2))
    assert answers(read) == [5, -5]
    assert answers(read, expectations=False) == [-5, 5]


def test_temperatures_may_go_below_zero():
    text = "The temperature was 3 degrees and fell 8. What is it now?"
    assert answers(passage(text, ("sub", 0.8), ("rsub", 0.2))) == [-5, 5]


@pytest.mark.parametrize(("unit", "status"), [("cats", "uncertain"), ("meters", "solved")])
def test_counts_are_whole_and_measures_need_not_be(unit, status):
    text = f"Ann splits 9 {unit} among 2 people. How many {unit} does each get?"
    solution = SURE.decide(passage(text, ("div", 0.99)))
    assert (solution.answer, solution.status) == (Fraction(9, 2), status)


def test_a_reading_that_breaks_an_expectation_is_never_solved():
    solution = SURE.decide(passage("Tom had 3 figs and ate 8. How many are left?", ("sub", 0.99)))
    assert (solution.answer, solution.status) == (-5, "uncertain")
    assert "below zero" in solution.reason


def test_a_reading_that_cannot_be_solved_gives_way():
    read = passage("Ann has 6 figs and Bo has 0. How many in all?", ("div", 0.6), ("add", 0.4))
    assert SURE.decide(read).answer == 6
