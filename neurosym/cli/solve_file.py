"""The `solve --input` form."""

import argparse
import sys
from contextlib import closing

from neurosym.cli.progress import ProgressLine
from neurosym.cli.solver_options import make_solver, solver_settings
from neurosym.files.solving import FileJob, Summary, solve_file
from neurosym.solvers.solution import Status

_INTERRUPTED = 130


def run_file(args: argparse.Namespace) -> int:
    job = FileJob(
        source=args.input,
        target=args.output or "-",
        column=args.column,
        sheet=args.sheet,
        source_form=args.input_format,
        target_form=args.output_format,
        explain=args.explain,
        asks_llm=args.llm is not None,
        settings=repr(solver_settings(args)),
        lang=args.lang,
    )
    solver = make_solver(args)
    solver.solve_many([])  # A model that cannot solve must fail before an old output is replaced.
    try:
        with closing(ProgressLine()) as progress:
            summary = solve_file(job, solver.solve_many, progress)
    except KeyboardInterrupt:
        resumable = "-" not in (job.source, job.target)
        print("Stopped." + " Run the same command to go on." * resumable, file=sys.stderr)
        return _INTERRUPTED
    print(_describe(summary), file=sys.stderr)
    return 0


def _describe(summary: Summary) -> str:
    counts = [f"{count:,} {status}" for status in Status if (count := summary.statuses[status])]
    total = summary.statuses.total()
    line = f"{total:,} row{'s' * (total != 1)}" + (f": {', '.join(counts)}." if counts else ".")
    if summary.resumed:
        line += f" The first {summary.resumed:,} were kept from an interrupted run."
    return line
