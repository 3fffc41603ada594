"""Solutions with several answers: the whole from its parts, and the parts from a list."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import SchemaNode
from neurosym.ir.schemas import Sense
from neurosym.ir.values import Scalar
from neurosym.lang.language import Language
from neurosym.lang.units import UnitWords
from neurosym.solvers.sheets.merging import listed, with_shared_graph
from neurosym.solvers.sheets.placing import joint_parse
from neurosym.solvers.solution import Solution, Status

_BY_SURENESS = list(Status)


def whole_of(parts: Sequence[Solution]) -> Solution:
    """It has the status of its least sure part, and an answer only if they all have."""
    parts = [inner for part in parts for inner in part.parts or (part,)]
    least = max(parts, key=lambda p: (_BY_SURENESS.index(p.status), -(p.confidence or 0)))
    text, parses = least.question, [part.parse for part in parts if part.parse]
    whole = Solution(
        least.status,
        question=text,
        source=least.source,
        reason=least.reason and f"part {parts.index(least) + 1}: {least.reason}",
        parse=joint_parse(text or "", parses) if parses else None,
        parts=tuple(parts),
    )
    if least.answer is None:
        return whole
    answer = tuple(value for part in parts for value in _values(part))
    chances = [part.confidence for part in parts if part.confidence is not None]
    is_exact = all(part.is_exact for part in parts)
    whole = replace(whole, answer=answer, confidence=min(chances, default=None), is_exact=is_exact)
    return with_shared_graph(whole)


def doubted(solution: Solution, reason: str) -> Solution:
    if solution.status is not Status.SOLVED:
        return solution
    parts = tuple(doubted(part, reason) for part in solution.parts)
    return replace(solution, status=Status.UNCERTAIN, reason=reason, parts=parts)


def in_parts(solution: Solution, language: Language) -> Solution:
    """A solution whose graph asks for a list, with a part for each thing listed."""
    names = listed(solution.graph) if solution.graph and solution.answer else ()
    if len(names) < 2 or solution.parts or solution.written:
        return solution
    assert solution.graph is not None
    solution = replace(solution, graph=_with_shared_units(solution.graph, names, language))
    parts = [_asking(solution, name, language) for name in dict.fromkeys(names)]
    if len(parts) == len(names):
        return replace(solution, parts=tuple(parts))
    # A quantity that is listed twice is one answer.
    once = whole_of(parts) if len(parts) > 1 else parts[0]
    return replace(once, reason=solution.reason, alternatives=solution.alternatives)


def _with_shared_units(
    graph: QuantityGraph, names: Sequence[str], language: Language
) -> QuantityGraph:
    """Amounts that are added or compared have one unit: a length has that of its width."""
    graph, units = graph.copy(), language.part(UnitWords)
    groups = [
        [name for role, name in node.edges if role != "ratio"]
        for node in graph.nodes
        if isinstance(node, SchemaNode) and node.sense is not Sense.PRODUCT
    ]
    for name in names:
        alike = {name}
        while more := {n for group in groups if alike & set(group) for n in group} - alike:
            alike |= more
        named = {graph.quantities[other].unit or "" for other in alike}
        measures = {unit for unit in named if units.measure(unit, graph.text or "").unit}
        if len(measures) == 1 and not graph.quantities[name].unit:
            graph.describe(name, unit=measures.pop())
    return graph


def with_other_unknown(solution: Solution, language: Language) -> Solution:
    """Both unknowns of a system, where the reading asks for one and the other is plain."""
    graph, system = solution.graph, next((step for step in solution.steps if step.together), None)
    if graph is None or system is None or not isinstance(solution.answer, Fraction):
        return solution
    edges = [edge for node in system.together for edge in node.edges]
    # What things are worth is only a step, and so is the "twice" of "3 more than twice".
    steps = {name for role, name in edges if role == "product"}
    steps |= {
        name for role, name in edges if role == "compared" and _is_compared_again(name, edges)
    }
    unknowns = [
        name
        for name in dict.fromkeys([system.quantity, *(name for _, name in edges)])
        if graph.quantities[name].value is None and name in solution.values
        if name in (system.quantity, graph.asked) or name not in steps
    ]
    if graph.asked != system.quantity and graph.asked in unknowns:
        unknowns = [system.quantity, graph.asked]
    if len(unknowns) != 2 or graph.asked not in unknowns:
        return solution
    solution = replace(solution, graph=_with_shared_units(graph, unknowns, language))
    whole = whole_of([_asking(solution, name, language) for name in unknowns])
    return replace(whole, reason=solution.reason, alternatives=solution.alternatives)


def _is_compared_again(name: str, edges: Sequence[tuple[str, str]]) -> bool:
    return ("smaller", name) in edges or ("larger", name) in edges


def _asking(solution: Solution, name: str, language: Language) -> Solution:
    assert solution.graph is not None
    graph = solution.graph.copy()
    if listed(graph):
        graph.nodes = [node for node in graph.nodes if graph.asked not in node.names]
        del graph.quantities[str(graph.asked)]
    graph.ask(name)
    value = solution.values.get(name, graph.quantities[name].value)
    part = replace(
        solution,
        answer=value,
        graph=graph,
        values={n: v for n, v in solution.values.items() if n in graph.quantities},
        steps=tuple(step for step in solution.steps if step.quantity in graph.quantities),
        alternatives=(),
    )
    return with_written(part, language)


def with_written(solution: Solution, language: Language) -> Solution:
    if not isinstance(solution.answer, Fraction) or not solution.is_exact:
        return replace(solution, written=None)
    write = language.part(UnitWords).write
    return replace(solution, written=write(solution.answer, solution.unit, solution.question or ""))


def _values(part: Solution) -> tuple[Scalar, ...]:
    assert part.answer is not None
    return part.answer if isinstance(part.answer, tuple) else (part.answer,)
