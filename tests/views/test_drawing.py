import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from neurosym import views
from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.exact.tree_solver import solve_tree
from neurosym.solvers.explain import told_steps
from neurosym.solvers.solution import Solution, Status
from neurosym.views.diagram import make_diagram
from neurosym.views.layout import lay_out
from neurosym.views.shapes import KINDS, QUANTITY_KINDS, outline

SVG = "{http://www.w3.org/2000/svg}"


def diagram_of(solution):
    return make_diagram(solution, solution.graph, told_steps(solution))


def texts_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_arrows_run_from_what_is_known_to_what_is_found():
    diagram = diagram_of(solve_graph("Decrease(start=had, delta=3, result=9); ask had"))
    title = [box.title for box in diagram.boxes]
    assert [(title[a.source], a.label, title[a.target]) for a in diagram.arrows] == [
        ("3", "delta", "Change.Decrease"),
        ("9", "result", "Change.Decrease"),
        ("Change.Decrease", "start", "12"),
    ]
    assert [box.kind for box in diagram.boxes] == ["given", "given", "change", "asked"]


def test_steps_go_down_the_page_whatever_order_they_are_written_in(solutions):
    backwards = solutions["eight steps"].graph.to_notation().splitlines()[::-1]
    drawing = lay_out(diagram_of(solve_graph("\n".join(backwards))))
    downwards = sorted(drawing.boxes, key=lambda placed: placed.centre[1])
    assert [placed.box.step for placed in downwards if placed.box.step] == list(range(1, 9))
    assert (downwards[-1].box.kind, downwards[-1].box.title) == ("asked", "5")


def test_steps_are_those_of_explain(solutions):
    for solution in (*solutions.values(), solve_graph("count a, b; 7*a + 5*b = 31; ask a")):
        told = [f"{s.number}. " + "\n   ".join(s.lines) for s in told_steps(solution)]
        assert "\n".join(told).splitlines() == solution.explain().splitlines()[:-1]


def test_simultaneous_equations_share_a_frame(solutions):
    diagram = diagram_of(solutions["simultaneous"])
    framed = [diagram.boxes[index] for index in diagram.frames["Step 1: solved together"]]
    equations = [box.caption for box in framed if box.step == 1]
    assert equations == ["big + small = 32", "big − small = 12"]


def test_what_is_missing_or_clashes_is_marked_in_words(solutions):
    def flags(name):
        return {box.caption: box.flag for box in diagram_of(solutions[name]).boxes if box.flag}

    assert flags("missing") == {"had": "missing", "left": "asked"}
    assert flags("clash") == {"9 + 6 = 14": "✕ clash", "crate": "asked"}


def test_each_family_has_its_own_shape():
    relations = KINDS.keys() - QUANTITY_KINDS.keys()
    assert len({outline(kind, 100, 40) for kind in (*relations, "given")}) == 7


@pytest.mark.parametrize(
    ("solution", "shown"),
    [
        (solve_graph("ask 5"), "5"),
        (solve_graph("positive x; x * x = 2; ask x"), "≈1.41421"),
        (solve_graph("x = x + 0; ask x"), "ASKED, MISSING"),
        (solve_graph("count n; n % 9 = 4; 20 < n <= 30; ask n"), "22 ≤ 30"),
        (solve_graph("ask 9 ^ 99"), "295126654306527521487534802…"),
        (solve_tree("1 9 [OP_LIST_ODD] [OP_LIST_SUM]"), "[1, 3, 5, 7, 9]"),
    ],
)
def test_odd_graphs_draw(solution, shown):
    assert shown in texts_in(views.to_svg(solution))


def test_a_bare_graph_draws_itself():
    assert "12 − 3 = 9" in texts_in(QuantityGraph.from_notation("ask 12 - 3")._repr_svg_())
    assert "a + 1 = b" in texts_in(QuantityGraph.from_notation("b = a + 1")._repr_svg_())
    assert texts_in(QuantityGraph()._repr_svg_()) == []


def test_text_stays_text_in_svg():
    label = '</text><b a="&">\x00\ud800'
    svg = views.to_svg(solve_graph(f"who = {json.dumps(label)}; ask who")).encode()
    assert '</text><b a="&">\ufffd\ufffd' in texts_in(svg)


def test_too_large_a_graph_is_refused_but_its_page_is_not():
    chain = "; ".join(f"x{n + 1} = x{n} + 1" for n in range(101))
    solution = solve_graph(f"x0 = 0; {chain}; ask x101")
    with pytest.raises(NeurosymError, match="too many to draw"):
        views.to_svg(solution)
    assert solution.graph._repr_svg_() is None
    page = views.to_html(solution)
    assert "too many to draw" in page and "100 + 1 = 101" in page


def test_too_tangled_a_graph_is_refused():
    chain = "; ".join(f"x{n + 1} = x{n} + x{n // 3}" for n in range(40))
    with pytest.raises(NeurosymError, match="too tangled to draw"):
        views.to_svg(solve_graph(f"x0 = 1; {chain}; ask x40"))


def test_no_graph():
    with pytest.raises(NeurosymError, match="no graph to draw .unsupported: not English"):
        views.to_svg(Solution(Status.UNSUPPORTED, reason="not English"))


def test_threads_draw_what_one_would(solutions):
    work = list(solutions.values()) * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(views.to_svg, work)) == list(map(views.to_svg, work))


def test_every_case_draws_with_no_two_boxes_overlapping(cases_dir):
    lines = (cases_dir / "graphs.jsonl").read_text(encoding="utf-8").splitlines()
    solutions = [solve_graph(json.loads(line)["graph"]) for line in lines]
    drawings = [lay_out(diagram_of(solution)) for solution in solutions if solution.graph]
    assert drawings
    for drawing in drawings:
        for a, b in itertools.combinations(drawing.boxes, 2):
            across, down = (2 * abs(p - q) for p, q in zip(a.centre, b.centre, strict=True))
            assert across >= a.width + b.width or down >= a.height + b.height
