"""The options that choose and set up a solver."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from neurosym.solvers.solver import Solver

_OPTIONS = ("model", "backend", "threshold", "llm", "method")


def add_solver_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("solver")
    group.add_argument(
        "--model", metavar="FOLDER", help="a trained parser; default: the shipped one"
    )
    group.add_argument(
        "--backend",
        choices=("auto", "sympy", "z3", "tree"),
        default="auto",
        help="what solves the graph; default: auto",
    )
    group.add_argument(
        "--threshold",
        type=_probability,
        metavar="P",
        help="the least confidence, from 0 to 1, that counts as solved; default: the model's own",
    )
    group.add_argument("--llm", metavar="NAME", help="a language model to ask when unsure")
    group.add_argument("--method", default="cot", help="how to ask it; default: cot")


def solver_settings(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in _OPTIONS}


def make_solver(args: argparse.Namespace, **more: Any) -> Solver:
    from neurosym.solvers.solver import Solver

    return Solver(**solver_settings(args), **more)


def _probability(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")
