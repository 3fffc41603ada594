"""Solves a quantity graph, and says why when it has no answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from neurosym.compiler.constraints import Constraint
from neurosym.errors import Clash, LimitError, NeurosymError, NoAnswer, OpenOrderError
from neurosym.ir.budget import DEFAULT_WORK, Budget
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Node
from neurosym.ir.notation.statements import Statements, is_intermediate
from neurosym.ir.operators.operands import brief
from neurosym.ir.operators.orderings import Ordering
from neurosym.ir.operators.table import OPERATORS
from neurosym.ir.schemas import Domain
from neurosym.ir.values import MAX_DECIMALS, approximate, check_answer_size
from neurosym.solvers.exact.decision import decide
from neurosym.solvers.exact.elimination import deduce
from neurosym.solvers.exact.knowledge import Finding, Knowledge
from neurosym.solvers.exact.steps import trace
from neurosym.solvers.solution import Solution, Status

BACKENDS = ("auto", "sympy", "z3", "tree")
MAX_NODES = 20_000
_MAX_LISTED = 8


def solve_graph(
    notation_or_graph: str | QuantityGraph, backend: str = "auto", *, work: int = DEFAULT_WORK
) -> Solution:
    """Find the asked quantity, and prove that it can take no other value.

    A graph that takes more than `work` units, of about a quarter of a microsecond, is a `limit`.

    >>> solve_graph("a + b = 32; a - b = 12; ask b").answer
    Fraction(10, 1)
    >>> solve_graph("a + b = 32; ask b").missing
    ('a',)
    """
    if backend not in BACKENDS:
        raise NeurosymError(f"there is no back end {backend!r}: use one of {', '.join(BACKENDS)}")
    graph = notation_or_graph
    try:
        if not isinstance(graph, QuantityGraph):
            graph = QuantityGraph.from_notation(graph)
    except LimitError as error:
        return Solution(Status.LIMIT, reason=str(error))
    if graph.asked is None:
        raise NeurosymError("the graph asks for nothing: add a line such as 'ask total'")
    if len(graph.nodes) > MAX_NODES:
        reason = f"the graph has more than {MAX_NODES:,} nodes"
        return Solution(Status.LIMIT, question=graph.text, graph=graph, reason=reason)
    if backend == "tree":
        from neurosym.solvers.exact.tree_solver import solve_by_tree

        return solve_by_tree(graph, work)
    return settle(Knowledge(graph, graph.asked, Budget(work)), backend)


def settle(
    knowledge: Knowledge,
    backend: str,
    word_clash: Callable[[Clash, tuple[Node, ...]], str | None] = lambda clash, nodes: None,
) -> Solution:
    """`word_clash` may give its own reason for a clash among these nodes."""
    try:
        for name, value in knowledge.values.items():
            knowledge.check_domain(name, value, ())
        plain = None if backend == "auto" else _deduced(knowledge.fork())
        knowledge.prefers_z3 = backend == "z3"
        finding = decide(knowledge, backend)
        if plain and plain.values == knowledge.values:
            knowledge = plain  # The same values, with steps that a person can follow.
        if finding.approximation is not None:
            return _approximately(knowledge, finding.approximation, finding.is_exact)
        return _conclude(knowledge, finding, backend)
    except Clash as clash:
        solution = _inconsistent(knowledge, clash)
        return replace(solution, reason=word_clash(clash, solution.clashing) or solution.reason)
    except NoAnswer as stop:
        return _solution(knowledge, stop.status, reason=str(stop))
    except OpenOrderError as error:
        return _solution(knowledge, Status.UNDERDETERMINED, reason=str(error))
    except LimitError as error:
        return _solution(knowledge, Status.LIMIT, reason=str(error))


def _deduced(knowledge: Knowledge) -> Knowledge | None:
    """Also stops runaway numbers, by LimitError, before a back end that cannot be stopped."""
    try:
        deduce(knowledge)
    except (Clash, NoAnswer):
        return None
    return knowledge


def _solution(knowledge: Knowledge, status: Status, **fields: Any) -> Solution:
    graph = knowledge.graph
    return Solution(
        status,
        question=graph.text,
        graph=graph,
        values=knowledge.values,
        steps=trace(knowledge),
        **fields,
    )


def _conclude(knowledge: Knowledge, finding: Finding, backend: str) -> Solution:
    answer = knowledge.values.get(knowledge.asked)
    if isinstance(answer, Ordering):
        answer.require_all()
        answer = tuple(answer)
    if isinstance(answer, tuple) and (search := _search_for_one(knowledge)):
        if not answer:
            raise Clash("no value fits", [search])
        options = _listed(list(map(brief, answer)), " or ")
        reason = f"the facts do not fix the answer: it could be {options}"
        return _solution(knowledge, Status.UNDERDETERMINED, reason=reason, missing=(search.left,))
    if answer is not None:
        check_answer_size(answer)
    if finding.settled:
        if answer is None:
            return _underdetermined(knowledge, finding)
        return _solution(knowledge, Status.SOLVED, answer=answer, confidence=1.0)
    nodes = tuple(constraint.node for constraint in knowledge.open)
    facts = _listed(Statements(knowledge.graph).covering(nodes), "; ")
    if answer is not None:
        reason = f"no other answer fits, but these facts could not be checked: {facts}"
        return _solution(knowledge, Status.UNCERTAIN, answer=answer, reason=reason)
    if finding.examples:
        reason = "this answer fits every fact, but could not be proved the only one"
        return _solution(knowledge, Status.UNCERTAIN, answer=finding.examples[0], reason=reason)
    if finding.gave_up:
        reason = f"these facts take more work than one problem may use: {facts}"
        return _solution(knowledge, Status.LIMIT, reason=reason)
    remedy = "try the z3 back end" if backend == "sympy" else "bound the unknowns as whole numbers"
    reason = f"the {backend} back end cannot solve {facts} ({remedy})"
    return _solution(knowledge, Status.UNSUPPORTED, reason=reason)


def _approximately(knowledge: Knowledge, answer: Fraction, is_exact: bool) -> Solution:
    """The answer is known already. The roots are rounded only to have steps to show."""
    exact_values = knowledge.values | {knowledge.asked: answer}
    knowledge.rounds_roots, knowledge.is_exact = True, False
    knowledge.queue.extend(knowledge.open)
    rounded = _deduced(knowledge.fork())
    reached = rounded.values.get(knowledge.asked) if rounded else None
    if rounded and isinstance(reached, Fraction) and approximate(reached) == approximate(answer):
        knowledge = rounded
    elif knowledge.asked not in knowledge.values:
        knowledge.learn_together({knowledge.asked: answer})
    solution = _solution(knowledge, Status.SOLVED, answer=answer, confidence=1.0)
    if is_exact:
        return replace(solution, values=exact_values)
    places = "significant digits" if abs(answer) < Fraction(1, 10) else "decimals"
    reason = f"an irrational root is involved, so the answer is rounded to {MAX_DECIMALS} {places}"
    return replace(solution, answer=approximate(answer), reason=reason, is_exact=False)


def _search_for_one(knowledge: Knowledge) -> Constraint | None:
    """The search for a hidden digit or number that gave the asked quantity, if one did."""
    for constraint in knowledge.causes.get(knowledge.asked, ()):
        if constraint.is_call and OPERATORS[constraint.op].finds_unknown:
            return constraint
    return None


def _underdetermined(knowledge: Knowledge, finding: Finding) -> Solution:
    asked, linked = knowledge.asked, knowledge.linked(knowledge.asked)
    others = [name for name in knowledge.unknowns(linked) if name != asked]
    others = [name for name in others if not is_intermediate(name)]
    mentions = Counter(name for constraint in linked for name in set(constraint.names))
    # A quantity that only one fact mentions is a loose end; the rest would follow from it.
    missing = [name for name in others if mentions[name] == 1] or others
    subject = Statements(knowledge.graph).term(asked).text
    reason = f"the facts do not fix {subject}"
    if len(finding.examples) > 1:
        reason += f" ({' and '.join(map(brief, finding.examples))} both fit)"
    if missing:
        reason += f": nothing gives {_listed(missing, ' or ')}"
    else:
        reason += ": another fact about it is missing"
    missing = missing or [asked]
    return _solution(knowledge, Status.UNDERDETERMINED, reason=reason, missing=tuple(missing))


def _inconsistent(knowledge: Knowledge, clash: Clash) -> Solution:
    graph = knowledge.graph
    involved = {id(constraint.node) for constraint in knowledge.support(clash.constraints)}
    nodes = tuple(node for node in graph.nodes if id(node) in involved)
    facts = [f"“{clause}”" for node in nodes if (clause := graph.clause_text(node))]
    unquoted = tuple(node for node in nodes if not graph.clause_text(node))
    facts += Statements(graph).covering(unquoted)
    for name in dict.fromkeys(name for node in unquoted for name in node.names):
        quantity = graph.quantities[name]
        if quantity.value is not None and not quantity.is_literal:
            facts.append(f"{name} = {brief(quantity.value)}")
        elif name not in knowledge.values and quantity.domain is not Domain.REAL:
            facts.append(f"{quantity.domain} {name}")
    reason = f"the facts clash: {clash}"
    if facts:
        reason += f", given {_listed(list(dict.fromkeys(facts)), '; ')}"
    return _solution(knowledge, Status.INCONSISTENT, reason=reason, clashing=nodes)


def _listed(items: list[str], separator: str) -> str:
    shown = [item if len(item) <= 200 else f"{item[:200]}…" for item in items[:_MAX_LISTED]]
    hidden = len(items) - len(shown)
    return separator.join(shown) + (f" (and {hidden} more)" if hidden else "")
