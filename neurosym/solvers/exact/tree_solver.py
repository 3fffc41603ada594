"""Runs DMath trees, and solves a graph by way of one."""

from __future__ import annotations

from dataclasses import replace

from neurosym.compiler.tree.reader import tree_to_graph
from neurosym.compiler.tree.writer import graph_to_tree, token_of
from neurosym.errors import Clash, LimitError, LoweringError, TreeError
from neurosym.ir.budget import DEFAULT_WORK, Budget
from neurosym.ir.graph import QuantityGraph
from neurosym.ir.nodes import Node
from neurosym.solvers.exact.graph_solver import settle, solve_graph
from neurosym.solvers.exact.knowledge import Knowledge
from neurosym.solvers.solution import Solution, Status


def solve_tree(tree: str, *, work: int = DEFAULT_WORK) -> Solution:
    """Run a DMath postfix tree. A malformed one raises an error that names the token.

    >>> solve_tree("7 2 [OP_FDIV]").answer
    Fraction(3, 1)
    """
    budget = Budget(work)
    try:
        graph = tree_to_graph(tree, budget)
    except LimitError as error:
        return Solution(Status.LIMIT, question=tree, reason=str(error))
    assert graph.asked is not None

    def blame_token(clash: Clash, nodes: tuple[Node, ...]) -> str | None:
        if not nodes:
            return None
        start, end = nodes[-1].clause or (0, 0)
        return f"token {len(tree[:end].split())} ({tree[start:end]!r}): {clash}"

    return settle(Knowledge(graph, graph.asked, budget), "auto", blame_token)


def solve_by_tree(graph: QuantityGraph, work: int = DEFAULT_WORK) -> Solution:
    """The answer is the tree's. A tree cannot show that an answer is the only one, or that the
    facts agree, so the graph is checked for that first."""
    checked = solve_graph(graph, work=work)
    if checked.answer is None:
        return checked
    refused = replace(checked, status=Status.UNSUPPORTED, answer=None, confidence=None, steps=())
    try:
        run = solve_tree(graph_to_tree(graph, Budget(work)), work=work)
    except (LoweringError, TreeError) as error:
        return replace(refused, reason=f"{error} (the auto back end solves it)")
    except LimitError as error:
        return replace(refused, status=Status.LIMIT, reason=str(error))
    if run.answer is None:
        return replace(refused, status=run.status, reason=run.reason)
    if token_of(run.answer) != token_of(checked.answer):
        reason = "no exact tree exists: a tree has no spaces in words"
        return replace(refused, reason=f"{reason} (the auto back end solves it)")
    # A label gets its spaces back.
    return replace(checked, answer=checked.answer if isinstance(run.answer, str) else run.answer)
