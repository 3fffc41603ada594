"""The nodes of a quantity graph. Where in the text a node came from is left out of equality."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from neurosym.ir.schemas import SCHEMAS, Domain, Sense
from neurosym.ir.values import Value

Span = tuple[int, int]
MEANING = ("owner", "item", "unit")

COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
INFIX = {"add": "+", "sub": "-", "mul": "*", "div": "/", "pow": "^"}


@dataclass(frozen=True, slots=True)
class Quantity:
    """A value, known or not. `span` indexes the graph's text.

    >>> import neurosym
    >>> graph = neurosym.solve("Ana has 9 kg of flour and uses 2 kg. How much is left?").graph
    >>> first = next(iter(graph.quantities.values()))
    >>> first.owner, first.item, first.unit
    ('Ana', 'flour', 'kg')
    """

    name: str
    value: Value | None = None
    domain: Domain = Domain.REAL
    span: Span | None = field(default=None, compare=False)
    unit: str | None = field(default=None, compare=False)
    item: str | None = field(default=None, compare=False)
    owner: str | None = field(default=None, compare=False)

    @property
    def meaning(self) -> dict[str, str]:
        """Those of `owner`, `item` and `unit` that are known."""
        return {key: words for key in MEANING if (words := getattr(self, key))}

    @property
    def is_literal(self) -> bool:
        """An unnamed constant goes by its own text, such as `13/4`."""
        return not self.name.isidentifier()


@dataclass(frozen=True, slots=True)
class SchemaNode:
    """`edges` pairs each role with a quantity's name; a role that takes a list repeats."""

    kind: ClassVar[str] = "schema"
    sense: Sense
    edges: tuple[tuple[str, str], ...]
    clause: Span | None = field(default=None, compare=False)

    @property
    def label(self) -> str:
        return self.sense.value

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([name for _, name in self.edges])

    @property
    def roles(self) -> dict[str, str | tuple[str, ...]]:
        """The roles as `QuantityGraph.add_schema` takes them."""
        roles: dict[str, str | tuple[str, ...]] = dict(self.edges)
        if many := SCHEMAS[self.sense].many:
            roles[many] = tuple(name for role, name in self.edges if role == many)
        return roles

    @property
    def arithmetic(self) -> tuple[str, tuple[str, ...], str]:
        """The equation as (op, operands, result), where op is add, sub or mul."""
        schema, names = SCHEMAS[self.sense], self.names
        if schema.op == "add" and schema.total == schema.roles[0]:
            return "sub", names[:-1], names[-1]
        at = -1 if schema.many else schema.roles.index(schema.total)
        operands = list(names)
        total = operands.pop(at)
        return schema.op, tuple(operands), total


@dataclass(frozen=True, slots=True)
class OperatorNode:
    """`result = op(*operands)`."""

    kind: ClassVar[str] = "operator"
    op: str
    operands: tuple[str, ...]
    result: str
    clause: Span | None = field(default=None, compare=False)

    @property
    def label(self) -> str:
        return self.op

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.operands, self.result)

    @property
    def arithmetic(self) -> tuple[str, tuple[str, ...], str]:
        return self.op, self.operands, self.result

    @property
    def edges(self) -> tuple[tuple[str, str], ...]:
        return (*(("operand", name) for name in self.operands), ("result", self.result))


@dataclass(frozen=True, slots=True)
class ComparisonNode:
    """An equality or an inequality; `op` is a key of `COMPARISONS`."""

    kind: ClassVar[str] = "comparison"
    op: str
    left: str
    right: str
    clause: Span | None = field(default=None, compare=False)

    @property
    def label(self) -> str:
        return self.op

    @property
    def names(self) -> tuple[str, ...]:
        return (self.left, self.right)

    @property
    def edges(self) -> tuple[tuple[str, str], ...]:
        return (("left", self.left), ("right", self.right))


Node = SchemaNode | OperatorNode | ComparisonNode
