"""A quantity graph as a bipartite networkx graph, and back."""

from __future__ import annotations

from typing import Any

import networkx

from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import MEANING, SchemaNode
from neurosym.ir.schemas import SCHEMAS


def write_networkx(source: QuantityGraph) -> networkx.MultiDiGraph:
    graph = networkx.MultiDiGraph(asked=source.asked, text=source.text)
    for name, quantity in source.quantities.items():
        graph.add_node(
            name,
            kind="quantity",
            label=name,
            bipartite=0,
            node=quantity,
            value=quantity.value,
            domain=quantity.domain.value,
            asked=name == source.asked,
            span=quantity.span,
            **{key: getattr(quantity, key) for key in MEANING},
        )
    for index, node in enumerate(source.nodes):
        key = source.node_id(index)
        graph.add_node(
            key, kind=node.kind, label=node.label, bipartite=1, node=node, clause=node.clause
        )
        if isinstance(node, SchemaNode):
            graph.nodes[key]["sense"] = node.sense.value
        for position, (role, name) in enumerate(node.edges):
            ends = (name, key) if role == "operand" else (key, name)
            graph.add_edge(*ends, role=role, position=position)
    return graph


def read_networkx(source: networkx.DiGraph) -> QuantityGraph:
    if not isinstance(source, networkx.DiGraph):
        raise NeurosymError(f"expected a directed networkx graph, not {type(source).__name__}")
    graph = QuantityGraph(source.graph.get("text"))
    names: dict[Any, str] = {}
    quantities_first = sorted(source.nodes.items(), key=lambda n: n[1].get("kind") != "quantity")
    for key, attributes in quantities_first:
        try:
            if attributes.get("kind") == "quantity":
                names[key] = _add_quantity(graph, key, attributes)
            else:
                _add_fact(graph, attributes, _roles(source, key, names))
        except NeurosymError as error:
            raise NeurosymError(f"node {key!r}: {error}") from None
    if (asked := _asked(source, names)) is not None:
        graph.ask(asked)
    return graph


def _add_quantity(graph: QuantityGraph, key: Any, attributes: dict[str, Any]) -> str:
    value = attributes.get("value")
    if isinstance(key, str) and not key.isidentifier() and value is not None:
        return graph.literal(value)
    return graph.add_quantity(
        key,
        value,
        domain=attributes.get("domain", "real"),
        **{field: attributes.get(field) for field in ("span", *MEANING)},
    )


def _roles(source: networkx.DiGraph, key: Any, names: dict[Any, str]) -> dict[str, list[str]]:
    edges = [(other, data) for other, _, data in source.in_edges(key, data=True)]
    edges += [(other, data) for _, other, data in source.out_edges(key, data=True)]
    roles: dict[str, list[str]] = {}
    for other, data in sorted(edges, key=lambda edge: edge[1].get("position", len(edges))):
        if other not in names:
            raise NeurosymError(f"it is joined to {other!r}, whose kind is not 'quantity'")
        if "role" not in data:
            raise NeurosymError(f"its edge to {other!r} has no role")
        roles.setdefault(data["role"], []).append(names[other])
    return roles


def _add_fact(graph: QuantityGraph, attributes: dict[str, Any], roles: dict[str, Any]) -> None:
    kind, label = attributes.get("kind"), attributes.get("label", "")
    clause = attributes.get("clause")
    counts = {role: len(names) for role, names in roles.items() if role != "operand"}
    if kind == "schema":
        sense = attributes.get("sense", label)
        many = SCHEMAS[sense].many if sense in SCHEMAS else None
        fillers = {r: names if r == many or names[1:] else names[0] for r, names in roles.items()}
        graph.add_schema(sense, fillers, clause=clause)
    elif kind == "operator" and counts == {"result": 1}:
        graph.add_operator(label, roles.get("operand", []), roles["result"][0], clause=clause)
    elif kind == "comparison" and counts == {"left": 1, "right": 1} and len(roles) == 2:
        graph.add_comparison(label, roles["left"][0], roles["right"][0], clause=clause)
    elif kind in ("operator", "comparison"):
        wanted = "operands and one result" if kind == "operator" else "one left and one right"
        raise NeurosymError(f"its edges must have the roles of {wanted}")
    else:
        raise NeurosymError("its kind must be quantity, schema, operator or comparison")


def _asked(source: networkx.DiGraph, names: dict[Any, str]) -> str | None:
    """The question is marked on the graph and on its node, and either may have been edited."""
    marked = [key for key in names if source.nodes[key].get("asked")]
    if source.graph.get("asked") is not None:
        marked.append(source.graph["asked"])
    if len(set(marked)) > 1:
        raise NeurosymError(
            f"nodes {' and '.join(map(repr, dict.fromkeys(marked)))} are all asked for: make the"
            " graph's `asked` and the nodes' agree"
        )
    if marked and marked[0] not in names:
        raise NeurosymError(f"node {marked[0]!r} is asked for, and is no quantity")
    return names[marked[0]] if marked else None
