from fractions import Fraction

import pytest

from neurosym.parsers.text.maths import are_equivalent, is_true, read_value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("(6 × 5) × 10^2", 3000),
        ("9x80", 720),
        ("−7", -7),
        ("2 1/4", Fraction(9, 4)),
        ("8 ÷ 2(2 + 2)", 16),
        ("one hundred seventy-nine thousand twelve", 179_012),
        ("3 over 4", Fraction(3, 4)),
        ("3 cats", None),
        ("1 = 1", None),
        ("4 ÷ 0", None),
        ("3:4", None),
        ("3!!", None),
        ("__import__('os')", None),
    ],
)
def test_value(text, value):
    assert read_value(text) == value


@pytest.mark.parametrize(
    ("text", "truth"),
    [("72 ÷ 9 = 8", True), ("1 < 2 < 2", False), ("3 != 4", True), ("3! = 6", True), ("8", None)],
)
def test_truth(text, truth):
    assert is_true(text) is truth


def test_letters_take_the_values_given():
    assert read_value("100 − 5d", {"d": Fraction(4)}) == 80
    assert read_value("a/bc", dict.fromkeys("abc", Fraction(2))) is None


def test_equivalence():
    assert are_equivalent("(x + 1)²", "x^2 + 2x + 1")
    assert are_equivalent("2(x + 1)", "2x + 1") is False
    assert are_equivalent("1/x", "x") is None
