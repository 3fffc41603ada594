"""Makes one graph of the graphs of a problem's parts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Node, OperatorNode, SchemaNode
from neurosym.ir.values import Value

Solved = tuple[QuantityGraph, Mapping[str, Value]]


def merge_graphs(text: str | None, parts: Sequence[Solved]) -> QuantityGraph:
    """A number of the text is one quantity, as is the same step on the same quantities."""
    whole = QuantityGraph(text)
    values: dict[str, Value] = {}
    asked = []
    for graph, found in parts:
        names = _Merger(whole, values, graph, found).merge()
        asked += [names[name] for name in listed(graph) or [str(graph.asked)]]
    answers = whole.fresh_name("answers")
    whole.add_operator("list", asked, answers)
    whole.ask(answers)
    return whole


def listed(graph: QuantityGraph) -> tuple[str, ...]:
    """The quantities whose list is asked for, if it is one."""
    lists = (n for n in graph.nodes if isinstance(n, OperatorNode) and n.op == "list")
    return next((node.operands for node in lists if node.result == graph.asked), ())


class _Merger:
    def __init__(
        self,
        whole: QuantityGraph,
        values: dict[str, Value],
        part: QuantityGraph,
        found: Mapping[str, Value],
    ) -> None:
        self.whole, self.values, self.part, self.found = whole, values, part, found
        self.earlier = list(whole.nodes)
        self.names: dict[str, str] = {}

    def merge(self) -> dict[str, str]:
        """Adds the part, and gives the name in the whole of each of its quantities."""
        givens = {(q.span, q.value): q.name for q in self.whole.quantities.values() if q.span}
        for name, quantity in self.part.quantities.items():
            if quantity.is_literal:
                self.names[name] = self.whole.literal(quantity.value)
            elif quantity.span and (quantity.span, quantity.value) in givens:
                self.names[name] = givens[quantity.span, quantity.value]
            elif quantity.value is not None:
                self._add(name)
        waiting = list(self.part.nodes)
        while waiting:
            node = min(waiting, key=lambda node: len(set(node.names) - self.names.keys()))
            waiting.remove(node)
            if not any(self._unify(node, other) for other in self.earlier):
                self.whole.nodes.append(_renamed(node, {n: self._add(n) for n in node.names}))
        for name in self.part.quantities:
            self._add(name)
        return self.names

    def _add(self, name: str) -> str:
        if name not in self.names:
            own = self.names[name] = self.whole.fresh_name("_" if name[0] == "_" else name)
            self.whole.quantities[own] = replace(self.part.quantities[name], name=own)
            if name in self.found:
                self.values[own] = self.found[name]
        return self.names[name]

    def _unify(self, node: Node, other: Node) -> bool:
        """Unknowns are taken to be the same only where they came to the same value."""
        if node.label != other.label or [r for r, _ in node.edges] != [r for r, _ in other.edges]:
            return False
        names = dict(self.names)
        for mine, theirs in zip(node.names, other.names, strict=True):
            is_same = mine in self.found and self.found[mine] == self.values.get(theirs)
            is_unknown = self.whole.quantities[theirs].value is None
            if names.setdefault(mine, theirs if is_same and is_unknown else "") != theirs:
                return False
        self.names = names
        return True


def _renamed(node: Node, names: Mapping[str, str]) -> Node:
    if isinstance(node, SchemaNode):
        return replace(node, edges=tuple((role, names[name]) for role, name in node.edges))
    if isinstance(node, OperatorNode):
        operands = tuple(names[name] for name in node.operands)
        return replace(node, operands=operands, result=names[node.result])
    return replace(node, left=names[node.left], right=names[node.right])
