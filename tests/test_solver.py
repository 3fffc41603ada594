"""The shipped model, tried as a new user would."""
# ruff: noqa: E501

import json
from fractions import Fraction

import pytest

import neurosym
from neurosym import NeurosymError, Solver

APPLES = "Tom had 12 apples and ate 3. How many are left?"

# fmt: off
ONE_STEP = [
    ("Change.Increase", 23, "Nora had 15 stamps. Then her uncle gave her 8 more. How many stamps does she have now?"),
    ("Change.Increase", 6, "There were 14 ducks on a pond. Some more ducks arrived. Now there are 20 ducks. How many ducks arrived?"),
    ("Change.Decrease", 26, "A baker had 40 rolls and sold 14 of them. How many rolls does he have left?"),
    ("Change.Decrease", 16, "Leo had some marbles. He lost 5 and now has 11. How many marbles did he have at first?"),
    ("Combine.PartWhole", 27, "A class has 13 boys and 14 girls. How many children are in the class?"),
    ("Combine.PartWhole", 18, "There are 30 flowers in a vase. 12 are red and the rest are white. How many are white?"),
    ("Combine.Product", 54, "There are 6 boxes with 9 pencils in each box. How many pencils are there in all?"),
    ("Combine.Product", 8, "Mia shares 32 grapes equally among 4 friends. How many grapes does each friend get?"),
    ("Compare.Difference", 7, "Ben has 19 cards and Zoe has 12 cards. How many more cards does Ben have than Zoe?"),
    ("Compare.Difference", 25, "Ava has 21 beads. She has 4 fewer beads than Liam. How many beads does Liam have?"),
    ("Compare.Ratio", 21, "Sam has 7 books. Kim has 3 times as many books as Sam. How many books does Kim have?"),
    ("Compare.Ratio", 9, "Omar has 18 coins. He has twice as many coins as Lily. How many coins does Lily have?"),
    ("Equalize.MatchDifference", 9, "Jack has 6 stickers and Emma has 15. How many more stickers does Jack need to have as many as Emma?"),
    ("Equalize.MatchRatio", 4, "A recipe makes 6 muffins. Ella wants 24 muffins. By what factor must she scale the recipe?"),
]
LONGER = [
    (27, "Tom had 12 apples and ate 3. Ana has twice as many as he has now. How many apples do they have together?"),
    (19, "A bus had 22 passengers. At a stop 8 got off and 5 got on. How many passengers are on the bus now?"),
    (8, "Priya buys 4 notebooks for $3 each and pays with $20. How much change does she get?"),
    (10, "The sum of two numbers is 32 and their difference is 12. What is the smaller number?"),
    (27, "Two numbers add up to 40 and differ by 14. Find the larger number."),
    (5, "Bo had 20 figs and lost 6. Di has 9 fewer figs than Bo has left. How many figs does Di have?"),
    (Fraction(15, 2), "A pen costs $2.50. How much do 3 pens cost?"),
    ("Jimin", "Yuna has 8 marbles, Jimin has 13 marbles and Hoseok has 5 marbles. Who has the most marbles?"),
    (752, "What is the largest three-digit number that can be made by using the cards 2, 7 and 5 once each?"),
    (35, "Each side of a regular pentagon is 7 centimeters long. What is its perimeter?"),
]
# fmt: on


@pytest.mark.parametrize(("sense", "answer", "text"), ONE_STEP)
def test_every_schema_is_read_with_its_sense(sense, answer, text):
    solution = neurosym.solve(text)
    assert solution.answer == answer
    assert [node.label for node in solution.graph.nodes] == [sense]


@pytest.mark.parametrize(("answer", "text"), LONGER)
def test_longer_problems(answer, text):
    assert neurosym.solve(text).answer == answer


def test_the_graph_shown_gives_the_answer():
    shown = neurosym.solve(APPLES).to_dict()
    assert (shown["status"], shown["answer"], shown["value"]) == ("solved", "9", 9.0)
    assert neurosym.solve_graph(json.loads(json.dumps(shown))["graph"]).answer == 9


