"""Puts a graph's nodes into text, folding intermediate results back into nested expressions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from neurosym.ir.nodes import INFIX, ComparisonNode, Node, OperatorNode, SchemaNode
from neurosym.ir.schemas import SCHEMAS, Domain
from neurosym.ir.values import Value, format_literal, format_readable

if TYPE_CHECKING:
    from neurosym.ir.graph import QuantityGraph

MAX_NESTING = 50
_MAX_FOLDED_LENGTH = 200

_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)
_BINDING = {"add": _SUM, "sub": _SUM, "mul": _PRODUCT, "div": _PRODUCT, "pow": _POWER}
_SCHOOL_SIGNS = {**INFIX, "sub": "−", "mul": "×", "div": "÷"}
# An equation is always written with its sides in this order.
_NAME, _EXPRESSION, _CONSTANT = range(3)


class Term(NamedTuple):
    text: str
    binding: int = _ATOM
    side: int = _EXPRESSION


def is_intermediate(name: str) -> bool:
    """Whether a name is one of `_1`, `_2`…, which stand for parts of an expression."""
    return name.startswith("_") and name[1:].isdigit()


def value_term(value: Value) -> Term:
    if isinstance(value, tuple):
        return Term(f"[{', '.join(value_term(item).text for item in value)}]")
    if isinstance(value, str):
        return Term(format_literal(value), _ATOM, _CONSTANT)
    text = format_readable(value)
    return Term(text, _PRODUCT if "/" in text else _SIGNED if text[0] == "-" else _ATOM, _CONSTANT)


def call_term(op: str, operands: list[Term], school: bool = False) -> Term:
    """`op` applied to operands. `school` writes × and ÷, and brackets signs and fractions."""
    if op not in _BINDING:
        listed = ", ".join(operand.text for operand in operands)
        return Term(f"[{listed}]" if op == "list" else f"{op}({listed})")
    binding = _BINDING[op]
    texts = []
    for position, operand in enumerate(operands):
        if op == "pow":
            bare = operand.binding >= (_POWER if position else _ATOM)
        else:
            bare = operand.binding >= binding + bool(position)
        if school and operand.side == _CONSTANT and position and operand.text[0] == "-":
            bare = False
        texts.append(operand.text if bare else f"({operand.text})")
    return Term(f" {(_SCHOOL_SIGNS if school else INFIX)[op]} ".join(texts), binding)


class Statements:
    """The text of each node: notation, or with `values` school arithmetic that fills them in.

    `lines` maps the index of each node that stands by itself to its text. Any other node is
    folded into one of those. `nodes` confines the work to a part of the graph.
    """

    def __init__(
        self,
        graph: QuantityGraph,
        values: Mapping[str, Value] | None = None,
        nodes: Sequence[Node] | None = None,
    ) -> None:
        self._graph = graph
        self._nodes = graph.nodes if nodes is None else nodes
        self._values = values
        self._folded: dict[str, Term] = {}
        self._folded_into: dict[int, int] = {}
        self.lines: dict[int, str] = {}

        uses = Counter(name for node in self._nodes for name in node.names)
        uses[graph.asked or ""] += 1
        seen: set[str] = set()
        defined_at: dict[str, int] = {}
        for index, node in enumerate(self._nodes):
            for name in node.names:
                if name in defined_at:
                    self._folded_into[defined_at[name]] = index
            if isinstance(node, OperatorNode):
                seen.update(node.operands)
                term = self._call(node.op, node.operands)
                if uses[node.result] == 2 and node.result not in seen and self._folds(node, term):
                    self._folded[node.result] = term
                    defined_at[node.result] = index
                else:
                    self.lines[index] = self.equation(self.term(node.result), term)
            else:
                self.lines[index] = self._relation(node)
            seen.update(node.names)

    def term(self, name: str) -> Term:
        quantity = self._graph.quantities[name]
        if self._values is not None and name in self._values:
            return value_term(self._values[name])
        if quantity.is_literal and quantity.value is not None:
            return value_term(quantity.value)
        return self._folded.get(name) or Term(name, _ATOM, _NAME)

    def covering(self, nodes: tuple[Node, ...]) -> list[str]:
        """The statements that hold these nodes, each once, in the graph's order."""
        wanted = set(map(id, nodes))
        lines = {}
        for index, node in enumerate(self._nodes):
            if id(node) in wanted:
                while index in self._folded_into:
                    index = self._folded_into[index]
                lines[index] = self.lines.get(index) or self.term(self._graph.asked or "").text
        return [lines[index] for index in sorted(lines)]

    @staticmethod
    def equation(left: Term, right: Term) -> str:
        if left.side > right.side:
            left, right = right, left
        return f"{left.text} = {right.text}"

    def _folds(self, node: OperatorNode, term: Term) -> bool:
        quantity = self._graph.quantities[node.result]
        return (
            is_intermediate(quantity.name)
            and quantity.value is None
            and quantity.domain is Domain.REAL
            and len(term.text) <= _MAX_FOLDED_LENGTH
            and sum(map(term.text.count, "([^")) < MAX_NESTING // 2
        )

    def _call(self, op: str, names: tuple[str, ...]) -> Term:
        return call_term(op, [self.term(name) for name in names], self._values is not None)

    def _relation(self, node: SchemaNode | ComparisonNode) -> str:
        if isinstance(node, ComparisonNode):
            left, right = self.term(node.left), self.term(node.right)
            if node.op == "=":
                return self.equation(left, right)
            return f"{left.text} {node.op} {right.text}"
        if self._values is not None:
            op, operands, result = node.arithmetic
            return f"{self._call(op, operands).text} = {self.term(result).text}"
        many = SCHEMAS[node.sense].many
        fillers = (
            (role, self._call("list", tuple(filler)) if role == many else self.term(str(filler)))
            for role, filler in node.roles.items()
        )
        return f"{node.sense}({', '.join(f'{role}={term.text}' for role, term in fillers)})"
