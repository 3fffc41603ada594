"""Train a model from a recipe, and export it. Run it again to resume. See docs/training.md."""

from __future__ import annotations

import argparse
import logging
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, metavar="CONFIG", help="the recipe, in TOML")
    parser.add_argument(
        "--data",
        type=Path,
        metavar="FOLDER",
        help="what the recipe's paths start from; default: the recipe's own folder",
    )
    parser.add_argument(
        "--output",
        type=Path,
        required=True,
        metavar="FOLDER",
        help="the model folder to write; checkpoints and logs go into it too",
    )


def run(args: argparse.Namespace) -> int:
    from neurosym.recipes import train

    logging.basicConfig(format="%(message)s")
    logging.getLogger("neurosym").setLevel(logging.INFO)
    train(args.config, args.output, args.data)
    return 0
