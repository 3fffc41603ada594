"""Measure speed and memory on this machine, each as a ratio to a yardstick in the same run."""

import argparse
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from neurosym.api import Solver
from neurosym.cli.counts import positive
from neurosym.cli.solver_options import add_language_option
from neurosym.errors import NeurosymError
from neurosym.evaluation.benchmark import report
from neurosym.evaluation.benchmark import timing as benchmark
from neurosym.evaluation.benchmark.processes import measure_memory, time_cold_start
from neurosym.files.reader import read_records
from neurosym.lang.registry import language_of
from neurosym.parsers.neural.model_folder import ModelFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="problems, in any format that solve reads")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--column", metavar="NAME", help="the problems' column")
    parser.add_argument(
        "--limit", type=positive, default=1000, metavar="N", help="use the first N; default: 1000"
    )
    parser.add_argument(
        "--rounds", type=positive, default=5, metavar="N", help="times to repeat; default: 5"
    )
    parser.add_argument(
        "--model", metavar="FOLDER", help="a trained parser; default: the shipped one"
    )
    add_language_option(parser)
    parser.add_argument(
        "--bare-model",
        metavar="FILE",
        help=f"default: download {benchmark.BARE_FILE} of {benchmark.BARE_REPOSITORY} (23 MB)",
    )
    slow = parser.add_argument_group("slow measures, left out by default")
    slow.add_argument(
        "--llm",
        metavar="NAME",
        help="time this model's chain of thought, such as hf:HuggingFaceTB/SmolLM2-1.7B-Instruct",
    )
    slow.add_argument(
        "--llm-problems", type=positive, default=10, metavar="N", help="to ask it; default: 10"
    )
    slow.add_argument(
        "--training",
        type=positive,
        metavar="STEPS",
        help="time so many steps, such as 40, of training on FILE, which then needs solutions",
    )
    slow.add_argument(
        "--memory",
        type=positive,
        metavar="N",
        help="compare peak memory for N problems, such as 100000, and for a tenth as many",
    )


def run(args: argparse.Namespace) -> int:
    records = islice(read_records(args.file, args.column), args.limit)
    texts = [record.question(args.column, args.lang) for record in records]
    if not texts:
        raise NeurosymError(f"{args.file} holds no problems. Give a file with some.")
    solver = Solver(args.model, lang=args.lang)
    setting = report.describe_machine() | {"problems": len(texts), "rounds": args.rounds}
    bare, skipped = _bare_pass(args.bare_model, texts)
    ratios = _measure(args, solver, texts, bare)
    if args.json:
        measured = [report.ratio_as_dict(ratio) for ratio in ratios]
        print(json.dumps(setting | {"ratios": measured, "skipped": skipped}, indent=2))
        return 0
    print(report.format_machine(setting), flush=True)
    for note in skipped:
        print(f"\n{note}")
    for ratio in ratios:
        print(f"\n{report.format_ratio(ratio)}", flush=True)
    return 0


def _bare_pass(given: str | None, texts: list[str]) -> tuple[benchmark.BarePass | None, list[str]]:
    """Offline, the other measures go on without it."""
    try:
        path = Path(given) if given else benchmark.fetch_bare_model()
    except NeurosymError as error:
        return None, [f"No bare pass was timed: {error}."]
    return benchmark.BarePass(path, texts), []


def _time_training(args: argparse.Namespace, text: str) -> benchmark.Ratio:
    from neurosym.recipes import require_libraries

    require_libraries()
    from neurosym.training.speed import time_training

    language = ModelFolder(args.model).language if args.model else language_of(text, args.lang)
    start = {"start_from": args.model or "shipped", "language": language.code}
    return time_training({**start, "sources": [{"path": args.file}]}, args.training)


def _measure(
    args: argparse.Namespace, solver: Solver, texts: list[str], bare: benchmark.BarePass | None
) -> Iterator[benchmark.Ratio]:
    yield from benchmark.time_solving(solver, texts, bare, args.rounds)
    yield time_cold_start(texts[0], args.model, args.rounds)
    if args.llm:
        yield benchmark.time_llm(solver, texts[: args.llm_problems], args.llm)
    if args.training:
        yield _time_training(args, texts[0])
    if args.memory:
        yield measure_memory(texts, args.model, args.memory)
