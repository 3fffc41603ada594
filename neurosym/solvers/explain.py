"""Tells a solution in plain words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from neurosym.compiler.tree.reader import looks_like_operator
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import INFIX, Node, OperatorNode, SchemaNode
from neurosym.ir.notation.statements import Statements, is_intermediate
from neurosym.ir.values import format_value
from neurosym.solvers.algebra import Algebra, in_letters
from neurosym.solvers.exact.steps import show
from neurosym.solvers.sentences import Sentences
from neurosym.solvers.solution import Solution, Status, Step


@dataclass(frozen=True)
class ToldStep:
    """A numbered step: what is done and the arithmetic, then the clauses that it draws on."""

    number: int
    nodes: tuple[Node, ...]
    lines: list[str]


def explain(solution: Solution) -> str:
    """Numbered steps, then the answer or the reason that there is none.

    >>> from neurosym.solvers.exact.graph_solver import solve_graph
    >>> print(solve_graph("Change.Decrease(start=12, delta=3, result=left); ask left").explain())
    1. Start with 12 and take away 3, to find left: 12 − 3 = 9  [Change.Decrease]
    Answer: 9
    """
    lines = []
    for step in told_steps(solution):
        first, *rest = step.lines
        lines += [f"{step.number}. {first}", *(f"   {line}" for line in rest)]
    return "\n".join([*lines, *_conclusion(solution)])


def told_steps(solution: Solution) -> list[ToldStep]:
    if (graph := solution.graph) is None:
        return []
    teller = _Teller(solution, graph)
    told: list[ToldStep] = []
    for step in _worth_telling(solution, graph):
        if not (told and step.together is told[-1].nodes):
            told.append(ToldStep(len(told) + 1, step.together or (step.node,), teller.tell(step)))
        elif not is_intermediate(step.quantity):
            told[-1].lines.append(teller.also(step))
    return told


def _worth_telling(solution: Solution, graph: QuantityGraph) -> list[Step]:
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


class _Teller:
    def __init__(self, solution: Solution, graph: QuantityGraph) -> None:
        self.graph, self.statements = graph, Statements(graph, {})
        self.sentences = Sentences(graph, solution.values)
        self.clauses = solution.parse.clauses if solution.parse else ()
        self.known = {n: q.value for n, q in graph.quantities.items() if q.value is not None}
        self.algebra: Algebra | None = None
        self.last_quoted = ""

    def tell(self, step: Step) -> list[str]:
        name, node = step.quantity, step.node
        quoted = self._quoted(step.together or (node,))
        self.algebra = (
            in_letters(step.together, self.known, self.graph.asked) if self.clauses else None
        )
        self.known[name] = step.value
        worked = step.arithmetic
        if self.graph.quantities[name].unit:
            worked = worked.removesuffix(show(step.value)) + self.sentences.amount(name)
        if step.together:
            senses = dict.fromkeys(node.label for node in step.together if node.kind == "schema")
            beside = f"  [{', '.join(senses)}]" if senses else ""
            if self.algebra is None:
                return [f"Solve these facts together.{beside}", *quoted, worked]
            called = (f"{self._called(n)} {letter}" for n, letter in self.algebra.letters.items())
            equations = " and ".join(self.algebra.equations)
            return [
                f"Call {' and '.join(called)}. Then {equations}.{beside}",
                *quoted,
                self.also(step, "So"),
            ]
        if isinstance(node, SchemaNode):
            # A written graph's names are its author's, and say more than its bare numbers do.
            is_named = not self.clauses and not is_intermediate(name)
            sentence = self.sentences.tell(node, name) + f", to find {name}" * is_named
            return [f"{sentence}: {worked}  [{node.sense}]", *quoted]
        is_result = isinstance(node, OperatorNode) and node.result == name
        if is_result and (is_intermediate(name) or self.clauses):
            is_sum = node.label in INFIX
            return [f"Work out {worked}" if is_sum else worked[0].upper() + worked[1:], *quoted]
        return [f"Find {self.statements.term(name).text}: {worked}", *quoted]

    def also(self, step: Step, opening: str = "and") -> str:
        """A value found by the facts last told."""
        self.known[step.quantity] = step.value
        if self.algebra is None:
            return f"{opening} {step.quantity} = {show(step.value)}"
        term = self.algebra.terms[step.quantity]
        return f"{opening} {term} = {self.sentences.amount(step.quantity)}"

    def _called(self, name: str) -> str:
        quantity = self.graph.quantities[name]
        if not quantity.item:
            return "the unknown amount" if quantity.unit else "the unknown number"
        if quantity.owner:
            return f"{quantity.owner}'s {quantity.item}"
        return f"the unknown number of {quantity.item}"

    def _quoted(self, nodes: Sequence[Node]) -> list[str]:
        """The clauses that give the step's numbers, or else the one that states it."""
        spans = [self.graph.quantities[name].span for node in nodes for name in node.names]
        starts = [span[0] for span in spans if span]
        used = [c.text for c in self.clauses if any(c.start <= at < c.end for at in starts)]
        stating = dict.fromkeys(filter(None, map(self.graph.clause_text, nodes)))
        told = [clause for clause in used or stating if not looks_like_operator(clause)]
        quoted = " and ".join(f"“{' '.join(c.split()).removeprefix('and ')}”" for c in told)
        is_new, self.last_quoted = quoted != self.last_quoted, quoted
        return [f"From {quoted}"] if told and is_new else []


def _conclusion(solution: Solution) -> list[str]:
    if solution.answer is None:
        return [f"No answer ({solution.status}): {solution.reason or 'no reason was given'}"]
    exact, readable = format_value(solution.answer), show(solution.answer)
    if solution.written or solution.parts or solution.unit:
        answer = str(solution.display)
    elif readable == exact or isinstance(solution.answer, tuple) or not solution.is_exact:
        answer = readable if solution.is_exact else f"about {readable}"
    else:
        answer = f"{readable} (= {exact})"
    lines = [f"Answer: ({solution.choice}) {answer}" if solution.choice else f"Answer: {answer}"]
    if solution.source == "llm":
        lines.append("A language model gave this answer.")
    if solution.status == Status.UNCERTAIN:
        lines.append("This is uncertain" + (f": {solution.reason}" if solution.reason else "."))
    return lines
