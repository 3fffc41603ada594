import pytest

import neurosym
from neurosym.views.marked_text import unused_numbers


@pytest.mark.parametrize(
    ("question", "steps"),
    [
        ("Solve k/6 = 18", ["18 × 6 = 108"]),
        ("Solve 3x + 4 = 19", ["3 × x = 19 − 4 = 15", "15 ÷ 3 = 5"]),
        ("What is 3/4 + 5/6?", ["3/4 + 5/6 = 19/12"]),
        ("What is √81?", ["√81 = 9"]),
        ("What time is 50 minutes after 11:15 p.m.?", ["11:15 p.m. + 50 minutes = 12:05 a.m."]),
        ("What date is 10 days before March 28?", ["March 28 − 10 days = March 18"]),
        ("Write the next term: 2, 6, 18, 54, ___", ["6 ÷ 2 = 3", "54 × 3 = 162"]),
        ("Round 7.846 to one decimal place.", ["7.846 rounded to 1 decimal place is 7.8"]),
    ],
)
def test_steps_read_as_a_pupil_writes_them(question, steps):
    lines = neurosym.solve(question).explain().splitlines()
    assert [line.partition(": ")[2] for line in lines if line[0].isdecimal()] == steps


@pytest.mark.parametrize(
    "question",
    ["Find the 20th term of 5, 8, 11, 14, ...", "Fill in the missing number: 1, 4, 9, __, 25, 36"],
)
def test_every_term_of_a_sequence_is_used(question):
    assert unused_numbers(question, neurosym.solve(question).graph) == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("x + y = 10 and x - y = 2. Find x and y.", (6, 4)),
        ("Work out 47 ÷ 5, with a remainder.", (9, 2)),
        ("Solve x² = 49", (-7, 7)),
    ],
)
def test_the_graph_asks_for_every_part(question, answer):
    assert neurosym.solve_graph(neurosym.solve(question).graph).answer == answer


def test_a_remainder_is_marked_in_any_wording():
    solution = neurosym.solve("Work out 47 ÷ 5, with a remainder.")
    assert all(map(solution.check, ["9 r 2", "9 remainder 2", "9R2", "9 rem. 2"]))
    assert not any(map(solution.check, ["2 remainder 9", "9 remainder 3", "9"]))


def test_pi_with_no_value_is_a_doubt():
    solution = neurosym.solve("A circle has a radius of 10 cm. Find its area.")
    assert (solution.status, solution.answer) == ("uncertain", 314)
