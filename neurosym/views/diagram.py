"""What the drawing of a solution holds: boxes, arrows and frames, with no positions yet."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from neurosym.errors import LimitError
from neurosym.ir.columns import shortened, width
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import INFIX, ComparisonNode, Node, OperatorNode, SchemaNode
from neurosym.ir.notation.statements import Term, call_term, is_intermediate
from neurosym.solvers.explain import ToldStep
from neurosym.solvers.sentences import Sentences
from neurosym.solvers.solution import Solution
from neurosym.views.flow import solving_order
from neurosym.views.wording import meaning_words, value_words

MAX_ARROWS = 150
# Graphviz cannot be interrupted, and its time climbs steeply with the rows that arrows pass.
_MAX_ROWS_PASSED = 300
_LONGEST_LINE = 28
_LONGEST_DESCRIPTION = 400
_OPERAND_NAMES = {
    "add": ("term", "term"),
    "sub": ("from", "take"),
    "mul": ("factor", "factor"),
    "pow": ("base", "exponent"),
} | dict.fromkeys(("div", "fdiv", "mod"), ("dividend", "divisor"))


@dataclass(frozen=True)
class Box:
    """`links` are the keys that it shares with its words and its step; `kind` is one of KINDS."""

    kind: str
    title: str
    caption: str
    links: str
    description: str
    flag: str = ""
    step: int | None = None
    is_faulty: bool = False
    meaning: str = ""


@dataclass(frozen=True)
class Arrow:
    """`source` and `target` index the boxes."""

    source: int
    target: int
    label: str
    links: str


@dataclass
class Diagram:
    """`frames` gives, under its label, the boxes of each set of facts solved together."""

    boxes: list[Box] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    frames: dict[str, list[int]] = field(default_factory=dict)


class Keys:
    """Names for the parts of a graph that hold none of the user's text."""

    def __init__(self, graph: QuantityGraph) -> None:
        self.quantity = {name: f"q{number}" for number, name in enumerate(graph.quantities)}
        self._nodes = {id(node): f"n{number}" for number, node in enumerate(graph.nodes)}

    def node(self, node: Node) -> str:
        return self._nodes[id(node)]


def kind_of(node: Node) -> str:
    return node.sense.family.lower() if isinstance(node, SchemaNode) else node.kind


def make_diagram(solution: Solution, graph: QuantityGraph, steps: list[ToldStep]) -> Diagram:
    if max(len(graph.quantities), sum(len(node.edges) for node in graph.nodes)) > MAX_ARROWS:
        raise _refusal(f"has more than {MAX_ARROWS} edges or quantities, too many")
    diagram = _Drafter(solution, graph, steps).draft()
    if _rows_passed(diagram) > _MAX_ROWS_PASSED:
        raise _refusal("is too tangled")
    return diagram


def _refusal(why: str) -> LimitError:
    remedy = "`neurosym compile --to graphml` writes it for a tool such as Gephi"
    return LimitError(f"the graph {why} to draw; {remedy}")


def _rows_passed(diagram: Diagram) -> int:
    """At most what Graphviz will need. Arrows are in order, each after those into its source."""
    rows = [0] * len(diagram.boxes)
    targets = defaultdict(list)
    for arrow in diagram.arrows:
        rows[arrow.target] = max(rows[arrow.target], rows[arrow.source] + 1)
        targets[arrow.source].append(arrow.target)
    for source in sorted(targets, key=rows.__getitem__, reverse=True):
        rows[source] = min(rows[target] for target in targets[source]) - 1
    return sum(rows[arrow.target] - rows[arrow.source] - 1 for arrow in diagram.arrows)


