"""Show a problem's graph, or what it lowers to."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from neurosym.cli.printing import print_source
from neurosym.cli.solver_options import add_language_option
from neurosym.cli.sources import add_sources, problem_text, written_graph
from neurosym.errors import NeurosymError

if TYPE_CHECKING:
    from neurosym.ir.graph import QuantityGraph

_TARGETS = ("graph", "sympy", "smtlib", "tree", "python", "dot", "graphml", "json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sources(parser)
    parser.add_argument(
        "--to", choices=_TARGETS, default="graph", help="what to print; default: graph"
    )
    parser.add_argument(
        "--model", metavar="FOLDER", help="a trained parser; default: the shipped one"
    )
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    from neurosym.compiler.lowerings import lower
    from neurosym.views.interchange import to_dot, to_graphml

    graph = written_graph(args) or _read(problem_text(args), args.model, args.lang)
    draw = {"dot": to_dot, "graphml": to_graphml}.get(args.to)
    print_source(draw(graph) if draw else lower(graph, args.to))
    return 0


def _read(text: str, model: str | None, lang: str | None) -> QuantityGraph:
    from neurosym.api import Solver
    from neurosym.views.terminal import inert

    solution = Solver(model, lang=lang).solve(text)
    verdict = inert(": ".join(filter(None, (solution.status, solution.reason))))
    if solution.graph is None:
        raise NeurosymError(f"the text has no graph to compile ({verdict})")
    if solution.status != "solved":
        print(f"This reading is {verdict}", file=sys.stderr)
    if isinstance(solution.answer, str) and not _asks_for(solution.graph, solution.answer):
        note = f"The graph gives a number, from which a rule writes the answer: {solution.answer}"
        print(inert(note), file=sys.stderr)
    return solution.graph


def _asks_for(graph: QuantityGraph, answer: str) -> bool:
    from neurosym.solvers.exact.graph_solver import solve_graph

    return solve_graph(graph).answer == answer