@pytest.mark.parametrize("backend", ["sympy", "z3", "tree"])
def test_each_back_end_solves_the_reading(backend):
    assert Solver(backend=backend).solve(APPLES).answer == 9


def test_the_threshold_is_a_setting():
    solution = Solver(threshold=1).solve(APPLES)
    assert (solution.status, solution.answer) == ("uncertain", 9)


def test_an_impossible_story_is_never_solved():
    text = "Tom had 3 apples and ate 12. How many apples are left?"
    assert neurosym.solve(text).status != "solved"


def test_a_missing_fact_is_named():
    solution = neurosym.solve("Tom had some apples and ate 3. How many apples are left?")
    assert (solution.status, solution.answer) == ("underdetermined", None)
    assert solution.missing


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        ("", ["unsupported"]),
        (" \n?", ["unsupported"]),
        ("Tom had 12 apples and ate 3.", ["unsupported"]),
        ("How many apples does Tom have?", ["unsupported", "underdetermined"]),
        ("What is the capital of France?", ["unsupported", "underdetermined"]),
        ("Who is the best singer?", ["unsupported", "underdetermined"]),
        ("Who is taller, Tom or Ana?", ["unsupported", "underdetermined"]),
        ("Tomás tenía 12 manzanas y se comió 3. ¿Cuántas le quedan?", ["unsupported"]),
        ("Tom had 12 apples. " * 300 + "How many has he?", ["limit"]),
        ("What is the sum of " + "7," * 1900 + "7?", ["limit"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_a_reason_and_no_answer(text, statuses):
    solution = neurosym.solve(text)
    assert solution.status in statuses
    assert solution.answer is None
    assert solution.reason


@pytest.mark.slow
def test_a_long_text_is_read_to_its_end():
    solution = neurosym.solve("It was a calm day. " * 180 + APPLES)
    assert solution.parse.clauses[-1].text == "How many are left?"


def test_misuse_raises():
    with pytest.raises(NeurosymError, match="must be a str"):
        neurosym.solve(None)
    with pytest.raises(NeurosymError, match="use solve"):
        neurosym.solve_many(APPLES)
    with pytest.raises(NeurosymError, match="no back end"):
        Solver(backend="abacus")
    with pytest.raises(NeurosymError, match="list of texts"):
        neurosym.solve_many(None)
    with pytest.raises(NeurosymError, match="from 0 to 1"):
        Solver(threshold="0.5")
    with pytest.raises(NeurosymError, match="path of a folder"):
        Solver(model=3)
    with pytest.raises(NeurosymError, match="not float"):
        neurosym.read_numbers(float("nan"))
    with pytest.raises(NeurosymError, match="limit is 1,400"):
        neurosym.parse("7," * 1900)


def test_parse_marks_clauses_connectives_and_senses():
    text = "Tom had 12 apples. The sun was out. Then he ate 3 apples. How many apples are left?"
    parse = neurosym.parse(text)
    assert [text[clause.start : clause.end] for clause in parse.clauses] == [
        "Tom had 12 apples.",
        "The sun was out.",
        "Then he ate 3 apples.",
        "How many apples are left?",
    ]
    relations = parse.to_dict()["relations"]
    assert [(r["sense"], r["connective"]) for r in relations] == [
        ("Other", None),
        ("Change.Decrease", "Then"),
        ("Other", None),
    ]
    assert [(link.arg1, link.arg2, link.sense) for link in parse.links] == [
        (0, 2, "Change.Decrease")
    ]


def test_the_fallback_is_asked_only_when_unsure():
    asked = []

    def llm(messages, **options):
        asked.append(messages[-1]["content"])
        return "The final answer is 9."

    assert Solver(llm=llm).solve(APPLES).source == "graph"
    assert not asked
    solution = Solver(llm=llm, threshold=1).solve(APPLES)
    assert (solution.source, solution.answer, len(asked)) == ("llm", 9, 1)


@pytest.mark.parametrize("text", ["2+2", "Work out 3 x 4 + 1"])
def test_a_clause_that_ends_in_maths_is_whole(text):
    assert neurosym.parse(text).clauses[-1].text.endswith(text[-3:])
