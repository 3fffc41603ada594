"""Writes down the arithmetic of each step."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from neurosym.compiler.relations import Relation
from neurosym.ir.nodes import INFIX, Node
from neurosym.ir.operators import OPERATORS
from neurosym.ir.statements import Statements, call_term, value_term
from neurosym.ir.values import Value, format_readable
from neurosym.solvers.knowledge import Knowledge
from neurosym.solvers.solution import Step

_MAX_ITEMS_SHOWN = 12
_MAX_EQUATIONS_SHOWN = 12


def trace(knowledge: Knowledge) -> tuple[Step, ...]:
    """One step for each quantity that was worked out, in solving order."""
    graph, values = knowledge.graph, knowledge.values
    known = {name: value for name, value in values.items() if name not in knowledge.causes}
    steps = []
    system: tuple[Relation, ...] = ()
    nodes: tuple[Node, ...] = ()
    for name, causes in knowledge.causes.items():
        value = values[name]
        if name in knowledge.direct:
            steps.append(Step(causes[0].node, name, value, _arithmetic(causes[0], name, values)))
        else:
            if causes is not system:
                system = causes
                nodes = tuple(r.node for r in sorted(causes, key=lambda r: r.position))
                mentioning = {name: node for node in reversed(nodes) for name in node.names}
                statements = Statements(graph, known, nodes)
                unknowns = {name: statements.term(name).text for name in mentioning}
                lines = statements.covering(nodes)
                equations = "; ".join(lines[:_MAX_EQUATIONS_SHOWN])
                equations += "; …" * (len(lines) > _MAX_EQUATIONS_SHOWN)
            node = mentioning.get(name, nodes[0])
            arithmetic = f"{equations} ⇒ {unknowns.get(name, name)} = {show(value)}"
            steps.append(Step(node, name, value, arithmetic, nodes))
        known[name] = value
    return tuple(steps)


def show(value: Value) -> str:
    """A value for reading: a decimal where one is exact, and a long list cut short."""
    if isinstance(value, tuple) and len(value) > _MAX_ITEMS_SHOWN:
        head = ", ".join(map(format_readable, value[: _MAX_ITEMS_SHOWN // 2]))
        return f"[{head}, …, {format_readable(value[-1])}] ({len(value)} items)"
    return format_readable(value)


def _root_of(radicand: str, degree: Value) -> str:
    if kind := {"2": "square", "3": "cube"}.get(str(degree)):
        return f"the {kind} root of {radicand}"
    return f"the number that gives {radicand} when raised to the power {show(degree)}"


def _arithmetic(relation: Relation, name: str, values: Mapping[str, Value]) -> str:
    result = show(values[name])
    if relation.op in ("=", "list"):
        return result
    if relation.is_call and relation.op not in INFIX:
        operands = [show(values[operand]) for operand in relation.right]
        return f"{OPERATORS[relation.op].describe(operands)} = {result}"
    if relation.op == "pow" and name == relation.right[0]:
        return f"{_root_of(show(values[relation.left]), values[relation.right[1]])} = {result}"
    if relation.op == "pow" and name != relation.left:
        base, power = show(values[relation.right[0]]), show(values[relation.left])
        return f"the power of {base} that gives {power} = {result}"
    terms = [value_term(values[other]) for other in relation.right if other != name]
    if name == relation.left:
        worked = call_term(relation.op, terms, school=True)
    else:
        undo = "sub" if relation.op == "add" else "div"
        worked = call_term(undo, [value_term(values[relation.left]), *terms], school=True)
        if (degree := relation.right.count(name)) > 1:
            radicand = f"({worked.text})" if terms else worked.text
            return f"{_root_of(radicand, Fraction(degree))} = {result}"
    return result if worked.text == result else f"{worked.text} = {result}"
