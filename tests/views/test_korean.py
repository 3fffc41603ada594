import json
import re

import networkx
import pygraphviz
import pytest

from neurosym.views import to_dot, to_graphml, to_html
from neurosym.views.diagram import make_diagram
from neurosym.views.explorer.examples import training_row
from neurosym.views.marked_text import mark_text, unused_numbers

TEXT = (
    "정국이는 사과를 열두 개, 배를 5개 가지고 있습니다. |[그리고] 지민이는 사과를 3만 개 샀습니다. "
    "|정국과 지민 중 사과가 더 많은 사람은 누구입니까?"
)
GRAPH = """정국_개 = 12; 지민_개 = 30000; 개수 = [정국_개, 지민_개]; 가장_큰_수 = list_max(개수, 1)
자리 = list_index(개수, 가장_큰_수); 답 = list_get(["정국", "지민"], 자리); ask 답"""


@pytest.fixture(scope="module")
def solution(read):
    return read(TEXT, GRAPH)


def test_numbers_and_names_are_marked_without_their_particles(solution):
    clauses = mark_text(solution.question, solution.parse, solution.graph)
    marked = [p.text for clause in clauses for p in clause.pieces if p.mark == "number"]
    assert marked == ["정국", "열두", "지민", "3만", "정국", "지민"]
    assert unused_numbers(solution.question, solution.graph) == ["5"]


def test_a_label_is_not_marked_inside_another_word(read):
    solution = read("배구공과 배는 어느 것입니까?", 'ask "배"')
    [clause] = mark_text(solution.question, solution.parse, solution.graph)
    assert [piece.text for piece in clause.pieces][:2] == ["배구공과 ", "배"]


def test_only_korean_text_is_tagged_as_korean(solution, solutions):
    page = to_html(solution)
    assert '<strong class="ns-answer" lang="ko">지민</strong>' in page
    assert '<ol class="ns-text" data-group lang="ko">' in page
    assert re.findall(r' lang="(\w+)"', to_html(solutions["one step"])) == ["en"]


def test_a_long_name_is_cut_by_its_width(read):
    solution = read("몇 개?", f"{'가' * 20} = 3; ask {'가' * 20}")
    [box] = make_diagram(solution, solution.graph, []).boxes
    assert box.caption == "가" * 13 + "…"


def test_other_programs_read_the_names(solution):
    names = dict(networkx.parse_graphml(to_graphml(solution.graph)).nodes(data="name"))
    assert set(solution.graph.quantities) <= set(names.values())
    drawn = pygraphviz.AGraph(string=to_dot(solution.graph))
    assert "정국_개 = 12" in [node.attr["label"] for node in drawn.nodes()]
    assert "Malgun Gothic" in drawn.node_attr["fontname"]


def test_a_saved_example_is_legible(solution):
    row = training_row(solution)
    assert '"answer": "지민"' in row and json.loads(row)["question"] == solution.question


@pytest.mark.slow
def test_text_fits_its_box_and_words_stay_whole(page, solution):
    page.set_viewport_size({"width": 380, "height": 900})
    page.set_content(to_html(solution))
    spare = page.eval_on_selector_all(
        ".ns-box > text",
        "all => all.map(t => t.parentNode.querySelector('path').getBBox().width"
        " - t.getBBox().width)",
    )
    assert min(spare) > 8
    assert page.locator(".ns-words").first.evaluate("e => getComputedStyle(e).wordBreak") == (
        "keep-all"
    )
