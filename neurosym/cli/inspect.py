"""Draw how a problem was read and solved, as one self-contained page or as the graph alone."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from neurosym.cli.solve import solve_source
from neurosym.cli.solver_options import add_solver_options
from neurosym.cli.sources import add_sources
from neurosym.errors import NeurosymError

if TYPE_CHECKING:
    from neurosym.solvers.solution import Solution

_FORMATS = ("html", "svg", "dot", "graphml")
_BY_SUFFIX = {f".{form}": form for form in _FORMATS} | {".htm": "html", ".gv": "dot"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sources(parser)
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help="an .html page; the graph alone as .svg, .dot or .graphml; or - for standard output",
    )
    parser.add_argument("--format", choices=_FORMATS, help="default: go by the file's name")
    add_solver_options(parser)


def run(args: argparse.Namespace) -> int:
    from neurosym.files.atomic import write_whole
    from neurosym.files.solving import refuse_overwrite

    is_pipe = args.output == "-"
    form = args.format or ("html" if is_pipe else _BY_SUFFIX.get(Path(args.output).suffix.lower()))
    if form is None:
        raise NeurosymError(
            f"cannot tell what to write to {args.output}: end its name with .html, .svg, .dot or"
            " .graphml, or give --format"
        )
    refuse_overwrite([args.graph] if args.graph else [], args.output)
    solution = solve_source(args)
    drawn = (_draw(solution, form) + "\n").encode()
    if is_pipe:
        sys.stdout.buffer.write(drawn)
        return 0
    write_whole(args.output, drawn)
    print(f"Wrote {args.output} ({solution.status})")
    return 0


def _draw(solution: Solution, form: str) -> str:
    from neurosym import views

    if form == "html":
        return views.to_html(solution)
    if solution.graph is None:
        why = ": ".join(filter(None, (solution.status, solution.reason)))
        raise NeurosymError(f"there is no graph to draw ({why})")
    if form == "svg":
        return views.to_svg(solution)
    return (views.to_dot if form == "dot" else views.to_graphml)(solution.graph)
