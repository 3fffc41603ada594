from fractions import Fraction

import pytest

from neurosym.evaluation.datasets import Problem, read_problems
from neurosym.evaluation.scoring import is_correct
from neurosym.parsers.constants import CONSTANTS
from neurosym.training.alignment import derive
from neurosym.training.alignment.values import answer_of, subterms
from neurosym.training.terms import Constant, Given, Unknown

SIGNS = {"add": "+", "sub": "-", "mul": "*", "div": "/"}


def written(term):
    """Mentions by value, constants after a #."""
    if isinstance(term, Given | Constant):
        return "#" * isinstance(term, Constant) + str(term.value)
    if isinstance(term, Unknown):
        return f"u{term.index}"
    args = map(written, term.args)
    return f"({SIGNS[term.op].join(args)})" if term.op in SIGNS else f"{term.op}({','.join(args)})"


def best(question, answer, **solution):
    derivations = derive(Problem(question, answer and Fraction(answer), **solution))
    if not derivations:
        return None
    equations = ["=".join(map(written, sides)) for sides in derivations[0].equations]
    return "; ".join([written(derivations[0].asked), *equations])


@pytest.mark.parametrize(
    ("question", "worked", "answer", "expected"),
    [
        ("What is 15% of 40 kg?", "<<40*15/100=6>>6", 6, "(40*3/20)"),
        ("What is 15% of 40 kg?", "<<15*.01*40=6>>6", 6, "(3/20*40)"),
        ("A $70 hat is 20% off.", "<<70*.8=56>>56", 56, "(70*(#1-1/5))"),
        ("A $70 hat is 20% off.", "<<100-20=80>>80\n<<70*80/100=56>>56", 56, "(70*(#1-1/5))"),
        ("Bo eats half of 18 figs.", "<<18/2*1=9>>9", 9, "(18*1/2)"),
        ("Bo eats 2/3 of 18 figs.", "<<18/3=6>>6\n<<6*2=12>>12", 12, "(18*2/3)"),
        ("Bo has twice Al's 7 figs.", "7 figs x 2 = 14 figs", 14, "(7*2)"),
        ("Bo has 3 dozen eggs; 5 break.", "3*12=36\n36-5=31", 31, "(36-5)"),
        ("Bo digs 1 hour 25 minutes, 3 times.", "85*3=255", 255, "(((1*#60)+25)*3)"),
        ("8 figs cost 75 cents each.", "8*$0.75=$6", 6, "(8*(75/#100))"),
        ("Bo has 3 bags of 9 figs and eats 5.", "<<3*9=27>>27\nSo 22 are left.", 22, "((3*9)-5)"),
        ("Bo and his 3 friends share 52 figs.", "52/4=13", 13, "(52/(3+#1))"),
        ("Vans hold 8, and 21 people go.", "21/8=2.625, so 3 vans", 3, "ceil((21/8),#1)"),
        (
            "Bo has 7 more than Al, and they have 31.",
            "x + (x + 7) = 31\n2x = 24\nx = 12",
            12,
            "u0; (u0+(u0+7))=31",
        ),
    ],
)
def test_worked_solutions(question, worked, answer, expected):
    assert best(question, answer, worked=worked) == expected


def test_a_number_from_nowhere_is_not_explained_away():
    assert best("Bo has 17 bags and 300 figs.", 765, worked="45*17=765") is None


@pytest.mark.parametrize(
    ("equation", "answer", "expected"),
    [
        ("X = 17.0 - 5", 12, "(17-5)"),
        ("17 - x = 5", 12, "(17-5)"),
        ("17 % 5", 2, "mod(17,5)"),
        ("x + y = 17; x - y = 5", 6, "u0; (u1+u0)=17; (u1-u0)=5"),
        ("17 - 5", None, "(17-5)"),
        ("17 - 5", 13, None),
        ("x * x = 17 - 5", 12, None),
        ("17 / (5 - 5)", 1, None),
        ("17 ** 17 ** 17", 1, None),
        ("len('abc')", 3, None),
        ("(" * 200 + "17", 17, None),
    ],
)
def test_equations(equation, answer, expected):
    assert best("The numbers are 17 and 5.", answer, equation=equation) == expected


