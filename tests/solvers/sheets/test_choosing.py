from dataclasses import replace
from fractions import Fraction

import pytest

import neurosym
from neurosym.lang.registry import language_of
from neurosym.parsers.text.sheet import read_sheet
from neurosym.solvers.sheets.choosing import choose
from neurosym.solvers.solution import Status


def with_options(stem, options):
    return stem + "".join(f"\n({c}) {o}" for c, o in zip("ABCD", options.split("; "), strict=False))


def chosen(stem, options, solution):
    text = with_options(stem, options)
    return choose(read_sheet(text, language_of(text)), replace(solution, question=text), 0.8)


def reading(value, unit=None, confidence=0.95):
    solution = neurosym.solve_graph(f"x = {value}" + f" {{unit: {unit}}}" * bool(unit) + "; ask x")
    status = Status.SOLVED if confidence >= 0.8 else Status.UNCERTAIN
    return replace(solution, status=status, confidence=confidence)


@pytest.mark.parametrize(
    ("stem", "options", "choice"),
    [
        ("Which number is prime?", "21; 27; 29; 1", "C"),
        ("Which is NOT a multiple of 6?", "12; 26; 36", "B"),
        ("Which is an even number greater than 50?", "48; 55; 62", "C"),
        ("Which is the greatest common factor of 12 and 18?", "3; 6; 9", "B"),
        ("Which is the longest?", "2 m; 150 cm; 1800 mm", "A"),
        ("Which has the least value?", "3 × 4; 2^3; 20 - 5", "B"),
        ("Which ratio is equivalent to 3:4?", "4:3; 6:8; 9:16", "B"),
        ("Which expression is equivalent to 4(x + 2) - x?", "3x + 2; 3x + 8; 4x", "B"),
        ("Which list is in order from greatest to least?", "1/2, 0.6; 0.6, 1/2; 0.1, 0.2", "B"),
        ("Which statement is false?", "3 < 5; -5 > -3; 2 + 2 = 4", "B"),
        ("Which value of x makes 3x + 2 > 14 true?", "3; 4; 5", "C"),
        ("Which equation is true when n = 4?", "2n = 6; 12 ÷ n = 3; n - 1 = 5", "B"),
        ("Which number rounds to 300 to the nearest hundred?", "249; 350; 250", "C"),
        ("Which number has a 7 in the tens place?", "7,201; 1,720; 2,071", "C"),
        ("Which is the prime factorization of 36?", "4 × 9; 2^2 × 3^2; 6 × 6", "B"),
        ("Which is the best estimate of 39 × 21?", "600; 800; 1,000", "B"),
        ("Which is the better buy?", "3 pens for $6; 5 pens for $9; 2 pens for $5", "B"),
        ("다음 중 12의 약수가 아닌 것은?", "2; 5; 6", "B"),
        ("다음 중 가장 큰 수는 어느 것입니까?", "0.7; 3/4; 2/3", "B"),
    ],
)
def test_a_question_about_the_options(stem, options, choice):
    solution = chosen(stem, options, neurosym.Solution(Status.UNSUPPORTED))
    assert (solution.choice, solution.status) == (choice, "solved")


@pytest.mark.parametrize(
    ("stem", "options"),
    [
        ("Which number is prime?", "3; 5; 9"),
        ("Which number has the greatest absolute value?", "-9; 5; 2"),
        ("Which is the greatest?", "2 kg; 3 m; 4 s"),
        ("Which is a multiple of 0?", "1; 2; 3"),
        ("Which colour is the sky?", "red; blue; green"),
    ],
)
def test_no_grounds_no_choice(stem, options):
    assert chosen(stem, options, neurosym.Solution(Status.UNSUPPORTED)).choice is None


