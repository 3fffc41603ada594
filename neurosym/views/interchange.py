"""A graph in the formats of other tools: DOT for Graphviz, and GraphML for Gephi or yEd.

Nodes get ids of their own, so that text from a problem appears only as an escaped value.
"""

from __future__ import annotations

import re
import textwrap
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from neurosym.ir.columns import has_wide_letters, width
from neurosym.ir.graph import Quantity, QuantityGraph
from neurosym.ir.notation.statements import value_term
from neurosym.lang.presentation import fonts_for

_Attributes = dict[str, str | bool | int]

# XML cannot hold most of these even when escaped, and Graphviz stops at some.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})
_DOT_LINE, _DOT_LABEL = 40, 400
_DOT_STYLES = {
    "quantity": "shape=ellipse",
    "schema": 'shape=box, style="rounded,filled", fillcolor="#dbeafe"',
    "operator": 'shape=box, style=filled, fillcolor="#fef3c7"',
    "comparison": 'shape=diamond, style=filled, fillcolor="#e5e7eb"',
}
_GRAPHML_TYPES = {str: "string", bool: "boolean", int: "int"}


def to_dot(graph: QuantityGraph) -> str:
    """Quantities are ellipses, with a double line round the asked one. Long labels are cut."""
    nodes, edges = _elements(graph)
    # Graphviz on Windows draws boxes for what its font lacks.
    font = ",".join(["Helvetica", *fonts_for(str(nodes))])
    lines = ["digraph quantities {", "  rankdir=LR;", f'  node [fontname="{font}"];']
    lines.append('  edge [fontname="Helvetica", fontsize=10];')
    for key, node in nodes.items():
        meaning = ", ".join(f"{part}: {node[part]}" for part in ("owner", "item") if part in node)
        label = _dot_label(
            *filter(None, (str(node["label"]), meaning, str(node.get("clause", ""))))
        )
        style = _DOT_STYLES[str(node["kind"])] + ", peripheries=2" * bool(node.get("asked"))
        lines.append(f"  {key} [label={label}, {style}];")
    for source, target, edge in edges:
        lines.append(f"  {source} -> {target} [label={_dot_label(str(edge['label']))}];")
    return "\n".join([*lines, "}"])


def to_graphml(graph: QuantityGraph) -> str:
    """Values are exact, as text. The problem's text is the graph's `text`."""
    nodes, edges = _elements(graph)
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    body = Element("graph", id="quantities", edgedefault="directed")
    keys: dict[str, Element] = {}

    def describe(element: Element, attributes: _Attributes) -> None:
        for name, value in attributes.items():
            # Gephi knows labels by the ids `label` and `edgelabel`.
            key = name if element.tag == "node" else element.tag + name
            declared = {"attr.name": name, "attr.type": _GRAPHML_TYPES[type(value)]}
            keys[key] = Element("key", {"id": key, "for": element.tag, **declared})
            text = _writable(value) if isinstance(value, str) else str(value).lower()
            SubElement(element, "data", key=key).text = text

    describe(body, {"text": graph.text} if graph.text else {})
    for key, node in nodes.items():
        describe(SubElement(body, "node", id=key), node)
    for number, (source, target, edge) in enumerate(edges):
        describe(SubElement(body, "edge", id=f"e{number}", source=source, target=target), edge)
    root.extend([*keys.values(), body])
    indent(root)
    # In ASCII, with character references, it is right whatever encoding it is saved in.
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root).decode("ascii")


def _elements(
    graph: QuantityGraph,
) -> tuple[dict[str, _Attributes], list[tuple[str, str, _Attributes]]]:
    """Nodes by id, and edges, which run as in `QuantityGraph.to_networkx`."""
    ids = {name: f"q{number}" for number, name in enumerate(graph.quantities)}
    nodes = {ids[name]: _quantity(q, name == graph.asked) for name, q in graph.quantities.items()}
    edges: list[tuple[str, str, _Attributes]] = []
    for number, node in enumerate(graph.nodes):
        key = f"n{number}"
        nodes[key] = {"kind": node.kind, "label": node.label}
        if clause := graph.clause_text(node):
            nodes[key]["clause"] = clause
        for position, (role, name) in enumerate(node.edges):
            source, target = (ids[name], key) if role == "operand" else (key, ids[name])
            label = f"operand {position + 1}" if role == "operand" else role
            edges.append((source, target, {"label": label, "role": role, "position": position}))
    return nodes, edges


def _quantity(quantity: Quantity, is_asked: bool) -> _Attributes:
    node: _Attributes = {"kind": "quantity", "label": quantity.name, "name": quantity.name}
    if quantity.value is not None:
        value = node["value"] = value_term(quantity.value).text
        node["label"] = value if quantity.is_literal else f"{quantity.name} = {value}"
    if quantity.unit:
        node["label"] = f"{node['label']} ({quantity.unit})"
    return {**node, **quantity.meaning, "domain": quantity.domain.value, "asked": is_asked}


def _writable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", re.sub("\r\n?", "\n", text))


def _wrapped(text: str) -> str:
    """textwrap counts characters, so wide ones get a line of fewer."""
    letters = _DOT_LINE * len(text) // width(text) if has_wide_letters(text) else _DOT_LINE
    return textwrap.fill(text, letters)


def _dot_label(*parts: str) -> str:
    cut = (part if len(part) <= _DOT_LABEL else f"{part[:_DOT_LABEL]}…" for part in parts)
    text = "\n".join(_wrapped(_writable(part)) for part in cut)
    return f'"{text.translate(_DOT_ESCAPES)}"'
