"""Keeps what DMath's operators assume, and a text never says, out of a reading of text."""

from __future__ import annotations

import math
from dataclasses import replace
from fractions import Fraction

from neurosym.errors import LimitError, OperatorError
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import OperatorNode
from neurosym.ir.operators.equations import read_equation
from neurosym.ir.operators.puzzles import LARGEST_UNKNOWN
from neurosym.lang.maths import spaced
from neurosym.lang.registry import language_of
from neurosym.lang.searches import SearchWords
from neurosym.parsers.text.maths import read_statement
from neurosym.parsers.text.maths.expressions import holds
from neurosym.solvers.exact.graph_solver import solve_graph
from neurosym.solvers.rules.ranges import bounds_of
from neurosym.solvers.solution import Solution, Status

_MOST_TRIED = 2000
_NO_RANGE = "the text gives no range to search, and the answer depends on one"


def without_tree_habits(solution: Solution, work: int) -> Solution:
    if (graph := solution.graph) is None:
        return solution
    for node in [node for node in graph.nodes if isinstance(node, OperatorNode)]:
        if node.op == "num_unk_solver":
            solution = _in_the_true_range(solution, node, work)
        elif node.op in ("list_get_perm", "list_get_product"):
            solution = _each_number_once(solution, node, work)
    return solution


def _each_number_once(solution: Solution, node: OperatorNode, work: int) -> Solution:
    """The cards 1, 1 and 2 make three two-digit numbers."""
    made = solution.values.get(node.result)
    if solution.graph is None or not isinstance(made, tuple) or len(set(made)) == len(made):
        return solution
    graph = _without(solution.graph, node)
    every = graph.add_operator(node.op, node.operands, graph.fresh_name(), clause=node.clause)
    graph.add_operator("set_union", [every.result] * 2, node.result, clause=node.clause)
    return solve_graph(graph, work=work)


def _in_the_true_range(solution: Solution, node: OperatorNode, work: int) -> Solution:
    if (graph := solution.graph) is None:
        return solution
    equation, text = solution.values.get(node.operands[0]), graph.text or ""
    found = solution.values.get(node.result, ())
    found = found if isinstance(found, tuple) else (found,)
    least = int(bool(spaced(language_of(text).part(SearchWords).natural).search(text.lower())))
    try:
        fitting, is_endless = _fitting(str(equation), least)
    except (OperatorError, LimitError):
        is_cut = LARGEST_UNKNOWN in found or (least and 0 in found)
        return _refused(solution) if is_cut else solution
    if fitting == found or not fitting:
        return solution if fitting or not found else _refused(solution)
    if node.result == graph.asked and len(fitting) > 1:
        return _refused(solution)
    results = []
    # With no end to them, only an answer that holds however many are listed is right.
    for numbers in (fitting[: len(fitting) // 2], fitting)[not is_endless :]:
        mended = _without(graph, node)
        is_list = any(node.result in n.names[:-1] and "list" in n.label for n in mended.nodes)
        mended.give(node.result, numbers if is_list or len(numbers) != 1 else numbers[0])
        results.append(solve_graph(mended, work=work))
    return results[-1] if results[0].answer == results[-1].answer else _refused(solution)


def _fitting(equation: str, least: int) -> tuple[tuple[Fraction, ...], bool]:
    """The whole numbers that satisfy a relation in one capital, and whether they go on for ever."""
    parsed, relation = read_equation(equation), read_statement(equation)
    letter, others = parsed.capitals[:1], parsed.capitals[1:]
    if others or not relation or any(letter in n and n != letter for n in parsed.numerals):
        raise OperatorError("this is no relation in one number")
    low, high = bounds_of(relation)
    first = int(max(low, least))
    last = first + 4 * LARGEST_UNKNOWN if high == math.inf else int(high)
    if last - first > _MOST_TRIED:
        raise LimitError("there are too many numbers to try")
    numbers = map(Fraction, range(first, last + 1))
    return tuple(n for n in numbers if holds(relation, {letter: n})), high == math.inf


def _without(graph: QuantityGraph, node: OperatorNode) -> QuantityGraph:
    mended = graph.copy()
    mended.nodes.remove(node)
    return mended


def _refused(solution: Solution) -> Solution:
    return replace(solution, status=Status.UNSUPPORTED, answer=None, reason=_NO_RANGE)
