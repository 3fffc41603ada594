import math
from dataclasses import replace
from fractions import Fraction

import pytest

from neurosym.ir.schemas import Sense
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.beam import Program
from neurosym.parsers.neural.clauses import find_clauses
from neurosym.parsers.neural.frames import Frame
from neurosym.parsers.neural.parser import Passage
from neurosym.parsers.neural.programs import Instruction, Vocabulary
from neurosym.parsers.text.passage import read_words
from neurosym.solvers.ranking.outcomes import rank
from neurosym.solvers.ranking.verdict import Judge

VOCABULARY = Vocabulary()
SURE = Judge({"bias": 9.0}, 0.85, "auto", True)


def passage(text, *chances):
    """Each (action, probability) is a reading that applies the action to the first two numbers."""
    words = read_words(text)
    numbers = tuple(i for i, word in enumerate(words, VOCABULARY.first_word) if word.kind)
    ask = Instruction("ask", (VOCABULARY.first_result,))
    programs = [Program((Instruction(a, numbers[:2]), ask), math.log(p)) for a, p in chances]
    clauses = find_clauses(words, [0] * len(words), get_language("en"))
    return Passage(
        text, words, clauses, [0.0] * len(words), programs, VOCABULARY, get_language("en")
    )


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


@pytest.mark.parametrize(
    ("unit", "answer", "status"), [("cats", 4, "uncertain"), ("meters", Fraction(9, 2), "solved")]
)
def test_counts_are_whole_and_measures_need_not_be(unit, answer, status):
    text = f"Ann splits 9 {unit} among 2 people. How many {unit} does each get?"
    solution = SURE.decide(passage(text, ("div", 0.99)))
    assert (solution.answer, solution.status) == (answer, status)


def test_a_reading_that_breaks_an_expectation_is_never_solved():
    solution = SURE.decide(passage("Tom had 3 figs and ate 8. How many are left?", ("sub", 0.9)))
    assert (solution.answer, solution.status) == (-5, "uncertain")
    assert "below zero" in solution.reason


def test_plainly_taking_more_than_there_is_is_a_clash():
    solution = SURE.decide(passage("Tom had 3 figs and ate 8. How many are left?", ("sub", 0.99)))
    assert (solution.answer, solution.status) == (None, "inconsistent")
    assert "3 figs" in solution.reason and "ate 8" in solution.reason


def test_a_reading_that_cannot_be_solved_gives_way():
    read = passage("Ann has 6 figs and Bo has 0. How many in all?", ("div", 0.6), ("add", 0.4))
    assert SURE.decide(read).answer == 6


def test_an_answer_that_stands_in_for_a_clash_is_never_solved():
    solution = SURE.decide(passage("What is 6 divided by 0?", ("div", 0.6), ("add", 0.4)))
    assert solution.status == "uncertain"
    assert "no number times 0 gives 6" in solution.reason


def test_a_second_choice_says_what_was_wrong_with_the_first():
    read = passage("Tom had 3 figs and ate 8. How many are left?", ("sub", 0.9), ("add", 0.1))
    solution = Judge({"bias": 0.0}, 0.85, "auto", True).decide(read)
    assert solution.answer == 11
    assert solution.reason.endswith("likeliest reading, an amount comes out below zero (-5)")


def test_no_lesser_reading_answers_for_one_past_the_limits():
    solution = SURE.decide(passage("What is 7 to the power 99999?", ("pow", 0.8), ("add", 0.1)))
    assert (solution.status, solution.answer) == ("limit", None)
    assert solution.alternatives[0].answer == 100006


def test_a_missing_number_is_told_by_its_role_and_clause():
    read = passage("Tom had some figs. He ate 3. How many are left?")
    unknown, three = VOCABULARY.first_result, VOCABULARY.first_word + 7
    eating = Instruction(
        "sub", (unknown, three), Frame(Sense.DECREASE, "start", "delta", "result"), 6
    )
    read.programs.append(
        Program((Instruction("unknown", ()), eating, Instruction("ask", (unknown + 1,))), 0.0)
    )
    assert SURE.decide(read).reason == (
        "the text does not give how much there was at the start (see “He ate 3.”)"
    )


def test_a_bare_unknown_is_no_reading_of_a_text_without_numbers():
    read = passage("How are you?")
    steps = (Instruction("unknown", ()), Instruction("ask", (VOCABULARY.first_result,)))
    read.programs.append(Program(steps, 0.0))
    assert SURE.decide(read).status == "unsupported"


def test_a_quantity_is_not_named_after_the_unit_before_it():
    read = passage("A class has 13 boys and 14 girls. How many in all?", ("add", 1.0))
    assert list(SURE.decide(read).graph.quantities)[:2] == ["class_boys", "class_girls"]


