from fractions import Fraction

import pytest

from neurosym.llm.fallback import Fallback
from neurosym.solvers.solution import Solution, Status

BOOKS = "A book costs $8. (a) How much do 3 books cost? (b) How much do 5 books cost?"
BEADS = "Jen had 52 beads and used 17. How many are left?"
BUS = "A bus left at 3:15 and took a while. When did it come?"
SWEETS = "Jo shares 47 sweets among 5 friends. How many does each get and how many are left over?"


def improve(text, reply, parsed=None, method="cot"):
    solution = Solution(Status.UNCERTAIN if parsed else Status.UNSUPPORTED, parsed, text)
    return Fallback(lambda messages, **options: reply, method, None).improve(solution)


@pytest.mark.parametrize(
    ("text", "stated", "answer", "display"),
    [
        (BOOKS, "$24 and $40", (24, 40), "$24 and $40"),
        (BOOKS, "(1) 24, (2) 40", (24, 40), "(1) 24, (2) 40"),
        (BOOKS, "$24 for 3 and $40 for 5", "$24 for 3 and $40 for 5", "$24 for 3 and $40 for 5"),
        (SWEETS, "9 remainder 2", (9, 2), "9 remainder 2"),
        (BUS, "5:05 PM", "5:05 p.m.", "5:05 p.m."),
        (BUS, "**4:30**", "4:30", "4:30"),
        (BUS, "April 7", "April 7", "April 7"),
        (BEADS, "2:15", Fraction(2, 15), "2:15"),
        (BEADS, "1 : 2 : 3", (1, 2, 3), "1:2:3"),
        (BEADS, "3/4", Fraction(3, 4), "0.75"),
        (BEADS, "35 of the 52 beads", 35, "35"),
        (BUS, "1030", 1030, "1030"),
        (BUS, "0.25", Fraction(1, 4), "0.25"),
    ],
)
def test_an_answer_is_not_cut_to_its_first_number(text, stated, answer, display):
    solution = improve(text, f"The final answer is {stated}.")
    assert (solution.answer, solution.display) == (answer, display)


@pytest.mark.parametrize(
    ("reply", "method"),
    [("The final answer is 24; 40.", "cot"), ("a = 3*8\nb = 5*8\nask [a, b]", "graph")],
)
def test_several_answers_are_parts_and_none_is_solved(reply, method):
    parts = improve(BOOKS, reply, method=method).parts
    assert [(p.answer, p.status, p.source) for p in parts] == [
        (24, "uncertain", "llm"),
        (40, "uncertain", "llm"),
    ]


def test_one_number_for_several_questions_is_said_to_be_so():
    assert "one number for 2 questions" in improve(BOOKS, "The final answer is 40.").reason


@pytest.mark.parametrize(
    ("options", "stated", "choice"),
    [
        ("(A) 45 (B) 35 (C) 69", "B", "B"),
        ("① 45 ② 35 ③ 69", "②", "2"),
        ("(1) 45 (2) 35 (3) 69", "(2) 35", "2"),
    ],
)
def test_a_label_agrees_with_its_options_value(options, stated, choice):
    solution = improve(f"{BEADS}\n{options}", f"The final answer is {stated}.", Fraction(35))
    assert (solution.answer, solution.choice, solution.agreed) == (35, choice, True)