class _Drafter:
    def __init__(self, solution: Solution, graph: QuantityGraph, steps: list[ToldStep]) -> None:
        self.solution, self.graph, self.keys = solution, graph, Keys(graph)
        self.steps = {id(node): step for step in reversed(steps) for node in step.nodes}
        self.worked = {id(s.node): s.arithmetic for s in solution.steps if not s.together}
        self.values = {n: q.value for n, q in graph.quantities.items() if q.value is not None}
        self.values |= solution.values
        # The graph of a solution with parts may ask for only one of them.
        is_one_part = bool(solution.parts) and graph.asked in self.values
        if graph.asked is not None and solution.answer is not None and not is_one_part:
            self.values[graph.asked] = solution.answer
        self.sentences = Sentences(graph, self.values)
        first = next((n for n, step in enumerate(solution.steps) if step.together), 0)
        self.late_found = {step.quantity for step in solution.steps[first:]}
        self.diagram = Diagram()
        self.drawn: dict[str, int] = {}

    def draft(self) -> Diagram:
        for node, found in solving_order(self.solution, self.graph):
            self._add_node(node, found)
        for name, quantity in self.graph.quantities.items():
            if name not in self.drawn and (not quantity.is_literal or name == self.graph.asked):
                self._quantity(name)
        return self.diagram

    def _add_node(self, node: Node, found: str | None) -> None:
        boxes, key = self.diagram.boxes, self.keys.node(node)
        first_new = len(boxes)
        roles = list(zip(_role_names(node), node.names, strict=True))
        sources = [(role, name, self._quantity(name)) for role, name in roles if name != found]
        here = len(boxes)
        boxes.append(self._node_box(node))
        for role, name, source in sources:
            links = f"{key} {self.keys.quantity[name]}"
            self.diagram.arrows.append(Arrow(source, here, role, links))
        for role, name in roles:
            if name == found:
                links = f"{key} {self.keys.quantity[name]}"
                self.diagram.arrows.append(Arrow(here, self._quantity(name, key), role, links))
        if (step := self.steps.get(id(node))) and len(step.nodes) > 1:
            frame = self.diagram.frames.setdefault(f"Step {step.number}: solved together", [])
            frame.extend(range(first_new, len(boxes)))

    def _node_box(self, node: Node) -> Box:
        step = self.steps.get(id(node))
        clashes = any(node is other for other in self.solution.clashing)
        title, caption = node.label, self._arithmetic(node)
        if isinstance(node, ComparisonNode):
            title, caption = "equal" if node.op == "=" else "condition", self._comparison(node)
        said = [f"Step {step.number}" if step else "", title, caption, "clashes" * clashes]
        if clause := self.graph.clause_text(node):
            said.append(f"from “{clause}”")
        return Box(
            kind_of(node),
            title,
            caption if width(caption) <= _LONGEST_LINE else "",
            self.keys.node(node),
            _cut(", ".join(filter(None, said)), _LONGEST_DESCRIPTION),
            "✕ clash" * clashes,
            step.number if step else None,
            clashes,
        )

    def _arithmetic(self, node: Node) -> str:
        if isinstance(node, ComparisonNode) or node.arithmetic[0] not in INFIX:
            return ""
        step = self.steps.get(id(node))
        is_in_system = step is not None and len(step.nodes) > 1
        if (worked := self.worked.get(id(node))) and self.solution.is_exact and not is_in_system:
            return worked
        # An equation reads best with its unknowns named, if they fit.
        unknowns = self.late_found if is_in_system else set(node.names) - set(self.values)
        named = self._equation(node, {name for name in unknowns if not is_intermediate(name)})
        return named if width(named) <= _LONGEST_LINE else self._equation(node, set())

    def _equation(self, node: SchemaNode | OperatorNode, by_name: set[str]) -> str:
        op, operands, result = node.arithmetic
        terms = [Term(name if name in by_name else self._operand(name)) for name in operands]
        total = result if result in by_name else self._shown(result)
        return f"{call_term(op, terms, school=True).text} = {total}"

    def _comparison(self, node: ComparisonNode) -> str:
        sign = {"!=": "≠", "<=": "≤", ">=": "≥"}.get(node.op, node.op)
        left, right = (_cut(self._shown(name), _LONGEST_LINE // 2 - 2) for name in node.names)
        return f"{left} {sign} {right}"

    def _operand(self, name: str) -> str:
        shown = self._shown(name)
        return f"({shown})" if "/" in shown or shown.startswith("-") else shown

    def _shown(self, name: str) -> str:
        if name not in self.values:
            return "?"
        return value_words(self.values[name], self.solution.is_exact)

    def _amount(self, name: str) -> str:
        unit = self.graph.quantities[name].unit
        is_answer = name == self.graph.asked and self.values.get(name) == self.solution.answer
        if is_answer and (self.solution.written or self.solution.parts) and self.solution.is_exact:
            return self.solution.display or "?"
        if unit and name in self.values and self.solution.is_exact:
            return self.sentences.amount(name)
        return " ".join(filter(None, (self._shown(name), unit)))

    def _quantity(self, name: str, found_by: str = "") -> int:
        quantity, is_asked = self.graph.quantities[name], name == self.graph.asked
        # A constant is drawn afresh at each use, which spares edges across the whole picture.
        if name in self.drawn and (is_asked or not quantity.is_literal):
            return self.drawn[name]
        is_missing = name in self.solution.missing
        kind = "derived" if name in self.values else "unknown"
        kind = "given" if quantity.value is not None else kind
        kind = "asked" if is_asked else "missing" if is_missing else kind
        flag = ", ".join(["asked"] * is_asked + ["missing"] * is_missing)
        caption = "" if quantity.is_literal or is_intermediate(name) else name
        amount = self._amount(name)
        meaning = [f"{key}: {words}" for key, words in quantity.meaning.items()]
        description = ", ".join(filter(None, (caption, amount, *meaning, flag or kind)))
        box = Box(
            kind,
            _cut(amount, _LONGEST_LINE),
            _cut(caption, _LONGEST_LINE),
            " ".join(filter(None, (self.keys.quantity[name], found_by, "ask" * is_asked))),
            _cut(description, _LONGEST_DESCRIPTION),
            flag,
            meaning=_cut(meaning_words(quantity), _LONGEST_LINE),
        )
        self.drawn[name] = len(self.diagram.boxes)
        self.diagram.boxes.append(box)
        return self.drawn[name]


def _role_names(node: Node) -> list[str]:
    if not isinstance(node, OperatorNode):
        return [role.removesuffix("s") for role, _ in node.edges]
    count = len(node.operands)
    numbered = [f"{'item' if node.op == 'list' else 'operand'} {n + 1}" for n in range(count)]
    named = _OPERAND_NAMES.get(node.op, ())
    return [*(named if len(named) == count else ["of"] if count == 1 else numbered), "result"]


def _cut(text: str, columns: int) -> str:
    return shortened(" ".join(text.split()), columns)
