"""Tells a solution in plain words."""

from __future__ import annotations

from neurosym.compiler.tree.reader import looks_like_operator
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import INFIX, ComparisonNode, Node, OperatorNode
from neurosym.ir.notation.statements import Statements, is_intermediate
from neurosym.ir.schemas import SCHEMAS
from neurosym.ir.values import format_value
from neurosym.solvers.exact.steps import show
from neurosym.solvers.solution import Solution, Status, Step


def explain(solution: Solution) -> str:
    """Numbered steps, then the answer or the reason that there is none.

    >>> from neurosym.solvers.exact.graph_solver import solve_graph
    >>> print(solve_graph("Change.Decrease(start=12, delta=3, result=left); ask left").explain())
    1. Change.Decrease: an amount goes down (start − delta = result).
       Find the result, left: 12 − 3 = 9
    Answer: 9
    """
    lines = []
    if (graph := solution.graph) is not None:
        statements = Statements(graph, {})
        previous: tuple[Node, ...] = ()
        number = 0
        for step in worth_telling(solution, graph):
            if step.together and step.together is previous:
                if not is_intermediate(step.quantity):
                    lines.append(f"   and {step.quantity} = {show(step.value)}")
                continue
            previous, number = step.together, number + 1
            first, *rest = tell_step(step, graph, statements)
            lines += [f"{number}. {first}", *(f"   {line}" for line in rest)]
    return "\n".join([*lines, *_conclusion(solution)])


def worth_telling(solution: Solution, graph: QuantityGraph) -> list[Step]:
    """The steps that the answer rests on, less those that only write out a list."""
    needed = {graph.asked}
    kept = []
    counted: tuple[Node, ...] = ()
    for step in reversed(solution.steps):
        if solution.answer is None or step.quantity in needed:
            if (nodes := step.together or (step.node,)) is not counted:
                needed.update(name for node in nodes for name in node.names)
                counted = nodes
            if step.node.label != "list" or step.together:
                kept.append(step)
    return kept[::-1]


def tell_step(step: Step, graph: QuantityGraph, statements: Statements) -> list[str]:
    clauses = dict.fromkeys(graph.clause_text(node) for node in step.together or (step.node,))
    told = [clause for clause in clauses if clause and not looks_like_operator(clause)]
    quoted = [f"From “{' '.join(clause.split())}”" for clause in told]
    name = step.quantity
    unit = f" {graph.quantities[name].unit}" if graph.quantities[name].unit else ""
    if step.together:
        senses = dict.fromkeys(node.label for node in step.together if node.kind == "schema")
        heading = "Solve these facts together" + (f" ({', '.join(senses)})." if senses else ".")
        return [heading, *quoted, step.arithmetic + unit]
    node = step.node
    if isinstance(node, OperatorNode | ComparisonNode):
        subject = name
        if is_intermediate(name):
            is_result = isinstance(node, OperatorNode) and node.result == name
            subject = "" if is_result else statements.term(name).text
        found = f"Find {subject}: " if subject else "Work out "
        if not subject and isinstance(node, OperatorNode) and node.op not in INFIX:
            return [step.arithmetic[0].upper() + step.arithmetic[1:] + unit, *quoted]
        return [found + step.arithmetic + unit, *quoted]
    schema = SCHEMAS[node.sense]
    role = next(role for role, filler in node.edges if filler == name)
    subject = f"the missing {role[:-1]}" if role == schema.many else f"the {role}"
    subject += " amount" * (role in ("larger", "smaller", "compared", "current"))
    subject += "" if is_intermediate(name) or name == role else f", {name}"
    heading = f"{node.sense}: {schema.meaning} ({schema.equation})."
    return [heading, *quoted, f"Find {subject}: {step.arithmetic}{unit}"]


def _conclusion(solution: Solution) -> list[str]:
    if solution.answer is None:
        return [f"No answer ({solution.status}): {solution.reason or 'no reason was given'}"]
    exact, readable = format_value(solution.answer), show(solution.answer)
    is_same = readable == exact or isinstance(solution.answer, tuple)
    lines = [f"Answer: {exact}" if is_same else f"Answer: {readable} (= {exact})"]
    if not solution.is_exact:
        lines = [f"Answer: about {readable}"]
    if solution.source == "llm":
        lines.append("A language model gave this answer.")
    if solution.status == Status.UNCERTAIN:
        lines.append("This is uncertain" + (f": {solution.reason}" if solution.reason else "."))
    return lines
