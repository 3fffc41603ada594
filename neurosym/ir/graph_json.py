"""The JSON form of a graph, which also keeps its text, spans and clauses."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import MEANING, Node, OperatorNode, Quantity, SchemaNode, Span
from neurosym.ir.values import MAX_DIGITS, Value

FORMAT = "neurosym-graph"
VERSION = 2  # Version 1 is the same, less each quantity's item and owner.

_DIGITS = f"[0-9]{{1,{MAX_DIGITS}}}"
_NUMBER = re.compile(rf"-?{_DIGITS}(\.{_DIGITS}|/(?=0*[1-9]){_DIGITS})?")


def write_json(graph: QuantityGraph) -> str:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "text": graph.text,
        "quantities": [_quantity_record(quantity) for quantity in graph.quantities.values()],
        "nodes": [_node_record(node) for node in graph.nodes],
        "ask": graph.asked,
    }
    return json.dumps(document, ensure_ascii=False, indent=2)


def read_json(source: str | bytes | Mapping[str, Any]) -> QuantityGraph:
    try:
        document = json.loads(source) if isinstance(source, str | bytes) else source
    except (ValueError, RecursionError) as error:
        raise NeurosymError(f"the graph is not valid JSON: {error}") from None
    if not isinstance(document, Mapping) or document.get("format") != FORMAT:
        raise NeurosymError(f'this JSON is not a graph: it needs "format": "{FORMAT}"')
    if document.get("version") not in (1, VERSION):
        raise NeurosymError(
            f"the graph has format version {document.get('version')!r} and this neurosym reads"
            f" versions up to {VERSION}: upgrade neurosym"
        )
    graph = QuantityGraph(_field(document, "text", str, required=False))
    for record in _field(document, "quantities", list):
        _read_quantity(graph, record)
    for record in _field(document, "nodes", list):
        _read_node(graph, record)
    if (asked := _field(document, "ask", str, required=False)) is not None:
        graph.ask(asked)
    return graph


def _quantity_record(quantity: Quantity) -> dict[str, Any]:
    return {
        "name": quantity.name,
        "value": None if quantity.value is None else _value_record(quantity.value),
        "domain": quantity.domain.value,
        "span": quantity.span,
        **{key: getattr(quantity, key) for key in MEANING},
    }


def _value_record(value: Value) -> Any:
    if isinstance(value, tuple):
        return [_value_record(item) for item in value]
    return {"label": value} if isinstance(value, str) else str(value)


def _node_record(node: Node) -> dict[str, Any]:
    fields: dict[str, Any]
    if isinstance(node, SchemaNode):
        fields = {"sense": node.sense.value, "roles": node.roles}
    elif isinstance(node, OperatorNode):
        fields = {"op": node.op, "operands": node.operands, "result": node.result}
    else:
        fields = {"op": node.op, "left": node.left, "right": node.right}
    return {"kind": node.kind, **fields, "clause": node.clause}


def _read_quantity(graph: QuantityGraph, record: Any) -> None:
    name = _field(record, "name", str)
    stored = record.get("value")
    value: Value | None = None
    if stored is not None:
        value = tuple(map(_scalar, stored)) if isinstance(stored, list) else _scalar(stored)
    if not name.isidentifier() and value is not None and graph.literal(value) == name:
        return
    graph.add_quantity(
        name,
        value,
        domain=_field(record, "domain", str, required=False) or "real",  # type: ignore[arg-type]
        span=_span(record, "span"),
        **{key: _field(record, key, str, required=False) for key in MEANING},
    )


def _scalar(stored: Any) -> Fraction | str:
    if isinstance(stored, Mapping):
        return _field(stored, "label", str)
    if type(stored) is int or (isinstance(stored, str) and _NUMBER.fullmatch(stored)):
        return Fraction(stored)
    raise NeurosymError(
        f'{stored!r:.60} is not a value in a JSON graph: write "13/4", "0.1", {{"label": "Ana"}}'
        " or a list of those"
    )


def _read_node(graph: QuantityGraph, record: Any) -> None:
    kind, clause = _field(record, "kind", str), _span(record, "clause")
    if kind == "schema":
        roles = _field(record, "roles", Mapping)
        fillers = {role: _field(roles, role, str | list) for role in roles}
        graph.add_schema(_field(record, "sense", str), fillers, clause=clause)
    elif kind == "operator":
        op, result = _field(record, "op", str), _field(record, "result", str)
        graph.add_operator(op, _field(record, "operands", list), result, clause=clause)
    elif kind == "comparison":
        op, left, right = (_field(record, key, str) for key in ("op", "left", "right"))
        graph.add_comparison(op, left, right, clause=clause)
    else:
        raise NeurosymError(f"a node's kind is schema, operator or comparison, not {kind!r:.60}")


def _span(record: Any, key: str) -> Span | None:
    match _field(record, key, list, required=False):
        case None:
            return None
        case [int(start), int(end)] if 0 <= start <= end:
            return (start, end)
    raise NeurosymError(f'"{key}" in a JSON graph is [start, end] or null')


def _field(record: Any, key: str, kind: Any, *, required: bool = True) -> Any:
    if isinstance(record, Mapping):
        found = record.get(key)
        if isinstance(found, kind) or (found is None and not required):
            return found
    raise NeurosymError(
        f'"{key}" is missing or of the wrong type in {record!r:.80}: see docs/notation.md'
    )