def test_a_rounded_answer_is_still_explained_as_uncertain():
    read = passage("What is 2 to the power 0.5?", ("pow", 0.9))
    told = Judge({"bias": 0.0}, 0.85, "auto", True).decide(read).explain().splitlines()
    assert told[-2] == "Answer: about 1.414213562373"
    assert told[-1].startswith("This is uncertain")


@pytest.mark.parametrize("question", ["What colour is his hat?", "Who ate?", "Has he enough?"])
def test_a_number_does_not_settle_a_question_that_asks_for_none(question):
    solution = SURE.decide(passage(f"Tom had 8 figs and ate 3. {question}", ("sub", 0.99)))
    assert solution.status == "uncertain"
    assert "asks for none" in solution.reason


@pytest.mark.parametrize(
    ("text", "answer"),
    [("Tom has 5 figs. How many has Sue?", None), ("How many corners has a cube?", 8)],
)
def test_a_bare_constant_answers_only_for_a_shape(text, answer):
    guess = Program((Instruction("ask", (VOCABULARY.constant_index[8],)),), 0.0)
    assert SURE.decide(replace(passage(text), programs=[guess])).answer == answer


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("A rug is 5 m longer than wide, with an area of 84. How wide is it?", "solved"),
        ("Two positive numbers are 5 apart, with a product of 84. Find the smaller.", "solved"),
        ("Two numbers are 5 apart, with a product of 84. Find the smaller.", "uncertain"),
    ],
)
def test_a_quadratic_takes_its_positive_root_and_is_in_doubt_where_the_other_may_do(text, status):
    read = passage(text)
    gap, product = (
        i for i, w in enumerate(read.words, VOCABULARY.first_word) if w.value in (5, 84)
    )
    x, other, area = range(VOCABULARY.first_result, VOCABULARY.first_result + 3)
    steps = (
        Instruction("unknown", ()),
        Instruction("add", (x, gap)),
        Instruction("mul", (x, other)),
        Instruction("equate", (area, product)),
        Instruction("ask", (x,)),
    )
    solution = SURE.decide(replace(read, programs=[Program(steps, 0.0)]))
    assert (solution.answer, solution.status) == (7, status)


@pytest.mark.parametrize(
    ("question", "answer", "way"),
    [
        ("How many vans are needed?", 9, "up"),
        ("How many vans can they fill?", 8, "down"),
    ],
)
def test_a_count_that_does_not_come_out_is_rounded_as_asked_and_doubted(question, answer, way):
    solution = SURE.decide(passage(f"There are 43 pupils, 5 to a van. {question}", ("div", 0.99)))
    assert (solution.status, solution.answer) == ("uncertain", answer)
    assert solution.reason.endswith(f"43/5, which is not whole, and is rounded {way}")
    assert solution.alternatives[0].answer == Fraction(43, 5)


@pytest.mark.parametrize("question", ["How many vans are there?", "How many hours are needed?"])
def test_a_quotient_is_not_rounded_without_a_hint_or_if_it_is_a_measure(question):
    assert answers(passage(f"There are 43 pupils, 5 at a time. {question}", ("div", 0.99))) == [
        Fraction(43, 5)
    ]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("A number times itself is 49. What is the number?", "uncertain"),
        ("A positive number times itself is 49. What is the number?", "solved"),
        ("A square lawn covers 49 square meters. How long is a side?", "solved"),
    ],
)
def test_a_square_has_two_roots_unless_the_story_rules_one_out(text, status):
    read, unknown = passage(text), VOCABULARY.first_result
    area = next(i for i, word in enumerate(read.words, VOCABULARY.first_word) if word.value == 49)
    steps = [("unknown", ()), ("mul", (unknown, unknown)), ("equate", (unknown + 1, area))]
    program = Program(tuple(Instruction(*step) for step in [*steps, ("ask", (unknown,))]), 0.0)
    solution = SURE.decide(replace(read, programs=[program]))
    assert (solution.status, solution.answer) == (status, 7)


@pytest.mark.parametrize(("ending", "status"), [("do 8", "uncertain"), ("does 1", "solved")])
def test_a_number_that_only_the_question_gives_must_be_used(ending, status):
    read = passage(f"If 5 plums cost $15, how much {ending} cost?", ("rdiv", 0.99))
    assert SURE.decide(read).status == status


def test_the_letter_stands_for_what_is_asked_and_has_its_unit():
    read = passage("A patio is 3 m longer than it is wide, and covers 88 square m. Find its width.")
    gap, area = (i for i, word in enumerate(read.words, VOCABULARY.first_word) if word.kind)
    width, length, product = range(VOCABULARY.first_result, VOCABULARY.first_result + 3)
    steps = [("unknown", ()), ("add", (width, gap)), ("mul", (width, length))]
    steps += [("equate", (product, area)), ("ask", (width,))]
    program = Program(tuple(Instruction(*step) for step in steps), 0.0)
    solution = SURE.decide(replace(read, programs=[program]))
    assert solution.display == "8 m"
    assert "So x = 8 m" in solution.explain()
