"""Solve a word problem, a written graph or tree, or a file of problems."""

from __future__ import annotations

import argparse
import json
import sys
from typing import TYPE_CHECKING

from neurosym.cli.solver_options import add_solver_options, make_solver
from neurosym.ir.errors import NeurosymError

if TYPE_CHECKING:
    from neurosym.solvers.solution import Solution

_FILE_OPTIONS = ("output", "column", "sheet", "input_format", "output_format")


def add_sources(parser: argparse.ArgumentParser) -> argparse._MutuallyExclusiveGroup:
    """The ways to give one problem, which `solve_source` reads."""
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "text", nargs="?", metavar="TEXT", help="the problem; default: read it from standard input"
    )
    source.add_argument("--graph", metavar="FILE", help="a quantity graph, in notation or JSON")
    source.add_argument("--tree", metavar="TEXT", help='a DMath tree, such as "7 2 [OP_FDIV]"')
    return source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = add_sources(parser)
    source.add_argument("--input", metavar="FILE", help="a file of problems, or - for a pipe")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--explain", action="store_true", help="give the steps in plain words")

    files = parser.add_argument_group("with --input")
    files.add_argument(
        "--output",
        metavar="FILE",
        help="a .jsonl, .json, .csv, .tsv, .xlsx or .txt file; default: JSON Lines on stdout",
    )
    files.add_argument(
        "--column", metavar="NAME", help="the problems' column; default: question, problem or text"
    )
    files.add_argument("--sheet", metavar="NAME", help="the workbook's sheet, if several fit")
    files.add_argument(
        "--input-format",
        choices=("jsonl", "json", "csv", "tsv", "xlsx", "lines", "paragraphs"),
        help="default: go by the file's name, or else its content",
    )
    files.add_argument(
        "--output-format",
        choices=("jsonl", "json", "csv", "tsv", "xlsx", "txt"),
        help="default: go by the file's name",
    )
    add_solver_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.input is not None:
        from neurosym.cli.solve_file import run_file

        return run_file(args)
    for option in _FILE_OPTIONS:
        if getattr(args, option) is not None:
            raise NeurosymError(f"--{option.replace('_', '-')} goes with --input FILE. Add that.")

    solution = solve_source(args)
    if args.json:
        steps = {"explanation": solution.explain()} if args.explain else {}
        print(json.dumps(solution.to_dict() | steps))
    else:
        from neurosym.views.terminal import describe, wants_colour

        print(describe(solution, args.explain, wants_colour(sys.stdout)))
    return 0


def solve_source(args: argparse.Namespace) -> Solution:
    if args.graph is not None:
        from neurosym.evaluation.records import read_text
        from neurosym.ir.graph import QuantityGraph
        from neurosym.solvers.graph_solver import solve_graph

        written = read_text(args.graph)
        is_json = written.lstrip().startswith("{")
        return solve_graph(QuantityGraph.from_json(written) if is_json else written, args.backend)
    if args.tree is not None:
        from neurosym.compiler.tree_reader import tree_to_graph
        from neurosym.solvers.graph_solver import solve_graph
        from neurosym.solvers.tree_solver import solve_tree

        if args.backend in ("sympy", "z3"):
            return solve_graph(tree_to_graph(args.tree), args.backend)
        return solve_tree(args.tree)
    text = _ask_for_problem() if args.text in (None, "-") else args.text
    return make_solver(args).solve(text)


def _ask_for_problem() -> str:
    if sys.stdin.isatty():
        print("Type a word problem, then press Enter: ", end="", file=sys.stderr, flush=True)
        return sys.stdin.readline().strip()
    from neurosym.evaluation.records import read_text

    return read_text("-").strip()
