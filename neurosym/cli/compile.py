"""Show a problem's graph, or what it lowers to."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from neurosym.ir.errors import NeurosymError

if TYPE_CHECKING:
    from neurosym.ir.graph import QuantityGraph

_TARGETS = ("graph", "sympy", "smtlib", "tree", "python", "dot", "graphml", "json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "text", nargs="?", metavar="TEXT", help="the problem; default: read it from standard input"
    )
    source.add_argument("--graph", metavar="FILE", help="a quantity graph, in notation or JSON")
    source.add_argument("--tree", metavar="TEXT", help='a DMath tree, such as "7 2 [OP_FDIV]"')
    parser.add_argument(
        "--to", choices=_TARGETS, default="graph", help="what to print; default: graph"
    )
    parser.add_argument(
        "--model", metavar="FOLDER", help="a trained parser; default: the shipped one"
    )


def run(args: argparse.Namespace) -> int:
    from neurosym.compiler.lowerings import lower
    from neurosym.views.interchange import to_dot, to_graphml

    graph = _graph(args)
    draw = {"dot": to_dot, "graphml": to_graphml}.get(args.to)
    print(draw(graph) if draw else lower(graph, args.to))
    return 0


def _graph(args: argparse.Namespace) -> QuantityGraph:
    from neurosym.compiler.tree_reader import tree_to_graph
    from neurosym.evaluation.records import read_text
    from neurosym.ir.graph import QuantityGraph

    if args.graph is not None:
        written = read_text(args.graph)
        is_json = written.lstrip().startswith("{")
        return QuantityGraph.from_json(written) if is_json else QuantityGraph.from_notation(written)
    if args.tree is not None:
        return tree_to_graph(args.tree)
    if args.text is None and sys.stdin.isatty():
        raise NeurosymError("give a problem in quotes, or --graph FILE, or --tree TEXT")
    return _read(read_text("-").strip() if args.text in (None, "-") else args.text, args.model)


def _read(text: str, model: str | None) -> QuantityGraph:
    from neurosym.solvers.solver import Solver

    solution = Solver(model=model).solve(text)
    verdict = ": ".join(filter(None, (solution.status, solution.reason)))
    if solution.graph is None:
        raise NeurosymError(f"the text has no graph to compile ({verdict})")
    if solution.status != "solved":
        print(f"This reading is {verdict}", file=sys.stderr)
    return solution.graph
