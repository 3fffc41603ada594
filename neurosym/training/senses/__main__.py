"""Scores the schema families that a parser finds against the model-labelled dev sample."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from neurosym.api import Solver
from neurosym.datasets.reader import read_problems
from neurosym.errors import NeurosymError
from neurosym.parsers.neural.fingerprints import fingerprint
from neurosym.training.senses.agreement import family_of, report
from neurosym.training.senses.labels import DEV_FAMILIES, read_families


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m neurosym.training.senses", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--model", metavar="FOLDER", help="default: the shipped parser")
    parser.add_argument("--labels", type=Path, default=DEV_FAMILIES, metavar="FILE")
    args = parser.parse_args(argv)
    try:
        families = read_families(args.labels)
        problems = [problem for path in args.files for problem in read_problems(path)]
        questions = {fingerprint(problem.question): problem.question for problem in problems}
        keys = [key for key in questions if key in families]
        if not keys:
            raise NeurosymError(f"no problem in these files has a label in {args.labels}")
        solutions = Solver(args.model).solve_many(questions[key] for key in keys)
        found = [family_of(solution.graph) for solution in solutions]
    except NeurosymError as error:
        parser.error(str(error))
    print(report(zip((families[key] for key in keys), found, strict=True)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
