"""Score the solver on files of problems with known answers."""

import argparse
import json
from contextlib import closing
from pathlib import Path

from neurosym.cli.counts import positive
from neurosym.cli.printing import print_json
from neurosym.cli.progress import ProgressLine
from neurosym.cli.solver_options import add_solver_options, make_solver
from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.evaluation.marking import mark_problems
from neurosym.evaluation.perturbations import PERTURBATIONS
from neurosym.evaluation.report import build_report
from neurosym.evaluation.report_plot import plot_report
from neurosym.evaluation.report_text import format_report
from neurosym.files.atomic import write_whole
from neurosym.files.solving import check_output
from neurosym.files.writer import form_of, write_records
from neurosym.mathdb.workbook.rows import is_annotated


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a published data set, rows with a question and an answer, or Math-DB's workbook",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument(
        "--limit", type=positive, metavar="N", help="score the first N problems of each file"
    )
    parser.add_argument(
        "--instances",
        type=positive,
        metavar="N",
        help="for Math-DB: score the first N instances of each template",
    )
    parser.add_argument("--errors", metavar="FILE", help="write the wrong answers to this file")
    parser.add_argument("--plot", metavar="FILE", help="draw precision against coverage, as SVG")
    parser.add_argument(
        "--perturb",
        action="append",
        choices=PERTURBATIONS,
        default=[],
        help="reword the problems answered rightly, and report how many stay right; repeatable",
    )
    parser.add_argument(
        "--no-expectations",
        action="store_true",
        help="do not rank readings by what their senses expect, to measure what that adds",
    )
    add_solver_options(parser)


def run(args: argparse.Namespace) -> int:
    if any(map(is_annotated, args.files)):
        return _run_math_db(args)
    if args.instances:
        raise NeurosymError("--instances is for Math-DB. Use --limit for other files.")
    # All that can be refused is refused before the long part.
    _check_outputs(args)
    problem_sets = [(path, read_problems(path, args.lang)) for path in args.files]
    solver = make_solver(args, expectations=not args.no_expectations)

    marked_sets = []
    for path, problems in problem_sets:
        with closing(ProgressLine(path)) as progress:
            marked_sets.append(
                mark_problems(
                    path,
                    problems,
                    solver,
                    limit=args.limit,
                    perturbations=list(dict.fromkeys(args.perturb)),
                    progress=progress,
                )
            )
    report = build_report(marked_sets)
    if args.json:
        print_json(report, indent=2)
    else:
        print(format_report(report))
    if args.errors:
        mistakes = [row for marked in marked_sets for row in marked.mistakes()]
        write_records(args.errors, mistakes, for_excel=True)
    if args.plot:
        write_whole(args.plot, plot_report(report))
    return 0


def _check_outputs(args: argparse.Namespace) -> None:
    if args.errors:
        form_of(args.errors)
    if args.plot and Path(args.plot).suffix.lower() != ".svg":
        raise NeurosymError(f"The plot is SVG. End its name in .svg, not as {args.plot}.")
    for output in filter(None, (args.errors, args.plot)):
        check_output(args.files, output)


def _run_math_db(args: argparse.Namespace) -> int:
    from neurosym.mathdb.report import evaluate_mathdb, format_discourse

    if len(args.files) > 1 or args.errors or args.plot or args.perturb or args.limit:
        raise NeurosymError(
            "Math-DB scores clauses and senses, not answers. "
            "Evaluate it alone, with no options but --model, --instances and --json."
        )
    if args.lang not in (None, "en"):
        raise NeurosymError("Math-DB is in English. Leave out --lang.")
    with closing(ProgressLine()) as progress:
        report = evaluate_mathdb(args.files[0], args.model, args.instances or 0, progress)
    print(json.dumps(report, indent=2) if args.json else format_discourse(report))
    return 0