@pytest.mark.parametrize(
    ("found", "options", "choice"),
    [
        (reading("5/2"), "2.2; 2 1/2; 25", "B"),
        (reading("13/5", "m"), "2.6 cm; 260 cm; 26 m", "B"),
        (reading(150, "minutes"), "1 hour 50 minutes; 2 hours 30 minutes; 3 hours", "B"),
        (reading("10/3", "dollars"), "$3.00; $3.33; $3.50", "B"),
        (reading(20, "percent"), "2%; 20%; 120%", "B"),
        (reading(6), "24 - 4; 24 ÷ 4; 24 × 4", "B"),
        (reading(6), "4 + p = 24; 4 × p = 24; 24 × 4 = p", "B"),
        (reading("47/5"), "9 R4; 9 R2; 8 R2", "B"),
        (reading("19/2"), "Between 4 and 7; Between 8 and 11; Between 12 and 15", "B"),
        (reading(35), "30; None of these; 45", "B"),
    ],
)
def test_matches_by_value_and_unit(found, options, choice):
    solution = chosen("It is 5 times as much. What is it?", options, found)
    assert (solution.choice, solution.status, solution.answer) == (choice, "solved", found.answer)


def test_an_answer_that_is_no_option_is_doubted():
    solution = chosen("How many are left?", "30; 45; 69", reading(35))
    assert (solution.choice, solution.status) == (None, "uncertain")
    assert "not among the options" in solution.reason


def test_options_bear_out_a_reading():
    assert chosen("How many?", "30; 35; 69", reading(35, confidence=0.7)).status == "solved"
    rivals = replace(reading(35, confidence=0.6), alternatives=(reading(69, confidence=0.3),))
    assert chosen("How many?", "30; 35; 69", rivals).status == "uncertain"


def test_a_second_reading_that_is_an_option_wins_but_is_doubted():
    found = replace(reading(35), alternatives=(reading(69, confidence=0.02),))
    solution = chosen("How many are left?", "30; 45; 69", found)
    assert (solution.choice, solution.answer, solution.status) == ("C", Fraction(69), "uncertain")


def test_an_expression_in_letters():
    text = with_options(
        "Pens cost $3 each. Which expression shows the cost of n pens?", "n + 3; 3n; n - 3"
    )
    solution = neurosym.solve(text)
    assert (solution.choice, solution.answer) == ("B", "3n")


@pytest.mark.parametrize("reply", ["The answer is 20.", "The answer is (C)."])
def test_a_language_model_sees_the_options_and_chooses(reply):
    text = "4. " + with_options("How many shillings make a pound?", "10; 12; 20")
    seen = []
    solution = neurosym.Solver(llm=lambda messages, **_: seen.append(messages) or reply).solve(text)
    assert text in seen[0][-1]["content"]
    assert (solution.source, solution.choice, solution.answer) == ("llm", "C", 20)


@pytest.mark.parametrize(
    ("question", "options", "choice"),
    [
        ("In which number does the digit 6 have a value of 600?", "6,214; 2,641; 1,462", "B"),
        ("Which number is irrational?", "√16; 0.25; √7", "C"),
        ("Which point lies on the line y = 2x + 1?", "(1, 2); (2, 5); (3, 6)", "B"),
        (
            "Which is in the same fact family as 7 × 8 = 56?",
            "56 ÷ 8 = 7; 7 + 8 = 15; 8 × 8 = 64",
            "A",
        ),
        ("Which shows the commutative property?", "3 + 0 = 3; 3 + 5 = 5 + 3; 2 + 2 = 4", "B"),
        ("Which property is shown? 4 × 1 = 4", "associative; distributive; identity", "C"),
        ("Between which two whole numbers is √40?", "4 and 5; 5 and 6; 6 and 7", "C"),
        ("Factor 12x + 18.", "6(2x + 3); 3(4x + 9); 12(x + 6)", "A"),
        ("Which is a common denominator of 1/4 and 5/6?", "8; 10; 12", "C"),
        (
            "Which two numbers have a sum of 15 and a product of 56?",
            "5 and 10; 7 and 8; 4 and 14",
            "B",
        ),
        ("An angle measures 125°. What kind of angle is it?", "acute; right; obtuse", "C"),
        ("In which quadrant is the point (−3, −2)?", "I; II; III", "C"),
    ],
)
def test_questions_about_kinds_and_laws(question, options, choice):
    lines = (f"{label}. {text}" for label, text in zip("ABC", options.split("; "), strict=True))
    solution = neurosym.solve("\n".join([question, *lines]))
    assert (solution.status, solution.choice) == ("solved", choice)
