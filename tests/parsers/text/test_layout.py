import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import neurosym
from neurosym.lang.registry import language_of
from neurosym.parsers.text.questions import MAX_QUESTIONS
from neurosym.parsers.text.sheet import read_sheet

PROBLEMS = [
    "Mia has 14 pens and gives 5 to Raj. How many pens does she have left?",
    "A tank holds 60 litres. It is 3/4 full. How many litres are in the tank?",
    "There are 8 boxes of 12 eggs. Find the number of eggs.",
    "12 children share 48 sweets equally. How many does each child get?",
    "Mr. Lee drives 45 miles a day. How far does he drive in 5 days?",
    "What is 7 × 8?",
    "Solve 3x + 1 = 10.",
    "Jo had 9 figs and ate 4. How many are left?\n(A) 4\n(B) 5\n(C) 9\n(D) 13",
    "A book costs $8. (a) How much do 3 books cost? (b) How much do 5 books cost?",
]
HEADINGS = [
    *("", "", "Word Problems\n", "Chapter 3 Review\n\n", "Name: __________ Date: ________\n"),
    *("Year 4 Maths Worksheet\n-----------\n", "## Lesson 2: Fractions\n", "SECTION B\r\n"),
    *("Read each problem carefully.\n", "Solve the following word problems.\n", "Homework: "),
    "Directions: Show your work.\n",
]
NUMBERS = [
    *("", "1. ", "14. ", "3) ", "(7) ", "Q8: ", "Q.2 ", "Exercise 21. ", "Question 5\n", "#4 "),
    *(
        "Problem 12: ",
        "2.\t",
        "**6.** ",
        "[3] ",
        "No. 9. ",
        "10.) ",
        "Example 3.12: ",
        "• ",
        "Q3) ",
    ),
    *("4b. ", "Question 2 of 10: ", "１２． ", "7. (3 points) ", "Question 6 (2 marks)\n", "Q1. "),
]
INSTRUCTIONS = [
    *("", "", " Show your work.", " Show all your working.", "\nExplain your reasoning."),
    *(" Write your answer in the box.", " (Show your work.)", " Do not use a calculator."),
    *(
        " Draw a picture to help you.",
        "\nYou must show your working.",
        " Circle the correct answer.",
    ),
]
MARKS = [
    *("", "", " (4 marks)", " [2 marks]", " [3]", " (1 mark)", "\n(5 points)", " (2 pts)"),
    *("\n(Total for Question 3 is 4 marks)", "\n2 marks", " [1 point]"),
]
ANSWER_LINES = [
    "",
    "",
    "\nAnswer: __________",
    " Ans: ______ cm",
    "\n\nAnswer: $......",
    "\nAnswer:",
]


def sheet_of(text):
    return read_sheet(text, language_of(text))


def what_is_solved(text):
    sheet = sheet_of(text)
    return list(sheet.wordings()), [(option.label, option.text) for option in sheet.options]


def decorated(problem, dice):
    before = dice.choice(HEADINGS) + dice.choice(NUMBERS)
    after = [dice.choice(kind) for kind in (INSTRUCTIONS, MARKS, ANSWER_LINES)]
    dice.shuffle(after)
    return before + problem + "".join(after)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_decorations_leave_the_same_text_to_solve(problem):
    dice, plain = random.Random(0), what_is_solved(problem)
    for _ in range(150):
        text = decorated(problem, dice)
        assert what_is_solved(text) == plain, text


@pytest.mark.slow
@pytest.mark.parametrize("problem", PROBLEMS)
def test_decorations_change_no_result(problem):
    dice, plain = random.Random(1), neurosym.solve(problem)
    for text in (decorated(problem, dice) for _ in range(4)):
        solution = neurosym.solve(text)
        for field in ("answer", "status", "confidence", "choice", "display"):
            assert getattr(solution, field) == getattr(plain, field), text
        assert solution.question == solution.graph.text == text


@pytest.mark.parametrize(
    "opening",
    ["Gardening ", "Pocket money ", "Pens ", "Money: ", "Sharing a gift ", "14 ", "Solve: "],
)
@pytest.mark.parametrize("first", ["Mia has", "A girl has", "There are"])
def test_a_heading_may_run_into_the_first_sentence(opening, first):
    problem = f"{first} 14 pens. How many are left after 5 are lost?"
    assert sheet_of(opening + problem).stem.text == problem


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("3. ", " [4점]"),
        ("문제 12. ", " 풀이 과정을 쓰고 답을 구하시오."),
        ("2단원 덧셈과 뺄셈\n5번. ", "\n답: ________개"),
        ("[서술형] ", " (5점)\n(        )"),
        ("다음 물음에 답하시오.\n(2) ", ""),
    ],
)
def test_korean_decorations(before, after):
    problem = "구슬 15개 중 4개를 잃었습니다. 남은 구슬은 몇 개입니까?"
    assert sheet_of(before + problem + after).stem.text == problem


