import pytest

from neurosym.lang.registry import language_of
from neurosym.parsers.text.sheet import read_sheet

STEM = "Sue has 9 figs and eats 4. How many are left?"


def sheet_of(text):
    return read_sheet(text, language_of(text))


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ("\n(A) 4\n(B) 5\n(C) 9\n(D) 13", "ABCD"),
        (" a) 4 b) 5 c) 9 d) 13", "abcd"),
        (" A. 4, B. 5, C. 9, or D. 13", "ABCD"),
        ("\r\nA 4\r\nB 5\r\nC 9\r\nD 13\r\n", "ABCD"),
        ("\nF 4\nG 5\nH 9\nJ 13", "FGHJ"),
        (" (1) 4 (2) 5 (3) 9 (4) 13", "1234"),
        ("\n1. 4\n2. 5\n3. 9\n4. 13", "1234"),
        (" ① 4 ② 5 ③ 9 ④ 13", "1234"),
        ("(A)4(B)5(C)9(D)13", "ABCD"),
        ("\nA) 4    C) 9\nB) 5    D) 13", "ABCD"),
        ("\n- A. 4\n- B. 5\n- C. 9\n- D. 13", "ABCD"),
    ],
)
def test_options_in_any_layout(options, labels):
    sheet = sheet_of(STEM + options)
    assert sheet.stem.text == STEM
    assert [(o.label, o.text) for o in sheet.options] == list(
        zip(labels, ["4", "5", "9", "13"], strict=True)
    )


QUESTIONS = {
    "Al has 9 pens. How many are 3 more? How many are 2 fewer?": [
        "Al has 9 pens. How many are 3 more?",
        "Al has 9 pens. How many are 2 fewer?",
    ],
    "Al has 9 pens. Part A: What is half? Part B: He buys 4. How many has he?": [
        "Al has 9 pens. What is half?",
        "Al has 9 pens. He buys 4. How many has he?",
    ],
    "If Al has 9 pens and loses 2, how many are left? How many did he lose?": [
        "If Al has 9 pens and loses 2, how many are left?",
        "Al has 9 pens and loses 2. How many did he lose?",
    ],
    "Work out: (a) 2 + 3 (b) 4 × 5 (c) 9 - 1": [
        "Work out: 2 + 3",
        "Work out: 4 × 5",
        "Work out: 9 - 1",
    ],
    "Find (i) the area and (ii) the perimeter of a 3 m square.": [
        "Find the area of a 3 m square.",
        "Find the perimeter of a 3 m square.",
    ],
    "1. Al has 5 pens and 6 caps. What is the total?\n2. Bo had 8 and ate 3. What is left?": [
        "Al has 5 pens and 6 caps. What is the total?",
        "Bo had 8 and ate 3. What is left?",
    ],
    "Question 1: What is 2 + 3? Question 2: What is 4 × 5?": ["What is 2 + 3?", "What is 4 × 5?"],
    "Q7. What is 2 + 3?\nQ8. What is 4 × 5?": ["What is 2 + 3?", "What is 4 × 5?"],
    "A car does 40 mph. How far does it go in 2 hours? In 3 hours?": [
        "A car does 40 mph. How far does it go in 2 hours?",
        "A car does 40 mph. How far does it go in 3 hours?",
    ],
    "사탕이 24개 있습니다. (1) 절반은 몇 개입니까? (2) 5개를 먹으면 몇 개가 남습니까?": [
        "사탕이 24개 있습니다. 절반은 몇 개입니까?",
        "사탕이 24개 있습니다. 5개를 먹으면 몇 개가 남습니까?",
    ],
}


@pytest.mark.parametrize(("text", "expected"), QUESTIONS.items())
def test_each_question_is_made_whole(text, expected):
    sheet = sheet_of(text)
    assert [question.wordings[0].text for question in sheet.questions] == expected
    assert not sheet.options


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "How many pens and how many caps did he buy?",
            ["How many pens did he buy?", "how many caps did he buy?"],
        ),
        (
            "Find the length and width of the yard.",
            ["Find the length of the yard.", "Find the width of the yard."],
        ),
        ("Find Al's and Bo's ages.", ["Find Al's age.", "Find Bo's age."]),
        ("넓이와 둘레를 각각 구하시오.", ["넓이를 구하시오.", "둘레를 구하시오."]),
        ("What is the sum of the length and the width?", []),
        ("How many pens and caps did he buy?", []),
    ],
)
def test_questions_joined_in_one_sentence(text, expected):
    [question] = sheet_of(text).questions
    assert [own.wordings[0].text for own in question.joined] == expected


@pytest.mark.parametrize(
    "table",
    [
        "Pen\t$2\nCap\t$9\nBag\t$15\n",
        "| Item | Price |\n|---|---|\n| Pen | $2 |\n| Cap | $9 |\n| Bag | $15 |\n",
        "Price list\nPen ...... $2\nCap ...... $9\nBag ...... $15\n",
        "Pen: $2\nCap: $9\nBag: $15\n",
        "Pen: $2, Cap: $9, Bag: $15. ",
        "Pen  Cap  Bag\n$2   $9   $15\n",
        "Item,Price\nPen,$2\nCap,$9\nBag,$15\n",
    ],
)
def test_prices_go_beside_what_is_bought(table):
    text = table + "Zoe buys a bag and 3 pens. What does she pay?"
    [wording] = sheet_of(text).questions[0].wordings
    assert wording.text == "Zoe buys a bag for $15 and 3 pens at $2 each. What does she pay?"
    at = wording.text.index("$15")
    assert wording.source((at, at + 3)) == (text.index("$15"), text.index("$15") + 3)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Name\tAl\tBo\tCy\nStamps\t4\t9\t7\nHow many more has Bo than Al?",
            "Al has 4 stamps. Bo has 9 stamps. How many more has Bo than Al?",
        ),
        (
            "Team | Wins | Draws\nAjax | 5 | 1\nRoma | 3 | 2\nHow many games did Roma play?",
            "Roma has 3 wins. Roma has 2 draws. How many games did Roma play?",
        ),
        (
            "Al: 4\nBo: 9\nCy: 7\nWhat fraction of the stamps are Al's?",
            "Al has 4 stamps. Bo has 9 stamps. Cy has 7 stamps."
            " What fraction of the stamps are Al's?",
        ),
        ("Test 1: 4\nTest 2: 9\nWhat is the mean score?", "Find the mean of 4, 9."),
        (
            "사과: 500원\n배: 800원\n배 2개는 얼마입니까?",
            "800원짜리 배 2개는 얼마입니까?",
        ),
        ("Al: $5\nBo: $8\nWho has more?", "Al has $5. Bo has $8. Who has more?"),
        ("Al paid $5\nBo paid $8\nWho paid more?", "Al paid $5\nBo paid $8\nWho paid more?"),
        ("x = 3\ny = 4\nWhat is x + y?", "x = 3\ny = 4\nWhat is x + y?"),
    ],
)
def test_tables_become_sentences(text, expected):
    assert list(sheet_of(text).wordings()) == [expected]
