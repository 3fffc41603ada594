"""Compare the parser and ways of asking a language model on the same problems."""

from __future__ import annotations

import argparse
import hashlib
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from neurosym.cli.printing import print_json
from neurosym.cli.progress import ProgressLine
from neurosym.cli.solver_options import add_solver_options, llm_settings, make_solver
from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.evaluation.comparison.figures import build_figures, verified_graphs
from neurosym.evaluation.comparison.problem_sets import (
    GoldLabels,
    ProblemSet,
    choose_problems,
    read_replies,
)
from neurosym.evaluation.comparison.running import Comparison
from neurosym.evaluation.comparison.systems import REPLAY, System
from neurosym.files.atomic import write_whole
from neurosym.files.solving import check_output
from neurosym.files.writer import form_of, write_records
from neurosym.llm.dialogues import Llm
from neurosym.mathdb.workbook.reader import read_mathdb
from neurosym.parsers.neural.fingerprints import fingerprint
from neurosym.parsers.parse import Parse, Relation, Span
from neurosym.views.comparison_page import comparison_page
from neurosym.views.comparison_tables import format_comparison

_INTERRUPTED = 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="problems with known answers")
    parser.add_argument(
        "--methods",
        nargs="+",
        metavar="METHOD",
        help="parser, any --method, replay (recorded replies), fallback, or parser+METHOD; "
        "default: the parser, the model or the replay, and the fallback",
    )
    parser.add_argument("--limit", type=int, metavar="N", help="the first N problems of each file")
    parser.add_argument(
        "--gold-labels", metavar="FILE", help="Math-DB's workbook, for discourse-cot:gold"
    )
    parser.add_argument(
        "--replies", metavar="FILE", help="recorded replies; default: each row's own `reply`"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--html", metavar="FILE", help="write a report with the disagreements")
    parser.add_argument(
        "--save-graphs",
        metavar="FILE",
        help="write the model's graphs that give the gold answer, as rows to train on",
    )
    add_solver_options(parser)


def run(args: argparse.Namespace) -> int:
    # All that can be refused is refused before the first call.
    settings = llm_settings(args)
    systems = _systems(args)
    _check_outputs(args, systems)
    files = [(path, read_problems(path, args.lang)) for path in args.files]
    replies = read_replies(args.replies) if args.replies else {}
    gold = _read_gold_labels(args.gold_labels) if args.gold_labels else {}
    solver = make_solver(args, llm=None) if any(s.needs_parser for s in systems) else None
    problem_sets = [
        choose_problems(
            path,
            problems,
            systems,
            gold=gold,
            replies=replies,
            was_trained_on=solver.was_trained_on if solver else lambda question: False,
            limit=args.limit,
        )
        for path, problems in files
    ]
    _check_all_take_part(systems, problem_sets)

    notes = _resume_file(args)
    llm = Llm(replace(settings, cache=settings.cache or notes)) if settings else None
    try:
        with closing(ProgressLine()) as progress:
            marks = Comparison(solver, llm, gold, args.lang).run(problem_sets, progress)
    except KeyboardInterrupt:
        print("Stopped. Run the same command to go on.", file=sys.stderr)
        return _INTERRUPTED

    figures = build_figures(problem_sets, marks, args.llm)
    if args.json:
        print_json(figures, indent=2)
    else:
        print(format_comparison(figures))
    if args.html:
        write_whole(args.html, comparison_page(figures))
    if args.save_graphs:
        rows = verified_graphs(problem_sets, marks, args.llm)
        write_records(args.save_graphs, rows)
        print(f"Graphs saved to {args.save_graphs}: {len(rows):,}", file=sys.stderr)
    if any(method["failed"] for file in figures["files"] for method in file["methods"]):
        return 1
    notes.unlink(missing_ok=True)
    return 0


def _systems(args: argparse.Namespace) -> list[System]:
    asked = args.method if args.llm else REPLAY
    written = args.methods or ["parser", asked, "fallback"]
    names = dict.fromkeys(name.strip() for part in written for name in part.split(","))
    systems = [System.named(name, asked) for name in names]
    for system in systems:
        if system.method and not args.llm:
            raise NeurosymError(f"{system.name} asks a language model. Name one with --llm.")
        if system.needs_gold_labels and not args.gold_labels:
            raise NeurosymError(f"{system.name} needs Math-DB's workbook. Add --gold-labels FILE.")
    return systems


def _read_gold_labels(path: str) -> GoldLabels:
    gold = {}
    for problem in filter(lambda problem: problem.is_complete, read_mathdb(path)):
        text, clauses = problem.question, problem.clauses
        senses = {relation.arg2[0]: relation.sense for relation in problem.relations}
        relations = tuple(
            Relation(place - 1, place, senses[start])
            for place, (start, _) in enumerate(clauses)
            if place and start in senses
        )
        spans = tuple(Span(text[start:end], start, end) for start, end in clauses)
        gold[fingerprint(text)] = Parse(text, spans, relations)
    return gold


def _check_outputs(args: argparse.Namespace, systems: list[System]) -> None:
    if args.limit is not None and args.limit < 1:
        raise NeurosymError(f"--limit must be 1 or more, not {args.limit}.")
    if args.save_graphs:
        form_of(args.save_graphs)
        if not any(system.method and system.method.name == "graph" for system in systems):
            raise NeurosymError("--save-graphs needs graph among the --methods. Add it.")
    inputs = [*args.files, *filter(None, (args.replies, args.gold_labels, args.llm_cache))]
    for output in filter(None, (args.html, args.save_graphs)):
        check_output(inputs, output)


def _check_all_take_part(systems: list[System], problem_sets: list[ProblemSet]) -> None:
    for system in systems:
        if not any(system in problem_set.systems for problem_set in problem_sets):
            raise NeurosymError(
                "None of these problems is in --gold-labels. Math-DB labels GSM-Symbolic."
                if system.needs_gold_labels
                else "No problem here has a recorded reply. Add --replies FILE or --llm NAME."
            )


def _resume_file(args: argparse.Namespace) -> Path:
    """Where replies wait, if no cache is named, until the comparison is complete."""
    job = hashlib.sha256(repr([args.files, args.methods, args.llm]).encode()).hexdigest()
    return Path(f"neurosym-compare-{job[:8]}.resume")
