"""The options that choose and set up a solver."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

from neurosym.errors import NeurosymError
from neurosym.lang.registry import CODES

if TYPE_CHECKING:
    from neurosym.api import Solver
    from neurosym.llm.settings import LlmSettings

_OPTIONS = ("model", "backend", "threshold", "method", "lang")
_LLM_OPTIONS: dict[str, tuple[type, str, str]] = {
    "cache": (str, "FILE", "keep replies here, so that asking again is free"),
    "concurrency": (int, "N", "calls at once; default: 4"),
    "max_tokens": (int, "N", "the longest reply; default: 2048, or 512 for a model run here"),
    "timeout": (float, "SECONDS", "how long to wait for a server; default: 120"),
    "retries": (int, "N", "tries again after a time-out, a 429 or a 5xx; default: 2"),
    "repairs": (int, "N", "how often a faulty graph goes back to be corrected; default: 2"),
    "shots": (int, "N", "worked examples in a prompt; default: up to 8"),
    "seed": (int, "N", "for choosing examples and for sampling; default: 0"),
}


def add_solver_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("solver")
    group.add_argument(
        "--model", metavar="FOLDER", help="a trained parser; default: the shipped one"
    )
    add_language_option(group)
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

    group = parser.add_argument_group("language model (see docs/llm.md)")
    group.add_argument(
        "--llm",
        metavar="NAME",
        help="a model to ask when unsure: its name at OpenAI or at OPENAI_BASE_URL, "
        "or hf:NAME to run a Hugging Face model or folder here",
    )
    group.add_argument(
        "--method",
        default="cot",
        help="zero-shot, zero-shot-cot, cot (the default), discourse-cot, pal or graph; "
        "add @5 for a vote of five samples",
    )
    for name, (kind, metavar, purpose) in _LLM_OPTIONS.items():
        group.add_argument(_flag(name), type=kind, metavar=metavar, help=purpose)


def add_language_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--lang",
        choices=CODES,
        help="the problems' language, and the side of a DMath file; "
        "default: detect each problem's, and take DMath's English side",
    )


def solver_settings(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in _OPTIONS} | {"llm": llm_settings(args)}


def llm_settings(args: argparse.Namespace) -> LlmSettings | None:
    values = {name: getattr(args, f"llm_{name}") for name in _LLM_OPTIONS}
    given = {name: value for name, value in values.items() if value is not None}
    if args.llm is None:
        if given or args.method != "cot":
            flag = _flag(next(iter(given))) if given else "--method"
            raise NeurosymError(f"{flag} goes with --llm NAME. Add that.")
        return None
    from neurosym.llm.settings import LlmSettings

    return LlmSettings(args.llm, **given)


def make_solver(args: argparse.Namespace, **more: Any) -> Solver:
    from neurosym.api import Solver

    return Solver(**solver_settings(args) | more)


def _probability(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 1")


def _flag(llm_option: str) -> str:
    return f"--llm-{llm_option.replace('_', '-')}"
