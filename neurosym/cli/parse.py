"""Show a problem's clauses, its connectives, and the sense that joins each clause to the last."""

from __future__ import annotations

import argparse

from neurosym.cli.printing import print_json
from neurosym.cli.solver_options import add_language_option
from neurosym.cli.sources import TEXT_HELP, problem_text
from neurosym.parsers.parse import Parse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="?", metavar="TEXT", help=TEXT_HELP)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument(
        "--model", metavar="FOLDER", help="a trained parser or tagger; default: the shipped parser"
    )
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    from neurosym.api import Solver
    from neurosym.views.terminal import inert

    parse = Solver(args.model, lang=args.lang).parse(problem_text(args))
    if args.json:
        print_json(parse.to_dict())
    else:
        print(inert(_describe(parse)))
    return 0


def _describe(parse: Parse) -> str:
    lines = [f"{n}. {' '.join(clause.text.split())}" for n, clause in enumerate(parse.clauses, 1)]
    for title, relations in (("Relations", parse.relations), ("Distant links", parse.links)):
        if relations:
            lines += ["", f"{title}:"]
        for relation in relations:
            connective = f' ("{relation.connective.text}")' if relation.connective else ""
            lines.append(
                f"{relation.arg1 + 1} -> {relation.arg2 + 1}  {relation.sense}{connective}"
            )
    return "\n".join(lines)
