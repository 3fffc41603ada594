"""Writes down the arithmetic of each step."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from neurosym.compiler.constraints import Constraint
from neurosym.ir.nodes import INFIX, Node
from neurosym.ir.notation.statements import Statements, call_term, value_term
from neurosym.ir.operators.table import OPERATORS
from neurosym.ir.schemas import Domain
from neurosym.ir.values import MAX_DECIMALS, Value, approximate, format_readable
from neurosym.solvers.exact.knowledge import Knowledge
from neurosym.solvers.solution import Step

_MAX_ITEMS_SHOWN = 12
_MAX_EQUATIONS_SHOWN = 12


def trace(knowledge: Knowledge) -> tuple[Step, ...]:
    """One step for each quantity that was worked out, in solving order."""
    graph, values = knowledge.graph, knowledge.values
    if not knowledge.is_exact:
        values = {name: _shortened(value) for name, value in values.items()}
    known = {name: value for name, value in values.items() if name not in knowledge.causes}
    steps = []
    system: tuple[Constraint, ...] = ()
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
                # Where linear elimination was not enough, a domain may be what decides.
                if name in knowledge.searched:
                    equations += _domains(knowledge, [n for n in mentioning if n not in known])
            node = mentioning.get(name, nodes[0])
            arithmetic = f"{equations} ⇒ {unknowns.get(name, name)} = {show(value)}"
            steps.append(Step(node, name, value, arithmetic, nodes))
        known[name] = value
    return tuple(steps)


def _domains(knowledge: Knowledge, names: list[str]) -> str:
    quantities = (q for q in knowledge.graph.quantities.values() if q.name in names)
    limited = [q for q in quantities if q.domain is not Domain.REAL][:_MAX_EQUATIONS_SHOWN]
    return "".join(f"; {q.name} is {q.domain.wording}" for q in limited)


def _shortened(value: Value) -> Value:
    """The 40 digits of an irrational root are too many to read."""
    is_long = isinstance(value, Fraction) and value.denominator > 10**MAX_DECIMALS
    return approximate(value) if is_long else value  # type: ignore[arg-type]


def show(value: Value) -> str:
    """A value for reading: a decimal where one is exact, and a long list cut short."""
    if isinstance(value, tuple) and len(value) > _MAX_ITEMS_SHOWN:
        head = ", ".join(map(format_readable, value[: _MAX_ITEMS_SHOWN // 2]))
        return f"[{head}, …, {format_readable(value[-1])}] ({len(value)} items)"
    return format_readable(value)


def _comparisons(triples: Value) -> str:
    items = list(map(show, triples)) if isinstance(triples, tuple) else []
    facts = zip(items[::3], items[2::3], items[1::3], strict=True)
    return ", ".join(map(" ".join, facts)) or "no comparisons"


def _root_of(radicand: str, degree: Value) -> str:
    if kind := {"2": "square", "3": "cube"}.get(str(degree)):
        return f"the {kind} root of {radicand}"
    return f"the number that gives {radicand} when raised to the power {show(degree)}"


def _arithmetic(constraint: Constraint, name: str, values: Mapping[str, Value]) -> str:
    result = show(values[name])
    if constraint.op in ("=", "list"):
        return result
    if constraint.is_call and constraint.op not in INFIX:
        operands = [show(values[operand]) for operand in constraint.right]
        if constraint.op == "list_cond_max_min":
            operands[1] = _comparisons(values[constraint.right[1]])
        return f"{OPERATORS[constraint.op].describe(operands)} is {result}"
    if constraint.op == "pow" and name == constraint.right[0]:
        return f"{_root_of(show(values[constraint.left]), values[constraint.right[1]])} is {result}"
    if constraint.op == "pow" and name != constraint.left:
        base, power = show(values[constraint.right[0]]), show(values[constraint.left])
        return f"the power of {base} that gives {power} is {result}"
    terms = [value_term(values[other]) for other in constraint.right if other != name]
    if name == constraint.left:
        worked = call_term(constraint.op, terms, school=True)
    else:
        undo = "sub" if constraint.op == "add" else "div"
        worked = call_term(undo, [value_term(values[constraint.left]), *terms], school=True)
        if (degree := constraint.right.count(name)) > 1:
            radicand = f"({worked.text})" if terms else worked.text
            return f"{_root_of(radicand, Fraction(degree))} is {result}"
    return result if worked.text == result else f"{worked.text} = {result}"
