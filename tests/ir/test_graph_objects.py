"""Meanings in every format, and a graph as an object to query, change and edit in networkx."""

import io
import json
from pathlib import Path

import networkx
import pytest

from neurosym import NeurosymError, QuantityGraph, Sense, solve_graph

VERSION_2 = (Path(__file__).parent / "fixtures" / "graph_v2.json").read_text(encoding="utf-8")
SHELF = """count left
had = 20 {owner: Mr. O'Neil, item: books, unit: books}
left {unit: books}
Change.Decrease(start=had, delta=6, result=left)
Combine.PartWhole(parts=[left, left, 1/2], whole=all)
best = list_max([all, 3], 1) - 1/2
best > 0
ask best"""


def meanings(graph):
    return {name: quantity.meaning for name, quantity in graph.quantities.items()}


def test_json_version_2_opens_whole():
    graph = QuantityGraph.from_json(VERSION_2)
    assert graph.quantities["had"].meaning == {"owner": "Ana", "item": "flour", "unit": "kg"}
    assert json.loads(graph.to_json()) == json.loads(VERSION_2)


@pytest.mark.parametrize("words", ["km per hour", 'a, "b" } #c; d', "정국", "a\nb", " x "])
def test_the_notation_keeps_any_meaning(words):
    graph = QuantityGraph.from_notation(SHELF)
    graph.describe("had", item=words)
    graph.describe("best", owner=words)
    assert meanings(QuantityGraph.from_notation(graph.to_notation())) == meanings(graph)


def test_a_meaning_may_follow_a_definition():
    solution = solve_graph("left = Decrease(start=9, delta=4) {unit: figs}; ask left")
    assert (solution.unit, solution.display) == ("figs", "5 figs")


@pytest.mark.parametrize("line", ["a = 1 {colour: red}", "a + b = 1 {unit: kg}", "a {unit}"])
def test_a_misplaced_or_unknown_meaning_is_a_syntax_error(line):
    with pytest.raises(NeurosymError, match="line 1.*meaning"):
        QuantityGraph.from_notation(line)


def test_with_values_leaves_the_graph_as_it_was():
    graph = QuantityGraph.from_notation(SHELF)
    assert solve_graph(graph.with_values({"had": 10})).answer == 8
    assert solve_graph(graph.with_values({"had": None, "left": 1})).values["had"] == 7
    assert solve_graph(graph).answer == 28
    with pytest.raises(NeurosymError, match="no quantity 'hat'"):
        graph.with_values({"hat": 1})


def test_schemas_are_found_by_family_or_sense():
    graph = QuantityGraph.from_notation(SHELF)
    assert graph.schemas("Change") == graph.schemas(Sense.DECREASE) == graph.nodes[:1]
    assert (len(graph.schemas()), graph.schemas("Compare")) == (2, [])
    with pytest.raises(NeurosymError, match="no sense or family"):
        graph.schemas("Chance")


def test_networkx_reads_back_whole():
    for graph in (QuantityGraph.from_notation(SHELF), QuantityGraph.from_json(VERSION_2)):
        back = QuantityGraph.from_networkx(graph.to_networkx())
        assert back == graph
        assert back.to_json() == graph.to_json()


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        (lambda g: g.remove_node("had"), "'#0'"),
        (lambda g: g.add_node("stray"), "'stray'"),
        (lambda g: g.add_edge("#0", "#1", role="start"), "'#0'"),
        (lambda g: g.add_edge("#0", "all"), "'#0'"),
        (lambda g: g.nodes["#0"].update(sense="Grow"), "'#0'"),
        (lambda g: g.nodes["had"].update(value=object()), "'had'"),
        (lambda g: g.nodes["had"].update(asked=True), "'had'"),
    ],
)
def test_a_malformed_networkx_graph_names_the_node(edit, named):
    edited = QuantityGraph.from_notation(SHELF).to_networkx()
    edit(edited)
    with pytest.raises(NeurosymError, match=named):
        QuantityGraph.from_networkx(edited)


@pytest.mark.parametrize("notation", [SHELF, "a + b = 32; a - b = 12; ask b"])
def test_a_solution_flows_to_its_answer_and_saves(notation):
    solution = solve_graph(notation)
    flow = solution.to_networkx()
    assert networkx.is_directed_acyclic_graph(flow)
    assert flow.nodes[solution.graph.asked]["value"] == solution.answer
    assert flow.in_degree(solution.graph.asked) == 1
    json.dumps(networkx.node_link_data(flow))
    networkx.write_graphml(flow, saved := io.BytesIO())
    assert set(networkx.parse_graphml(saved.getvalue().decode())) == set(flow)
