"""A solution's calculation as a networkx DAG that any graph file format can hold."""

from __future__ import annotations

from typing import Any

import networkx

from neurosym.ir.nodes import Quantity
from neurosym.ir.values import Value, format_value, to_float
from neurosym.solvers.solution import Solution


def calculation_flow(solution: Solution) -> networkx.DiGraph:
    """Each step is a node, from what it reads to what it finds. Facts solved at once share one."""
    flow = networkx.DiGraph(status=str(solution.status))
    if (graph := solution.graph) is None:
        return flow
    for name, quantity in graph.quantities.items():
        attributes = _attributes(quantity, solution.values.get(name))
        flow.add_node(name, asked=name == graph.asked, **attributes)
    known = {name for name, quantity in graph.quantities.items() if quantity.value is not None}
    keys: dict[int, str] = {}
    for step in solution.steps:
        nodes, identity = step.together or (step.node,), id(step.together or step)
        if identity not in keys:
            key = keys[identity] = f"#{len(keys)}"
            label = ", ".join(dict.fromkeys(node.label for node in nodes))
            flow.add_node(key, kind="step", label=label, arithmetic=step.arithmetic)
            read = [(role, name) for node in nodes for role, name in node.edges if name in known]
            flow.add_edges_from((name, key, {"role": role}) for role, name in read)
        role = next((role for role, name in step.node.edges if name == step.quantity), "result")
        flow.add_edge(keys[identity], step.quantity, role=role)
        known.add(step.quantity)
    return flow


def _attributes(quantity: Quantity, value: Value | None) -> dict[str, Any]:
    """GraphML has no null, so what is not known is left out."""
    attributes = {
        "kind": "quantity",
        "label": quantity.name,
        "given": quantity.value is not None,
        "value": to_float(value),
        "exact": None if value is None else format_value(value),
        **quantity.meaning,
    }
    return {key: found for key, found in attributes.items() if found is not None}
