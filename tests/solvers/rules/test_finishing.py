from dataclasses import replace
from fractions import Fraction

import pytest

from neurosym.ir.graph import QuantityGraph
from neurosym.lang.registry import language_of
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.ranking.readings import solve_reading
from neurosym.solvers.rules import finish, for_parser


def graph_of(text, notation, unit=None):
    graph = QuantityGraph.from_notation(notation)
    graph.text = text
    graph.describe(graph.asked, unit=unit)
    return graph


def finished(text, notation, unit=None):
    return finish(solve_graph(graph_of(text, notation, unit)), language_of(text))


@pytest.mark.parametrize(
    ("instruction", "unit", "answer", "display"),
    [
        ("Round to the nearest tenth.", "miles", "66.7", "66.7 miles"),
        ("Round your answer to the nearest whole number.", None, "67", "67"),
        ("Round to the nearest cent if necessary.", "dollars", "66.67", "$66.67"),
        ("Round to the nearest cent.", "cents", "67", "67 cents"),
        ("(Round to the nearest tenth of a percent.)", "percent", "66.7", "66.7%"),
        ("Give your answer to 2 d.p.", None, "66.67", "66.67"),
        ("Give your answer correct to 1 significant figure.", None, "70", "70"),
        ("Round down to the nearest ten.", None, "60", "60"),
        ("Round to the nearest minute.", "seconds", "60", "60 seconds"),
        ("반올림하여 소수 첫째 자리까지 나타내시오.", None, "66.7", "66.7"),
    ],
)
def test_rounding_is_a_step(instruction, unit, answer, display):
    solution = finished(instruction, "x = 200 / 3; ask x", unit)
    assert (solution.status, solution.answer) == ("solved", Fraction(answer))
    assert solution.display == display
    assert solve_graph(solution.graph).answer == solution.answer


def test_rounding_on_the_way_is_not_done_at_the_end():
    text = "Each time is rounded to the nearest ten. What is the total of 14 and 14?"
    solution = finished(text, "x = 14 + 14; ask x")
    assert (solution.status, solution.answer) == ("uncertain", 28)


@pytest.mark.parametrize(
    ("text", "display"),
    [
        ("What is the ratio of hens to ducks?", "47:5"),
        ("How many each? Give your answer with a remainder.", "9 r 2"),
        ("How much each? Write it as a mixed number.", "9 2/5"),
        ("How much each? Write it as an improper fraction.", "47/5"),
        ("It divides with a remainder of 2. How much is it?", "9.4"),
    ],
)
def test_the_form_that_is_asked_for(text, display):
    assert finished(text, "x = 47 / 5; ask x").display == display


@pytest.mark.parametrize(
    "maths", ["log(100)", "3^n", "√y", "2x - 1 = 9", "50 + 10%", "2 × (3 + 4", r"\binom{5}{2}"]
)
def test_unread_maths_is_never_solved(maths):
    solution = finished(f"Ann has {maths} pens. How many has she?", "x = 3 + 4; ask x")
    assert solution.status == "uncertain"
    assert "could not be read" in solution.reason


@pytest.mark.parametrize("plain", ["12 m²", "a 3 x 4 box of", "5-6", "3/4 of 8", "20% more"])
def test_ordinary_signs_raise_no_doubt(plain):
    assert finished(f"Ann has {plain} tiles. How many?", "x = 3 + 4; ask x").status == "solved"


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Light goes 3 x 10^8 m.", "Light goes 3e8 m."),
        ("Al works from 9:15 to 11:45 a day.", "Al works for 2.5 hours a day."),
        ("Al naps from 1:50 p.m. to 2:10 p.m. Why?", "Al naps for 20 minutes . Why?"),
        ("How far? (Round to the nearest tenth.)", "How far?"),
        ("A rug is 3 × 4, for ages 3-5.", "A rug is 3 × 4, for ages 3-5."),
        ("9시부터 11시까지 일했습니다.", "2시간 동안 일했습니다."),
    ],
)
def test_what_the_parser_sees(text, seen):
    restated = for_parser(text, language_of(text))
    assert (" ".join(restated.split()), len(restated)) == (seen, len(text))


def test_a_restated_quantity_gets_its_steps():
    text = "A box has 2^5 pens. Al takes 7. How many are left?"
    graph = graph_of(text, "pens = 32; left = pens - 7; ask left")
    graph.quantities["pens"] = replace(graph.quantities["pens"], span=(10, 12))
    solution = finish(solve_graph(graph), language_of(text))
    assert [step.value for step in solution.steps] == [32, 25]
    assert solution.graph.quantities["pens"].span == (10, 13)


@pytest.mark.parametrize(
    ("text", "notation", "answer"),
    [
        ("a natural number", 'x = list_max(num_unk_solver("A<100", "A"), 1)', 99),
        ("a natural number", 'x = list_len(num_unk_solver("A<7", "A"))', 6),
        ("a whole number", 'x = list_len(num_unk_solver("A<7", "A"))', 7),
        ("a number", 'x = num_unk_solver("A+25=100", "A")', 75),
        ("a number", 'x = list_min(num_unk_solver("A>70", "A"), 1)', 71),
        ("a number", 'x = list_max(num_unk_solver("A>7", "A"), 1)', None),
        ("two numbers", 'x = list_max(num_unk_solver("A+B=90", "A"), 1)', None),
        ("the cards", "x = list_len(list_get_perm([1, 1, 2], 2))", 3),
    ],
)
def test_a_reading_of_text_has_none_of_the_habits_of_trees(text, notation, answer):
    assert solve_reading(graph_of(text, f"{notation}; ask x")).answer == answer


@pytest.mark.parametrize(
    "text",
    [
        "My phone number is 555 1234. How many are there?",
        "Room 12 is next to room 14. What is the wifi password?",
        "Which is better, model 14 or model 15?",
    ],
)
def test_what_is_no_problem_is_never_solved(text):
    assert finished(text, "x = 12 + 14; ask x").status == "uncertain"


def test_a_time_taken_is_in_hours_and_minutes():
    text = "One tap takes 4 hours and another 6 hours. How long do both take?"
    assert finished(text, "x = 12 / 5; ask x").display == "2 hours 24 minutes"


def test_the_parser_sees_a_date_only_where_days_may_count():
    def seen(text):
        return " ".join(for_parser(text, language_of(text)).split())

    assert seen("On June 4 Ida had 30 pens. How many?") == "On June Ida had 30 pens. How many?"
    assert "June 4" in seen("On June 4 Ida had 30 pens. How many days later had she none?")
    assert seen("Round your answer to the nearest ten.") == "Round your answer to the nearest ten."
