"""The first lowering: every node becomes a sum, a product, a comparison or a one-way call."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import COMPARISONS, ComparisonNode, Node
from neurosym.ir.values import Value

MAX_EXPONENT = 64
ROUNDINGS = ("ceil", "floor", "round")


@dataclass(slots=True, eq=False)
class Constraint:
    """`left = op(*right)`, or `left op right[0]` where `op` is a comparison.

    Subtraction and division are stated as the `add` and `mul` that undo them, so `a / b = c` is
    `a = c × b` with `b` as its `divisor`, which may not be zero.
    """

    op: str
    left: str
    right: tuple[str, ...]
    node: Node
    position: int
    divisor: str | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.left, *self.right)

    @property
    def is_call(self) -> bool:
        return self.op not in ("add", "mul") and self.op not in COMPARISONS

    @property
    def is_equation(self) -> bool:
        return self.op in ("add", "mul", "=")

    def is_numeric(self, values: Mapping[str, Value]) -> bool:
        """Whether nothing known of it is a label or a list."""
        return not any(isinstance(values.get(name), str | tuple) for name in self.names)

    def is_linear(self, values: Mapping[str, Value]) -> bool:
        if self.is_call or not self.is_numeric(values):
            return False
        factors = [values.get(name) for name in self.right] if self.op == "mul" else []
        return factors.count(None) <= 1 or 0 in factors

    def two_unknown_factors(self, values: Mapping[str, Value]) -> list[str] | None:
        """The factors, which may be the same, if it multiplies just two unknowns together."""
        factors = [name for name in self.right if name not in values]
        if self.op == "pow" and values.get(self.right[1]) == 2:
            factors *= 2
        elif self.op != "mul":
            return None
        return factors if len(factors) == 2 and self.is_numeric(values) else None

    def degree(self, values: Mapping[str, Value]) -> int:
        """Its degree as a polynomial in the unknowns, for those that are one."""
        if self.op == "mul":
            return max(1, sum(name not in values for name in self.right))
        exponent = values.get(self.right[1]) if self.op == "pow" else None
        if isinstance(exponent, Fraction):
            return max(abs(exponent.numerator), exponent.denominator)
        return 1


def lower(graph: QuantityGraph) -> list[Constraint]:
    return [_lower_node(node, position) for position, node in enumerate(graph.nodes)]


def given_values(graph: QuantityGraph) -> dict[str, Value]:
    quantities = graph.quantities.values()
    return {quantity.name: quantity.value for quantity in quantities if quantity.value is not None}


def _lower_node(node: Node, position: int) -> Constraint:
    if isinstance(node, ComparisonNode):
        return Constraint(node.op, node.left, (node.right,), node, position)
    op, operands, result = node.arithmetic
    if op == "sub":
        return Constraint("add", operands[0], (result, operands[1]), node, position)
    if op == "div":
        return Constraint(
            "mul", operands[0], (result, operands[1]), node, position, divisor=operands[1]
        )
    return Constraint(op, result, operands, node, position)