@pytest.mark.parametrize(
    "text",
    [
        "3.5 kg of rice costs $7. What does 1 kg cost?",
        "(3) + 4 = ?",
        "12 - 5 = ?",
        "14 Americans and 3 Danes meet. How many people meet?",
        "Last week Tom ran 5 miles and 3 miles. How far did he run?",
        "Train A leaves with 40 people and 5 get off. How many stay?",
        "Farmer Brown has 9 cows. The farmer sells 2. How many are left?",
        "A touchdown (6 points) and a kick (1 point) are scored. How many points is that?",
        "Tom has five apples and\nAnn has 3. How many do they have?",
        "Bo has 9 pens and loses 2. The number left is ______.",
        "What is the missing number? ___ + 3 = 5",
        "Share 7 pies among 2. Write your answer as a decimal.",
        "Jo owes Mr. Lee $5 and pays $2. How much does she owe?",
        "Al reads The Hobbit for 3 days, at 9 pages a day. How many pages is that?",
        "Chapter One has 20 pages and Chapter Two has 9. How many pages are there?",
        "Task 1 takes 5 minutes and task 2 takes 9 minutes. How long do they take?",
        "What is the total? Part A costs $5, Part B costs $7, Part C costs $3.",
        "On Monday it is 99.1. On Tuesday it is 98.2. On Friday it is 99.3. What is the mean?",
        "Twice the money Al has is $60. What he owes is $14. How much is left?",
        "Number 7 is added to 5. What is the sum?",
        "Box (A) has 3 balls, box (B) has 5 and box (C) has 4. Which has most?",
        "Al has 5 boxes of (a) balls and 3 of (b) balls. How many more (a) balls than (b) balls?",
        "(가), (나), (다) 세 상자가 있습니다. (가)는 (나)보다 큽니다. 가장 큰 것은 어느 것입니까?",
        "1번 버스에 12명, 2번 버스에 9명이 탔습니다. 모두 몇 명입니까?",
        "Can you help? Ann has 3 pens and buys 4. How many has she?",
    ],
)
def test_a_plain_problem_passes_unchanged(text):
    assert what_is_solved(text) == ([text], [])


def test_offsets_count_in_the_printed_text():
    text = "Q7. Mia has 14 pens and loses 5. How many are left? (2 marks)"
    solution = neurosym.solve(text)
    spans = [quantity.span for quantity in solution.graph.quantities.values() if quantity.span]
    assert [text[slice(*span)] for span in spans] == ["14", "5"]
    assert solution.parse == neurosym.parse(text)
    assert solution.parse.clauses[0].start == 4
    assert all(text[c.start : c.end] == c.text for c in solution.parse.clauses)


FRAGMENTS = [
    *"(a) (b) (c) A. B. C. 1. 2) ① ② ③ | : ... ___ ? . ,".split(),
    *"$4 12 3/4 = x + ( ) [2] @ \\ - 원 몇 개".split(),
    *("\n", "\t", "  ", "How many", " and ", "Find the area", "Answer:", "Part A", "(2 marks)"),
    *("Which is greatest?", "Show your work.", "Pen", "Monday", "구하시오.", "9" * 300, "İ"),
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=30), st.sampled_from(["", " "]))
def test_any_jumble_is_read_with_true_offsets(fragments, joint):
    text = joint.join(fragments)
    for question in sheet_of(text).questions:
        for wording in question.wordings:
            assert len(wording.offsets) == len(wording.text)
            places = zip(wording.text, wording.offsets, strict=True)
            assert all(text[at] == c for c, at in places if at >= 0 and c.isalnum())


@pytest.mark.parametrize(
    "unit", [" ", "_", ".", "1 ", "(a) ", "a: 1, ", "A a ", "\n", "1|", "Find x. "]
)
def test_long_repeats_end_with_a_bounded_number_of_questions(unit):
    text = ("Tom has 3." + unit * 4000)[:3980] + " How many?"
    assert len(sheet_of(text).questions) <= MAX_QUESTIONS
