"""Solve a word problem, a written graph or tree, or a file of problems."""

from __future__ import annotations

import argparse
import sys
from typing import TYPE_CHECKING

from neurosym.cli.printing import print_json
from neurosym.cli.solver_options import add_solver_options, make_solver
from neurosym.cli.sources import add_sources, problem_text, written_graph
from neurosym.errors import LimitError, NeurosymError

if TYPE_CHECKING:
    from neurosym.solvers.solution import Solution

_FILE_OPTIONS = ("output", "column", "sheet", "input_format", "output_format")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = add_sources(parser)
    source.add_argument("--input", metavar="FILE", help="a file of problems, or - for a pipe")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--explain", action="store_true", help="give the steps in plain words")

    files = parser.add_argument_group("with --input")
    files.add_argument(
        "--output",
        metavar="FILE",
        help="a .jsonl, .json, .csv, .tsv, .xlsx, .parquet or .txt; default: JSON Lines on stdout",
    )
    files.add_argument(
        "--column", metavar="NAME", help="the problems' column; default: question, problem or text"
    )
    files.add_argument("--sheet", metavar="NAME", help="the workbook's sheet, if several fit")
    files.add_argument(
        "--input-format",
        choices=("jsonl", "json", "csv", "tsv", "xlsx", "parquet", "lines", "paragraphs"),
        help="default: go by the file's name, or else its content",
    )
    files.add_argument(
        "--output-format",
        choices=("jsonl", "json", "csv", "tsv", "xlsx", "parquet", "txt"),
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
        print_json(solution.to_dict() | steps)
    else:
        from neurosym.views.terminal import describe, wants_colour

        print(describe(solution, args.explain, wants_colour(sys.stdout)))
    return 0


def solve_source(args: argparse.Namespace) -> Solution:
    from neurosym.solvers.exact.graph_solver import solve_graph
    from neurosym.solvers.solution import Solution, Status

    if args.tree is not None and args.backend in ("auto", "tree"):
        from neurosym.solvers.exact.tree_solver import solve_tree

        return solve_tree(args.tree)
    try:
        graph = written_graph(args)
    except LimitError as error:
        return Solution(Status.LIMIT, question=args.tree, reason=str(error))
    if graph is not None:
        return solve_graph(graph, args.backend)
    return make_solver(args).solve(problem_text(args))
