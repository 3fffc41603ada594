from fractions import Fraction

import pytest

from neurosym.datasets.problems import Problem, printed_decimals
from neurosym.evaluation.scoring import is_correct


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


def test_no_answer_is_right_only_where_there_is_none():
    assert is_correct(Problem("How many?"), None)
    assert not is_correct(Problem("How many?"), Fraction(0))
    assert not is_correct(Problem("How many?", Fraction(0)), None)
    assert not is_correct(Problem("How many?", left_out="no answer given"), None)
