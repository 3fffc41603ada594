"""The `neurosym` command. Only the chosen subcommand is imported, which keeps start-up short."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module

from neurosym import __version__
from neurosym.cli.printing import print_anything
from neurosym.errors import NeurosymError

COMMANDS = {
    "solve": "solve a problem, a graph, a tree or a file of problems",
    "parse": "show a problem's clauses, connectives and senses",
    "compile": "show a problem as a graph, equations, SMT-LIB, a tree or Python",
    "inspect": "draw a solution as an HTML page or SVG",
    "serve": "explore and correct solutions in a browser",
    "evaluate": "score the solver on problems with known answers",
    "compare": "score the parser and language models side by side",
    "benchmark": "measure speed and memory on this machine",
    "train": "train a parser and export it",
    "corpus": "count, label, merge and review discourse corpora",
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    print_anything()
    parser = argparse.ArgumentParser(
        prog="neurosym", description="Solves math word problems exactly, and shows its work."
    )
    parser.add_argument("--version", action="version", version=f"neurosym {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if arguments[:1] == [name]:
            module = import_module(f"neurosym.cli.{name}")
            command.description = module.__doc__
            module.add_arguments(command)
            command.set_defaults(run_command=module.run)
    try:
        try:
            args = parser.parse_args(arguments or ["--help"])
            return args.run_command(args)
        finally:
            sys.stdout.flush()
    except NeurosymError as error:
        print(f"neurosym: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as fault:
        # Python would try what is left to print again when it exits, and complain.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(fault, BrokenPipeError):
            return 141  # The reader has gone, as `head` does.
        where = f"{fault.filename}: " if fault.filename else ""
        print(f"neurosym: {where}{fault.strerror or fault}.", file=sys.stderr)
        return 1
