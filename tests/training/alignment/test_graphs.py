"""What is taught from graphs, and from equations with several answers."""

from fractions import Fraction

import pytest

from neurosym import solve_graph
from neurosym.compiler.reading import compile_reading
from neurosym.datasets.problems import Problem
from neurosym.lang.registry import get_language
from neurosym.parsers.neural.programs import Vocabulary
from neurosym.parsers.text.passage import read_words
from neurosym.training.alignment import derive
from neurosym.training.data.linearise import linearise
from neurosym.training.terms import Call, Given, Unknown

STALL = "A stall sold 30 pies for $96. Large pies cost $4 and small pies cost $2."
SYSTEM = "large_pies + small_pies = 30; 4*large_pies + 2*small_pies = 96"


def written(term):
    if isinstance(term, Call):
        return f"{term.op}({', '.join(map(written, term.args))})"
    if isinstance(term, Unknown):
        return "x"
    return f"{term.value}" if isinstance(term, Given) else f"#{term.value}"


def taught(problem):
    """The best derivation's steps, and the solution that they compile to."""
    words, vocabulary = read_words(problem.question), Vocabulary()
    steps = linearise(derive(problem)[0], words, vocabulary)
    graph = compile_reading(problem.question, words, steps, vocabulary, get_language("en"))
    return [step.action for step in steps], solve_graph(graph)


@pytest.mark.parametrize(
    ("question", "graph", "roots"),
    [
        ("Bo has 13 figs and eats none. How many has he?", "a = 13; ask a", "13"),
        ("Bo had 13 figs and ate some. How many are left?",
         "a = 13; Decrease(start=a, delta=x, result=r); ask r", "sub(13, x)"),
        ("Bo read 13 pages and then 17. How many are left?",
         "PartWhole(parts=[13, 17, r], whole=x); ask r", "sub(x, add(13, 17))"),
        ("A box is 2 m long and 7 m wide. Find its perimeter.",
         "a = 2; b = 7; ask 2 * (a + b)", "mul(#2, add(2, 7))"),
        ("2 friends share $17 by 7s. Round to the nearest cent.",
         "ask round(17 / 7, 2)", "round(div(17, 7), #2)"),
        ("Share 17 by 7, to 3 decimal places.", "ask round(17 / 7, 3)", "round(div(17, 7), 3)"),
        ("A square has an area of 49. Find its side.", "ask sqrt(49)", "pow(49, #1/2)"),
        ("Vans seat 7. How many do 17 need?", "ask ceil(17 / 7)", "ceil(div(17, 7), #1)"),
        ("Find the mean of 13 and 17.", "ask list_mean([13, 17])", "list_mean(list(13, 17))"),
        ("Bo has 47 figs and Al 13. Each eats 19% of his own. How many more does Bo eat?",
         "p = 19/100; ask 47 * p - 13 * p", "sub(mul(47, 19/100), mul(13, 19/100))"),
        ("One rope is 7 times another, and together they are 56 m. How long is the shorter?",
         "Ratio(reference=x, ratio=7, compared=y); PartWhole(parts=[x, y], whole=56); ask x",
         "56; add(x, mul(x, 7)); x"),
    ],
)  # fmt: skip
def test_a_graph_is_tied_to_its_question(question, graph, roots):
    assert "; ".join(map(written, derive(Problem(question, graph=graph))[0].roots)) == roots


def test_facts_that_clash_are_taught_as_an_equation():
    question = "Bo had 23 figs, ate 13 and has 17 left. How many did he eat?"
    graph = "n = 13; Decrease(start=23, delta=n, result=17); ask n"
    actions, solution = taught(Problem(question, graph=graph))
    assert (actions, solution.status) == (["sub", "equate", "ask"], "inconsistent")
    assert derive(Problem(question, Fraction(13), graph=graph)) == []


def test_several_things_are_asked_in_the_graphs_order():
    graph = "s = 30 - x; 4 * x + 2 * s = 96; ask [s, x]"
    question = f"{STALL} How many small and how many large pies did it sell?"
    actions, solution = taught(Problem(question, graph=graph).answered("12", "18"))
    assert (actions.count("unknown"), actions[-2:]) == (1, ["list", "ask_all"])
    assert solution.answer == (12, 18)
    assert derive(Problem(question, graph=graph).answered("18", "12")) == []


@pytest.mark.parametrize(
    ("asking", "answer"),
    [
        ("How many small and how many large pies were sold?", (12, 18)),
        ("How many of each were sold?", (18, 12)),
        ("How many small pies were sold?", 12),
    ],
)
def test_alg514_teaches_only_the_unknowns_that_are_asked(asking, answer):
    problem = Problem(f"{STALL} {asking}", equation=SYSTEM, dataset="alg514").answered("18", "12")
    assert taught(problem)[1].answer == answer


@pytest.mark.parametrize(
    ("question", "graph", "answer"),
    [
        ("A rug is 5 m longer than it is wide, and covers 84 square m. How wide is it?",
         "positive x; x * (x + 5) = 84; ask x", 7),
        ("A boat goes 33 km up a river or 57 km down it in the same time. The current is 4 km an"
         " hour. Find its own speed.", "33 / (x - 4) = 57 / (x + 4); ask x", 15),
    ],
)  # fmt: skip
def test_a_graph_need_not_be_linear(question, graph, answer):
    [derivation, *_] = derive(Problem(question, Fraction(answer), graph=graph))
    assert len(derivation.equations) == 1
    assert derive(Problem(question, Fraction(answer + 1), graph=graph)) == []
