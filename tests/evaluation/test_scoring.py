from fractions import Fraction
from types import SimpleNamespace

import pytest

from neurosym.datasets.problems import Problem, printed_decimals
from neurosym.datasets.reader import problems_in
from neurosym.evaluation.scoring import is_correct, is_correct_solution


@pytest.mark.parametrize(
    ("gold", "answer", "expected"),
    [
        ("3.0", "3", True),
        ("3.0", "3.04", False),
        ("3", "10/3", False),
        ("0.13", "1/8", True),
        ("53.3", "160/3", True),
        ("2.5", "2.46", False),
        ("1/4", "0.251", False),
        ("1.5099999999999998", "1.51", True),
        ("0.3333333333333333", "0.333", False),
    ],
)
def test_numbers(gold, answer, expected):
    problem = Problem("How much?", Fraction(gold), decimals=printed_decimals(gold))
    assert is_correct(problem, Fraction(answer)) is expected


def test_a_question_may_ask_for_rounding():
    problem = Problem("How long, to the nearest tenth?", Fraction("2.5"), decimals=1)
    assert is_correct(problem, Fraction("2.46"))


def test_dmath_compares_at_two_decimals():
    problem = Problem("How much?", Fraction(3), dataset="dmath")
    assert is_correct(problem, Fraction("2.999"))
    assert not is_correct(problem, Fraction("2.99"))


def test_labels_ignore_case_and_brackets():
    problem = Problem("Which?", "(b)")
    assert is_correct(problem, "B")
    assert not is_correct(problem, "(c)")


def marked(row, *values, choice=None, display=None):
    (problem,) = problems_in([{"question": "Q?"} | row])
    numbers = tuple(map(Fraction, values))
    answer = numbers[0] if len(numbers) == 1 else numbers or None
    solution = SimpleNamespace(answer=answer, choice=choice, display=display)
    return is_correct_solution(problem, solution)


@pytest.mark.parametrize(
    ("printed", "values", "expected"),
    [
        ("Ida walked 1,380 miles.", ["1380"], True),
        ("4 cats, 12 dogs", ["12", "4"], True),
        ("4 cats, 12 dogs", ["4"], False),
        ("4 cats", ["4", "12"], False),
        ("$12.50", ["12.504"], True),
        ("$12.50", ["12.54"], False),
        ("−3 1/4 cm^2", ["-3.25"], True),
        ("1/4,0.25", ["1/4"], True),
        ("1/4", ["0.251"], False),
        ("r≈4.7%", ["14/3"], True),
    ],
)
def test_a_textbook_wants_every_printed_number_and_no_other(printed, values, expected):
    assert marked({"answer": printed, "book": "b"}, *values) is expected


def test_a_textbooks_numbers_may_be_in_the_display():
    row = {"answer": "1 hour and 20 minutes", "book": "b"}
    assert marked(row, "4/3", display="1 hour 20 minutes")
    assert not marked(row, "4/3", display="1 1/3 hours")


@pytest.mark.parametrize(
    "row", [{"question": "Which?\n(A) 3\n(B) 4", "answer": "B"}, {"choice": "b"}, {"answer": "B"}]
)
def test_an_option_must_be_chosen(row):
    assert marked(row, "4", choice="B")
    assert not marked(row, "4") and not marked(row, "3", choice="A")


def test_several_answers_and_other_accepted_ones():
    assert marked({"answers": ["6", "2"]}, "2", "6")
    assert not marked({"answers": ["6", "6"]}, "6")
    assert not marked({"answers": ["6"]}, "6", "2")
    assert marked({"answers": ["3.60"], "or": ["360"]}, "360")
    assert marked({"answers": None}) and not marked({"answers": None}, "1")


@pytest.mark.parametrize(
    ("gold", "display", "expected"),
    [
        ("5:05 p.m.", "5:05 PM", True),
        ("3:00", "3:00 p.m.", True),
        ("9 r 2", "9 remainder 2", True),
        ("2:3", "2:30", False),
        ("5:05 p.m.", "5:05 a.m.", False),
    ],
)
def test_how_a_display_must_begin(gold, display, expected):
    assert marked({"display": gold}, "1", display=display) is expected


def test_no_answer_is_right_only_where_there_is_none():
    assert is_correct(Problem("How many?"), None)
    assert not is_correct(Problem("How many?"), Fraction(0))
    assert not is_correct(Problem("How many?", Fraction(0)), None)
    assert not is_correct(Problem("How many?", left_out="no answer given"), None)
