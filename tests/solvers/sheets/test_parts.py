from dataclasses import replace

import neurosym
from neurosym.ir.graph import QuantityGraph
from neurosym.lang.registry import get_language
from neurosym.parsers.parse import Parse
from neurosym.parsers.text.sheet import read_sheet
from neurosym.solvers.rules import finish
from neurosym.solvers.sheets.answering import answer_sheet
from neurosym.solvers.sheets.parts import in_parts, whole_of, with_other_unknown
from neurosym.solvers.solution import Solution, Status

ENGLISH = get_language("en")


def test_parts_share_their_numbers_and_steps():
    text = (
        "3. A class has 14 boys and 16 girls. (a) How many students are in the class? [1]"
        " (b) They form teams of 5. How many teams are there? [2]"
    )
    solution = neurosym.solve(text)
    assert solution.answer == (30, 6)
    assert [part.answer for part in solution.parts] == [30, 6]
    spans = [q.span for q in solution.graph.quantities.values() if q.span]
    assert sorted(text[slice(*span)] for span in spans) == ["14", "16", "5"]
    assert list(solution.values.values()).count(30) == 1
    assert neurosym.solve_graph(solution.graph).answer == (30, 6)
    assert all(part.question == part.graph.text == text for part in solution.parts)


def test_the_whole_is_as_sure_as_its_least_sure_part():
    sure = replace(neurosym.solve_graph("a = 2; ask a"), confidence=0.99)
    unsure = replace(sure, status=Status.UNCERTAIN, confidence=0.4, reason="a guess")
    whole = whole_of([sure, unsure])
    assert (whole.status, whole.confidence, whole.reason) == ("uncertain", 0.4, "part 2: a guess")
    whole = whole_of([sure, Solution(Status.UNDERDETERMINED)])
    assert (whole.status, whole.answer, whole.parts[0].answer) == ("underdetermined", None, 2)


def test_a_list_that_is_asked_for_comes_apart():
    solution = neurosym.solve_graph(
        "a + b = 30; a - b = 4; c = 2 {unit: cm}; both = [a, b, c]; ask both"
    )
    parts = in_parts(solution, ENGLISH).parts
    assert [part.display for part in parts] == ["17", "13", "2 cm"]
    assert [neurosym.solve_graph(part.graph).answer for part in parts] == [17, 13, 2]


def test_both_unknowns_of_a_system():
    solution = neurosym.solve_graph("a + b = 30; a - b = 4; ask b")
    assert sorted(with_other_unknown(solution, ENGLISH).answer) == [13, 17]


def test_one_value_for_several_is_never_solved():
    solution = neurosym.solve("Two numbers add up to 30 and differ by 4. Find the numbers.")
    assert solution.status != "solved" or sorted(solution.answer) == [13, 17]


def test_each_question_may_have_its_own_options():
    solution = neurosym.solve(
        "1. What is 6 × 7?\nA. 42\nB. 13\nC. 36\n2. Which number is prime?\nA. 9\nB. 11\nC. 15"
    )
    assert [(part.choice, part.answer) for part in solution.parts] == [("A", 42), ("B", 11)]


def test_too_many_questions():
    solution = neurosym.solve("What is 1 + 1? " * 21)
    assert (solution.status, "20 questions" in solution.reason) == ("limit", True)


def test_a_numeral_with_two_readings_is_never_solved():
    solution = neurosym.solve("A 1,5 kg bag costs 1.250 euros. How much do 2 bags cost?")
    assert solution.status == "uncertain"
    assert "1.250" in solution.reason


def test_a_part_builds_on_an_earlier_answer():
    solution = neurosym.solve(
        "(a) Work out 7 + 1. (b) Multiply your answer by 3."
        " (c) Subtract 2 from your answer to part (a)."
    )
    assert (solution.status, solution.answer) == ("solved", (8, 24, 6))
    [seven] = [name for name, q in solution.graph.quantities.items() if q.value == 7]
    assert neurosym.solve_graph(solution.graph.with_values({seven: 9})).answer == (10, 30, 8)


def test_an_instruction_about_your_answer_is_no_reference():
    text = "(a) Work out 10 ÷ 4. (b) Work out 20 ÷ 3. Give your answer to 1 decimal place."
    assert neurosym.solve(text).display == "2.5; 6.7"


def test_a_part_with_no_earlier_answer_has_none():
    solution = neurosym.solve("(a) Work out 7 ÷ 0. (b) Multiply your answer by 3.")
    assert [part.answer for part in solution.parts] == [None, None]


def listing(text, notation):
    graph = QuantityGraph.from_notation(notation)
    graph.text = text
    return replace(neurosym.solve_graph(graph), parse=Parse(text, (), (), ()))


def answered(text, *readings):
    sheet = read_sheet(text, ENGLISH)
    return answer_sheet(sheet, dict(zip(sheet.wordings(), readings, strict=True)), 0.5, None)


def test_a_list_never_solves_a_question_for_one_value():
    text = "Al has 3 pens and Bo has 4. How many pens do they have?"
    assert answered(text, listing(text, "both = [3, 4]; ask both")).status == "uncertain"


def test_a_list_is_put_in_the_order_asked_or_else_doubted():
    def answer(question):
        both, one = listing(question, "a = 4; b = 9; c = [a, b]; ask c"), "a = 9; ask a"
        return answered(question, both, listing(question, one), listing(question, one))

    sides = answer("Find the length and the width.")
    assert (sides.status, sides.answer) == ("solved", (9, 4))
    assert answer("Find the tax and the tip.").status == "uncertain"


def test_each_value_of_a_list_is_rounded():
    text = "Find the numbers. Round to the nearest tenth."
    solution = finish(listing(text, "a = 20 / 3; b = 2 * a; c = [a, b]; ask c"), ENGLISH)
    assert [part.display for part in solution.parts] == ["6.7", "13.3"]


def test_a_bare_command_on_an_earlier_answer_is_a_part():
    assert neurosym.solve("a) Solve 2x = 14. b) Square your answer.").answer == (7, 49)


def test_a_result_within_a_story_is_no_reference():
    text = "(a) Work out 3 × 5. (b) Tom adds 7 to a number and the result equals 20. Find it."
    assert [question.refers for question in read_sheet(text, ENGLISH).questions] == [None, None]
