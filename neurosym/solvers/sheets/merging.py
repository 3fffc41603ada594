"""Makes one graph of the graphs of a problem's parts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from neurosym.errors import NeurosymError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Node, OperatorNode, SchemaNode, Span
from neurosym.ir.values import Value
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.solution import Solution, Step

Solved = tuple[QuantityGraph, Mapping[str, Value]]


def with_shared_graph(whole: Solution) -> Solution:
    """With one graph that asks for all its parts, if that gives the same answers."""
    graphs = [(part.graph, part.values) for part in whole.parts if part.graph]
    try:
        is_complete = len(graphs) == len(whole.parts)
        shared = solve_graph(merge_graphs(whole.question, graphs)) if is_complete else None
    except NeurosymError:
        return whole
    # Irrational roots are rounded, so their last digits may differ.
    if (
        shared is None
        or shared.answer is None
        or (whole.is_exact and shared.answer != whole.answer)
    ):
        return whole
    return with_working(whole, shared, *whole.parts)


def built_on(later: Solution, earlier: Solution, reference: Span) -> Solution:
    """`later` with the steps of `earlier` in place of the number that stands at `reference`."""
    if later.graph is None or earlier.graph is None or later.answer is None:
        return later
    whole, values = QuantityGraph(later.question), dict[str, Value]()
    first = _Merger(whole, values, earlier.graph, earlier.values).merge()
    second = _Merger(whole, values, later.graph, later.values)
    for name, quantity in later.graph.quantities.items():
        if quantity.span == reference and quantity.value == earlier.answer:
            second.names[name] = first[str(earlier.graph.asked)]
    whole.ask(second.merge()[str(later.graph.asked)])
    result = solve_graph(whole)
    return with_working(later, result, earlier, later) if result.answer == later.answer else later


def with_working(solution: Solution, solved: Solution, *sources: Solution) -> Solution:
    """With the graph and steps of `solved`. A step that `sources` have too keeps its wording."""

    def key(step: Step, of: Solution) -> object:
        values = tuple(map(of.values.get, step.node.names))
        return id(step) if step.together else (step.node.label, values, step.value)

    worded = {key(step, source): step.arithmetic for source in sources for step in source.steps}
    steps = (
        replace(step, arithmetic=worded.get(key(step, solved), step.arithmetic))
        for step in solved.steps
    )
    return replace(solution, graph=solved.graph, values=solved.values, steps=tuple(steps))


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
            if name in self.names:
                continue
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