def test_equal_mentions_are_each_used_once_and_both_orders_kept():
    problem = Problem("Bo fills 6 jars with 6 figs.", Fraction(36), equation="6*6")
    starts = [[arg.start for arg in d.asked.args] for d in derive(problem)]
    assert starts == [[9, 21], [21, 9]]


def test_tree_with_labels():
    question = "Mira has 4 pens and Jo has 9. Who has more, Mira or Jo?"
    tree = (
        "[OP_LIST_SOL] Mira Jo [OP_LIST_EOL] [OP_LIST_SOL] 4 9 [OP_LIST_EOL] 1 [OP_LIST_MAX]"
        " [OP_LIST_INDEX] [OP_LIST_POP] [OP_LIST_GET]"
    )
    (derivation,) = derive(Problem(question, "Jo", tree=tree))
    assert derivation.asked.args[0].args == (Given(0, "Mira"), Given(20, "Jo"))
    assert written(derivation.asked.args[1]) == "list_index(list(4,9),list_max(list(4,9),#1))"


def test_graph_with_an_unknown_role():
    graph = "Change.Decrease(start=had, delta=3, result=8)\nask had"
    assert best("Bo ate 3 figs and has 8 left. How many had he?", 11, graph=graph) in (
        "(3+8)",
        "(8+3)",
    )


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("A shed held 9 rakes. Some were lent and 4 remain. How many were lent?", "(9-4)"),
        ("Solve the following equation for a, and then write it down: 9 = 4 + a", None),
        ("A shed held 9 rakes. 30 more came, and 4 remain. How many were lent?", None),
    ],
)
def test_programs_need_a_story_that_fits(question, expected):
    assert best(question, 5, program=("var 9 = (4 + a)", "question q = ['a']")) == expected


@pytest.mark.parametrize("name", ["gsm8k/train.jsonl", "mawps/train.json", "dmath/train.json"])
def test_most_training_problems_derive_soundly(data_dir, name):
    problems = read_problems(data_dir / name)[:150]
    found = [(problem, derive(problem)) for problem in problems]
    assert sum(bool(derivations) for _, derivations in found) >= 0.9 * len(problems)
    for problem, derivations in found:
        for derivation in derivations:
            assert is_correct(problem, answer_of(derivation))
            leaves = [n for n in subterms(derivation.asked) if isinstance(n, Constant)]
            assert all(leaf.value in CONSTANTS for leaf in leaves)


THREE_DIGITS = "list_arange(pow(#10,(3-#1)),(pow(#10,3)-#1),#1)"


@pytest.mark.parametrize("length", ["three-digit number", "3-digit number", "number of 3 digits"])
def test_bounds_point_at_the_number_of_digits(length):
    question = f"Which {length} is the least multiple of 7?"
    graph = "xs = list_arange(100, 999, 1)\nys = list_divisible(xs, 7)\nx = list_min(ys, 1)\nask x"
    derivations = derive(Problem(question, Fraction(105), graph=graph))
    expected = f"list_min(list_divisible({THREE_DIGITS},7),#1)"
    assert [written(derivation.asked) for derivation in derivations] == [expected]


def test_a_bound_that_the_question_states_is_kept():
    graph = "xs = list_arange(100, 250, 1)\nx = list_len(xs)\nask x"
    found = best("How many 3-digit numbers go up to 250?", 151, graph=graph)
    assert found == "list_len(list_arange(pow(#10,(3-#1)),250,#1))"


@pytest.mark.parametrize(
    ("question", "equation", "answer", "ways"),
    [
        ("A tile is 7 cm a side.", "7*7", 49, ["pow(7,#2)", "(7*7)"]),
        ("A fig costs 45 cents.", "45*0.01", "9/20", ["(45/#100)", "(45*#1/100)"]),
        ("2 tiles are 7 cm a side.", "2*7**2", 98, ["(2*pow(7,#2))"]),
        ("Three odd numbers in a row make 33. Find the least.", "(33-6)/3", 9, []),
        ("A shape has 9 sides. How many diagonals meet at a corner?", "9-3", 6, ["(9-#3)"]),
    ],
)
def test_restating(question, equation, answer, ways):
    derivations = derive(Problem(question, Fraction(answer), equation=equation))
    assert [written(derivation.asked) for derivation in derivations] == ways
