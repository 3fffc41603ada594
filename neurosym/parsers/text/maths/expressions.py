"""Written maths as a tree of the graph's own operators, and its exact value."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.budget import Budget
from neurosym.ir.nodes import COMPARISONS, Span
from neurosym.ir.operators.table import apply_operator
from neurosym.ir.values import Value

MAX_DEPTH = 120


@dataclass(frozen=True)
class Number:
    """`written` is how the steps show it, where it stands for such a thing as a clock time."""

    value: Fraction
    span: Span | None = field(default=None, compare=False)
    written: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Letter:
    """An unknown: a letter, or a blank, whose name is then no letter."""

    name: str
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Call:
    """`name` is what the graph calls its value, and `written` is as for a `Number`."""

    op: str
    operands: tuple[Expression, ...]
    span: Span | None = field(default=None, compare=False)
    depth: int = field(default=1, compare=False)
    name: str | None = field(default=None, compare=False)
    written: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Amount:
    """An expression with a unit, as the text spells it."""

    of: Expression
    unit: str
    span: Span | None = field(default=None, compare=False)


Expression = Number | Letter | Call | Amount


class Statement(NamedTuple):
    """`signs[i]` compares `sides[i]` with `sides[i + 1]`. A bare expression has no signs."""

    sides: tuple[Expression, ...]
    signs: tuple[str, ...]
    span: Span

    def pairs(self) -> Iterator[tuple[Expression, str, Expression]]:
        return zip(self.sides, self.signs, self.sides[1:], strict=False)

    @property
    def letters(self) -> list[str]:
        return letters_of(*self.sides)


def call(op: str, *operands: Expression | Fraction | int) -> Call:
    """`op(*operands)`, which spans all that its operands do."""
    nodes = tuple(Number(Fraction(x)) if isinstance(x, Fraction | int) else x for x in operands)
    inner = [node.of if isinstance(node, Amount) else node for node in nodes]
    depth = 1 + max((node.depth for node in inner if isinstance(node, Call)), default=0)
    if depth > MAX_DEPTH:
        raise LimitError(f"written maths may have at most {MAX_DEPTH} steps inside one another")
    spans = [node.span for node in nodes if node.span]
    span = (min(s[0] for s in spans), max(s[1] for s in spans)) if spans else None
    return Call(op, nodes, span, depth)


def negative(of: Expression) -> Expression:
    if isinstance(of, Amount):
        return Amount(negative(of.of), of.unit, of.span)
    return Number(-of.value, of.span) if isinstance(of, Number) else call("sub", 0, of)


def is_percent(node: Expression) -> bool:
    """Whether it was written with a percent sign: that 100 stands nowhere in the text."""
    if not isinstance(node, Call) or node.op != "div":
        return False
    return node.operands[1] == Number(Fraction(100)) and node.operands[1].span is None


def walk(*expressions: Expression) -> Iterator[Expression]:
    """Every node, in reading order."""
    waiting = list(expressions[::-1])
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Call):
            waiting += node.operands[::-1]
        elif isinstance(node, Amount):
            waiting.append(node.of)


def rebuilt(node: Expression, change: Callable[[Expression], Expression | None]) -> Expression:
    """With each outermost node that `change` gives something for replaced by that."""
    if (changed := change(node)) is not None or not isinstance(node, Call):
        return changed or node
    return replace(call(node.op, *(rebuilt(x, change) for x in node.operands)), span=node.span)


def letters_of(*expressions: Expression) -> list[str]:
    return list(dict.fromkeys(n.name for n in walk(*expressions) if isinstance(n, Letter)))


def evaluate(
    node: Expression, values: Mapping[str, Fraction] | None = None, budget: Budget | None = None
) -> Value:
    """Raises OperatorError where there is no value, and LimitError before too much work."""
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Letter) and values and node.name in values:
        return values[node.name]
    if not isinstance(node, Call) or node.op == "ratio":
        raise OperatorError("this is no plain number")
    budget = Budget() if budget is None else budget
    return apply_operator(node.op, [evaluate(x, values, budget) for x in node.operands], budget)


def number_of(node: Expression, values: Mapping[str, Fraction] | None = None) -> Fraction:
    value = evaluate(node, values)
    if not isinstance(value, Fraction):
        raise OperatorError("this is no plain number")
    return value


def holds(statement: Statement, values: Mapping[str, Fraction] | None = None) -> bool:
    return all(
        COMPARISONS[sign](number_of(left, values), number_of(right, values))
        for left, sign, right in statement.pairs()
    )
