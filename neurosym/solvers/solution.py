"""What solving gives back."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Node, Span
from neurosym.ir.values import Value, format_readable, format_value, to_float

if TYPE_CHECKING:
    import networkx

    from neurosym.parsers.parse import Parse


class Status(StrEnum):
    SOLVED = "solved"
    UNCERTAIN = "uncertain"
    UNDERDETERMINED = "underdetermined"
    INCONSISTENT = "inconsistent"
    UNSUPPORTED = "unsupported"
    LIMIT = "limit"
    ERROR = "error"


@dataclass(frozen=True)
class Step:
    """One quantity found.

    Most steps follow from one `node` and the values before them. Where several nodes had to be
    solved at once, `together` lists them all, and `node` is one that mentions the quantity.
    """

    node: Node
    quantity: str
    value: Value
    arithmetic: str
    together: tuple[Node, ...] = ()

    @property
    def clause(self) -> Span | None:
        return self.node.clause


@dataclass(frozen=True)
class Solution:
    """The outcome of one problem. Only `solved` and `uncertain` have an answer.

    `values` holds every quantity found to be fixed, and `steps` how, in solving order. `missing`
    names quantities that would settle an underdetermined graph, and `clashing` holds the nodes
    of an inconsistent one that cannot all be true. `alternatives` are the runner-up readings.
    Where `source` is "llm", `agreed` says whether the parser's answer, if it had one, was the same.
    `is_exact` is false for an answer that rests on an irrational root, and so is rounded.

    `choice` is the letter or number of the option chosen, where the problem lists options. `parts`
    has a solution for each thing asked, where there are several; `answer` is then all of theirs.
    `written` is the answer in a form that its problem calls for, such as a clock time.

    >>> import neurosym
    >>> s = neurosym.solve("A comic costs £2.75 and a drink 85p. What do they cost together?")
    >>> s.answer, s.unit, s.display
    (Fraction(18, 5), 'pounds', '£3.60')
    >>> neurosym.solve("What is 2^3? (A) 6 (B) 8 (C) 9").choice
    'B'
    >>> [part.display for part in neurosym.solve("(a) What is 6 × 7? (b) What is 9 − 4?").parts]
    ['42', '5']
    """

    status: Status
    answer: Value | None = None
    question: str | None = None
    confidence: float | None = None
    source: str = "graph"
    graph: QuantityGraph | None = field(default=None, repr=False)
    reason: str | None = None
    values: dict[str, Value] = field(default_factory=dict, repr=False)
    steps: tuple[Step, ...] = field(default=(), repr=False)
    parse: Parse | None = field(default=None, repr=False)
    alternatives: tuple[Solution, ...] = field(default=(), repr=False)
    missing: tuple[str, ...] = field(default=(), repr=False)
    clashing: tuple[Node, ...] = field(default=(), repr=False)
    agreed: bool | None = field(default=None, repr=False)
    is_exact: bool = field(default=True, repr=False)
    choice: str | None = field(default=None, repr=False)
    parts: tuple[Solution, ...] = field(default=(), repr=False)
    written: str | None = field(default=None, repr=False)

    @property
    def unit(self) -> str | None:
        """What the answer counts or measures, in the problem's words."""
        if self.answer is None or self.graph is None or self.graph.asked is None:
            return None
        return self.graph.quantities[self.graph.asked].unit

    @property
    def display(self) -> str | None:
        """The answer as a person would write it."""
        if self.answer is None:
            return None
        if self.written:
            return self.written
        if self.parts:
            return "; ".join(part.display or "?" for part in self.parts)
        return " ".join(filter(None, (format_readable(self.answer), self.unit)))

    def to_dict(self) -> dict[str, Any]:
        """Plain data that `json.dumps` accepts.

        >>> import neurosym
        >>> record = neurosym.solve_graph("rope = 5/2 {unit: m}; ask rope").to_dict()
        >>> record["answer"], record["value"], record["display"]
        ('5/2', 2.5, '2.5 m')
        """
        write = format_value if self.is_exact else format_readable
        return {
            "question": self.question,
            "status": str(self.status),
            "answer": None if self.answer is None else write(self.answer),
            "value": to_float(self.answer),
            "unit": self.unit,
            "display": self.display,
            "choice": self.choice,
            "parts": [part.to_dict() for part in self.parts],
            "confidence": self.confidence,
            "source": self.source,
            "graph": None if self.graph is None else self.graph.to_notation(),
            "reason": self.reason,
            **({"agreed": self.agreed} if self.source == "llm" else {}),
        }

    def check(self, response: object) -> bool:
        """Whether a response gives the answer, in any equal form and with no wrong unit.

        >>> import neurosym
        >>> solution = neurosym.solve_graph("rope = 2.5 {unit: m}; ask rope")
        >>> [solution.check(response) for response in ("2 1/2", "250 cm", "2.5 kg")]
        [True, True, False]
        """
        from neurosym.solvers.responses import check

        return check(self, response)

    def to_networkx(self) -> networkx.DiGraph:
        """The calculation, as a DAG from the givens to the answer, with plain attributes.

        >>> import networkx, neurosym
        >>> flow = neurosym.solve_graph("had = 12; left = had - 3; ask left").to_networkx()
        >>> flow.nodes["left"]["value"], networkx.shortest_path(flow, "had", "left")
        (9.0, ['had', '#0', 'left'])
        """
        from neurosym.solvers.flow import calculation_flow

        return calculation_flow(self)

    def explain(self) -> str:
        """The steps in plain words, each with its arithmetic, sense and clauses."""
        from neurosym.solvers.explain import explain

        return explain(self)

    def _repr_html_(self) -> str:
        from neurosym.views.pages import notebook_html

        return notebook_html(self)
