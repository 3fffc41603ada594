"""The quantity graph: quantities, and the schema, operator and comparison nodes that join them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from neurosym.errors import NeurosymError
from neurosym.ir.nodes import (
    COMPARISONS,
    ComparisonNode,
    Node,
    OperatorNode,
    Quantity,
    SchemaNode,
    Span,
)
from neurosym.ir.operators.table import OPERATORS
from neurosym.ir.schemas import SCHEMAS, Domain, Sense
from neurosym.ir.values import as_value, format_literal

if TYPE_CHECKING:
    import networkx
    import sympy
    import z3

__all__ = [
    "ComparisonNode",
    "Domain",
    "Node",
    "OperatorNode",
    "Quantity",
    "QuantityGraph",
    "SchemaNode",
]


class QuantityGraph:
    """Facts about quantities, and the one quantity that is asked for.

    `quantities` maps names to quantities and `nodes` lists what relates them; read them freely,
    and change them through the methods. A name that a node mentions first is a new unknown.
    `text` is the problem that spans and clauses index.

    >>> graph = QuantityGraph()
    >>> had = graph.add_quantity("had", 12)
    >>> _ = graph.add_schema(
    ...     Sense.DECREASE, {"start": had, "delta": graph.literal(3), "result": "left"}
    ... )
    >>> graph.ask("left")
    >>> print(graph.to_notation())
    had = 12
    Change.Decrease(start=had, delta=3, result=left)
    ask left
    """

    def __init__(self, text: str | None = None) -> None:
        self.text = text
        self.quantities: dict[str, Quantity] = {}
        self.nodes: list[Node] = []
        self.asked: str | None = None
        self._last_suffix: dict[str, int] = {}

    def add_quantity(
        self,
        name: str,
        value: object = None,
        *,
        domain: Domain = Domain.REAL,
        span: Span | None = None,
        unit: str | None = None,
        item: str | None = None,
        owner: str | None = None,
    ) -> str:
        """Add a named quantity, known if it has a value, and return its name."""
        if not (isinstance(name, str) and name.isidentifier()) or "·" in name:
            raise NeurosymError(
                f"{name!r} cannot name a quantity: use letters, digits and _, with no digit first"
                " (for a constant, use literal())"
            )
        if name in self.quantities:
            raise NeurosymError(f"the graph already has a quantity '{name}': pick another name")
        if type(domain) is not Domain:
            if domain not in tuple(Domain):
                raise NeurosymError(f"{domain!r} is not a domain: use one of {', '.join(Domain)}")
            domain = Domain(domain)
        exact = None if value is None else as_value(value)
        self.quantities[name] = Quantity(name, exact, domain, span, unit, item, owner)
        return name

    def literal(self, value: object) -> str:
        """The name of an unnamed constant. Equal constants are one node."""
        exact = as_value(value)
        name = format_literal(exact)
        if name not in self.quantities:
            self.quantities[name] = Quantity(name, exact)
        return name

    def fresh_name(self, stem: str = "_") -> str:
        """A name not yet in use: `stem`, or else `stem` and a number.

        The default gives `_1`, `_2`…, which the notation folds into the expression that uses them.
        """
        name = stem
        while name == "_" or name in self.quantities:
            suffix = self._last_suffix[stem] = self._last_suffix.get(stem, int(stem != "_")) + 1
            name = f"{stem}{suffix}"
        return name

    def give(self, name: str, value: object) -> None:
        """State a quantity's value. A second one is kept as an equality, which may clash."""
        quantity = self.quantities[self._mention(name)]
        if quantity.value is None:
            self.quantities[name] = replace(quantity, value=as_value(value))
        else:
            self.add_equality(name, self.literal(value))

    def restrict(self, name: str, domain: Domain) -> None:
        """Narrow the domain of a quantity."""
        quantity = self.quantities[self._mention(name)]
        if quantity.is_literal:
            raise NeurosymError(f"the constant {name} cannot have a domain: name it first")
        self.quantities[name] = replace(quantity, domain=quantity.domain.meet(domain))

    def describe(self, name: str, **meaning: Any) -> None:
        """Set a quantity's `owner`, `item` or `unit`."""
        self.quantities[name] = replace(self.quantities[self._mention(name)], **meaning)

    def add_schema(
        self,
        sense: Sense | str,
        roles: Mapping[str, str | Sequence[str]],
        *,
        clause: Span | None = None,
    ) -> SchemaNode:
        """Relate quantities by a schema. Every role is named; any may be unknown."""
        schema = SCHEMAS.get(sense)  # type: ignore[arg-type]
        if schema is None:
            raise NeurosymError(f"'{sense}' is not a schema: use one of {', '.join(SCHEMAS)}")
        if roles.keys() != set(schema.roles):
            raise NeurosymError(
                f"{sense} takes the roles {', '.join(schema.roles)};"
                f" got {', '.join(map(str, roles)) or 'none'}"
            )
        edges: list[tuple[str, str]] = []
        for role in schema.roles:
            filler = roles[role]
            if isinstance(filler, str) == (role == schema.many) or not filler:
                wanted = "a list of quantities" if role == schema.many else "one quantity"
                raise NeurosymError(f"the role '{role}' of {sense} takes {wanted}")
            for name in [filler] if isinstance(filler, str) else filler:
                edges.append((role, self._mention(name)))
        node = SchemaNode(schema.sense, tuple(edges), clause)
        self.nodes.append(node)
        return node

    def add_operator(
        self, op: str, operands: Sequence[str], result: str, *, clause: Span | None = None
    ) -> OperatorNode:
        """State that `result = op(*operands)`."""
        operator = OPERATORS.get(op)
        if operator is None:
            raise NeurosymError(f"'{op}' is not an operator: see docs/operators.md for the list")
        if not operator.variadic and len(operands) != len(operator.operands):
            raise NeurosymError(
                f"{op} takes {len(operator.operands)} operand(s), not {len(operands)}"
            )
        node = OperatorNode(op, tuple(map(self._mention, operands)), self._mention(result), clause)
        self.nodes.append(node)
        return node

    def add_comparison(
        self, op: str, left: str, right: str, *, clause: Span | None = None
    ) -> ComparisonNode:
        """State that `left op right`, where `op` is one of = != < <= > >=."""
        if op not in COMPARISONS:
            raise NeurosymError(f"'{op}' is not a comparison: use one of {' '.join(COMPARISONS)}")
        node = ComparisonNode(op, self._mention(left), self._mention(right), clause)
        self.nodes.append(node)
        return node

    def add_equality(self, a: str, b: str, *, clause: Span | None = None) -> ComparisonNode:
        return self.add_comparison("=", a, b, clause=clause)

    def ask(self, name: str) -> None:
        """Make `name` the quantity to solve for."""
        self.asked = self._mention(name)

    def _mention(self, name: str) -> str:
        if isinstance(name, str) and name in self.quantities:
            return name
        return self.add_quantity(name)

    def copy(self) -> QuantityGraph:
        graph = QuantityGraph(self.text)
        graph.quantities, graph.nodes = dict(self.quantities), list(self.nodes)
        graph.asked = self.asked
        return graph

    def with_values(self, values: Mapping[str, object]) -> QuantityGraph:
        """A new graph in which these quantities have these values; None makes one unknown.

        >>> import neurosym
        >>> graph = QuantityGraph.from_notation("had = 12; left = had - 3; ask left")
        >>> neurosym.solve_graph(graph.with_values({"had": 20})).answer
        Fraction(17, 1)
        """
        graph = self.copy()
        named = [name for name, quantity in self.quantities.items() if not quantity.is_literal]
        for name, value in values.items():
            if name not in named:
                raise NeurosymError(f"the graph has no quantity {name!r}, only {', '.join(named)}")
            exact = None if value is None else as_value(value)
            graph.quantities[name] = replace(graph.quantities[name], value=exact, span=None)
        return graph

    def schemas(self, kind: Sense | str | None = None) -> list[SchemaNode]:
        """The schema nodes: all, or those of a family ("Change") or a sense.

        >>> graph = QuantityGraph.from_notation("Decrease(start=12, delta=3, result=left)")
        >>> [node.sense for node in graph.schemas("Change")]
        [<Sense.DECREASE: 'Change.Decrease'>]
        """
        senses = [s for s in SCHEMAS if kind in (None, s, s.family, s.partition(".")[2])]
        if not senses:
            families = ", ".join(dict.fromkeys(sense.family for sense in SCHEMAS))
            raise NeurosymError(f"{kind!r} is no sense or family: use a Sense, or {families}")
        return [n for n in self.nodes if isinstance(n, SchemaNode) and n.sense in senses]

    def clause_text(self, node: Node) -> str | None:
        """The words that state a node, where the graph has its text."""
        if self.text is None or node.clause is None:
            return None
        return self.text[node.clause[0] : node.clause[1]]

    def to_networkx(self) -> networkx.MultiDiGraph:
        """The bipartite graph. Quantities go by name, and `nodes[i]` by `node_id(i)`.

        Every node has `kind`, `label`, `bipartite`, and the frozen object itself as `node`. Edges
        carry `role` and `position`. They run from a schema or comparison to each of its roles,
        from operands to their operator, and from an operator to its result.
        """
        from neurosym.ir.graph_networkx import write_networkx

        return write_networkx(self)

    @staticmethod
    def from_networkx(graph: networkx.DiGraph) -> QuantityGraph:
        """Read what `to_networkx` gives, edited or not. The `node` objects are ignored.

        >>> graph = QuantityGraph.from_notation("had = 12; left = had - 3; ask left").to_networkx()
        >>> graph.nodes["had"]["value"] = 20
        >>> print(QuantityGraph.from_networkx(graph))
        had = 20
        left = had - 3
        ask left
        """
        from neurosym.ir.graph_networkx import read_networkx

        return read_networkx(graph)

    @staticmethod
    def node_id(index: int) -> str:
        """The networkx key of `nodes[index]`, which no quantity can have."""
        return f"#{index}"

    # The formats are imported late because each of them imports this module.

    def to_sympy(self) -> list[sympy.Basic]:
        """The facts as sympy relations, with a plain `Symbol` for each named quantity.

        >>> import sympy
        >>> sympy.solve(QuantityGraph.from_notation("a + b = 32; a - b = 12; ask b").to_sympy())
        {a: 22, b: 10}
        """
        from neurosym.compiler.sympy_lowering import graph_to_sympy

        return graph_to_sympy(self)

    def to_z3(self) -> z3.Solver:
        """A solver that holds the facts. A quantity is `z3.Real(name)`, or `z3.Int` if whole.

        >>> import z3
        >>> solver = QuantityGraph.from_notation("a + b = 32; ask b").to_z3()
        >>> solver.add(z3.Real("a") == 30)
        >>> solver.check(), solver.model()[z3.Real("b")]
        (sat, 2)
        """
        from neurosym.compiler.z3.lowering import graph_to_z3

        return graph_to_z3(self)

    def to_notation(self) -> str:
        from neurosym.ir.notation.writer import write_notation

        return write_notation(self)

    @staticmethod
    def from_notation(notation: str) -> QuantityGraph:
        from neurosym.ir.notation.reader import read_notation

        return read_notation(notation)

    def to_json(self) -> str:
        """JSON text that also keeps the problem's text, spans and clauses."""
        from neurosym.ir.graph_json import write_json

        return write_json(self)

    @staticmethod
    def from_json(document: str | bytes | Mapping[str, Any]) -> QuantityGraph:
        """Read JSON text, or the object that it decodes to."""
        from neurosym.ir.graph_json import read_json

        return read_json(document)

    def __eq__(self, other: object) -> bool:
        """Graphs are equal when they make the same statements, in any order."""
        from neurosym.ir.notation.writer import list_statements

        if not isinstance(other, QuantityGraph):
            return NotImplemented
        return Counter(list_statements(self)) == Counter(list_statements(other))

    def __str__(self) -> str:
        return self.to_notation()

    def _repr_svg_(self) -> str | None:
        from neurosym.views.pages import notebook_svg

        return notebook_svg(self)

    def __repr__(self) -> str:
        return (
            f"<QuantityGraph: {len(self.quantities)} quantities, {len(self.nodes)} nodes,"
            f" asks {self.asked}>"
        )
