"""Units, owners, options, parts and written maths, in every view."""

from dataclasses import replace
from xml.etree import ElementTree

import networkx
import pygraphviz
import pytest

import neurosym
from neurosym import Solution, Status, solve_graph, views
from neurosym.views.marked_text import mark_text, unused_numbers
from neurosym.views.terminal import describe

FLOUR = """bag = 2 {owner: Ana, item: flour, unit: kg}; all {owner: Ben, item: flour, unit: kg}
Compare.Ratio(compared=all, reference=bag, ratio=3); ask all"""


def lines_of(solution):
    clauses = mark_text(solution.question, solution.parse, solution.graph)
    return ["".join(piece.text for piece in clause.pieces).strip() for clause in clauses]


def test_every_view_shows_meanings():
    solution = solve_graph(FLOUR)
    drawn = set(ElementTree.fromstring(views.to_svg(solution)).itertext())
    assert {"2 kg", "Ana · flour", "6 kg", "Ben · flour"} <= drawn
    assert '<strong class="ns-answer">6 kg</strong>' in views.to_html(solution)
    assert describe(solution).startswith("Answer:     6 kg\n")
    bag = networkx.parse_graphml(views.to_graphml(solution.graph)).nodes["q0"]
    assert (bag["owner"], bag["item"], bag["unit"]) == ("Ana", "flour", "kg")
    dot = pygraphviz.AGraph(string=views.to_dot(solution.graph))
    assert dot.get_node("q0").attr["label"] == "bag = 2 (kg)\\nowner: Ana, item: flour"


def test_a_sense_stands_apart_from_its_sentence():
    page = views.to_html(solve_graph(FLOUR))
    assert '= 6 kg</span> <span class="ns-sense">Compare.Ratio</span>' in page


@pytest.mark.parametrize(
    ("solution", "shown"),
    [
        (replace(solve_graph(FLOUR), choice="B"), "(B) 6 kg"),
        (Solution(Status.SOLVED, "C", "Which?", choice="C"), "(C)"),
        (replace(solve_graph("ask 18 / 5"), written="£3.60"), "£3.60"),
    ],
)
def test_the_answer_is_as_a_person_would_write_it(solution, shown):
    assert describe(solution, explain=True).startswith(f"Answer:     {shown}\n")
    assert f'<strong class="ns-answer">{shown}</strong></p>' in views.to_html(solution)


def test_parts_with_no_shared_graph_each_show_their_own(solutions):
    parts = solutions["one step"], solutions["missing"]
    whole = Solution(Status.UNDERDETERMINED, question="Two things", parts=parts)
    printed = describe(whole, explain=True)
    assert printed.startswith("Part 1:     9\nPart 2:     No answer (underdetermined)\n")
    assert "12 − 3 = 9" in printed
    assert views.to_html(whole).count('class="ns-graph"') == 2


def test_numbering_and_options_are_not_called_unused(read):
    text = "14. Sam has 12 figs and 6 pears. He eats 5 figs. How many are left?\nA. 7\nB. 8\nC. 9"
    assert unused_numbers(text, read(text, "ask 12 - 5").graph) == ["6"]


@pytest.mark.slow
def test_a_label_stays_with_its_clause_and_a_formula_stays_whole():
    text = "3. A shop has 48 pens.\n(a) How many are left if it sells 15?\n(b) What is 7 × 8?"
    lines = lines_of(neurosym.solve(text))
    assert lines[0] == "3. A shop has 48 pens." and lines[1].startswith("(a) How many")
    assert lines_of(neurosym.solve("3. What is 2^3 + 4 × 5?")) == ["3. What is 2^3 + 4 × 5?"]


def test_a_graph_that_asks_for_one_part_shows_that_part_alone():
    x, y = (solve_graph(f"x + y = 10; x - y = 2; ask {name}") for name in "xy")
    whole = replace(y, answer=(x.answer, y.answer), parts=(x, y), written="x = 6, y = 4")
    assert views.to_svg(whole) == views.to_svg(y)
