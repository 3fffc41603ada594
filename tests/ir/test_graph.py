import json
import pickle
from fractions import Fraction
from pathlib import Path

import networkx
import pytest

from neurosym.errors import NeurosymError
from neurosym.ir.graph import Domain, QuantityGraph
from neurosym.ir.schemas import Sense

VERSION_1 = (Path(__file__).parent / "fixtures" / "graph_v1.json").read_text(encoding="utf-8")


def test_networkx_view_is_bipartite_with_parallel_edges():
    graph = QuantityGraph.from_notation("Product(factors=[x, x], product=49); y = x + 1; ask y")
    view = graph.to_networkx()
    assert isinstance(view, networkx.MultiDiGraph)
    assert view.number_of_edges(graph.node_id(0), "x") == 2
    assert all(view.nodes[a]["bipartite"] != view.nodes[b]["bipartite"] for a, b in view.edges())
    assert view.has_edge("x", graph.node_id(1))
    assert view.has_edge(graph.node_id(1), "y")


def test_equality_ignores_order_and_position_but_not_content():
    one = QuantityGraph("Tom has 5")
    one.add_quantity("a", 5, span=(8, 9), unit="pens")
    one.add_operator("add", ["a", one.literal(1)], "b", clause=(0, 9))
    one.ask("b")
    assert one == QuantityGraph.from_notation("ask b; b = a + 1; a = 5")
    for other in ("a=5; b=a+2; ask b", "a=5; b=a+1; ask a", "count a=5; b=a+1; ask b"):
        assert one != QuantityGraph.from_notation(other)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda g: g.add_quantity("two words"), "cannot name"),
        (lambda g: [g.add_quantity("x"), g.add_quantity("x")], "already has"),
        (lambda g: g.add_quantity("x", domain="big"), "not a domain"),
        (lambda g: g.add_schema(Sense.OTHER, {}), "not a schema"),
        (lambda g: g.add_schema(Sense.INCREASE, {"start": "a"}), "start, delta, result"),
        (lambda g: g.add_schema(Sense.PRODUCT, {"factors": "a", "product": "b"}), "a list"),
        (lambda g: g.add_operator("nope", ["a"], "b"), "not an operator"),
        (lambda g: g.add_operator("add", ["a"], "b"), "takes 2"),
        (lambda g: g.add_comparison("~", "a", "b"), "not a comparison"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(NeurosymError, match=message):
        misuse(QuantityGraph())


def test_version_1_json_still_reads():
    graph = QuantityGraph.from_json(VERSION_1)
    assert graph == QuantityGraph.from_notation(
        """count left; had = 12; share = 1/3; names = ["Tom", 2]
        Change.Decrease(start=had, delta=3, result=left)
        Combine.Product(factors=[left, share], product=part)
        rest = mod(part, 3); rest < had; ask part"""
    )
    had = graph.quantities["had"]
    assert (had.value, had.span, had.unit) == (Fraction(12), (8, 10), "apples")
    assert graph.quantities["left"].domain is Domain.COUNT
    assert graph.clause_text(graph.nodes[0]) == "ate 3"


def test_json_and_pickle_keep_where_things_came_from():
    graph = QuantityGraph.from_json(VERSION_1)
    upgraded = json.loads(VERSION_1) | {"version": 2}
    upgraded["quantities"] = [q | {"owner": None, "item": None} for q in upgraded["quantities"]]
    assert json.loads(graph.to_json()) == upgraded
    assert pickle.loads(pickle.dumps(graph)).to_json() == graph.to_json()  # noqa: S301


def test_json_from_the_future_asks_for_an_upgrade():
    with pytest.raises(NeurosymError, match="upgrade"):
        QuantityGraph.from_json({**json.loads(VERSION_1), "version": 3})


def damaged(document):
    """The document with each of its parts in turn replaced by something else."""
    yield from (None, "1/0", -1.5, [[]], {"a": {}})
    if isinstance(document, dict):
        yield from ({**document, k: bad} for k, v in document.items() for bad in damaged(v))
    elif isinstance(document, list):
        for i, item in enumerate(document):
            yield from ([*document[:i], bad, *document[i + 1 :]] for bad in damaged(item))


def test_damaged_json_reads_or_gets_a_clear_error():
    refused = 0
    for text in ["", "{", "[" * 100_000, *map(json.dumps, damaged(json.loads(VERSION_1)))]:
        try:
            graph = QuantityGraph.from_json(text)
        except NeurosymError:
            refused += 1
        else:
            assert QuantityGraph.from_notation(graph.to_notation()) == graph
    assert refused > 200
